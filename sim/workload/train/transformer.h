// The shape of the model that is trained.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace slicesim {

namespace proto {
class Dimensions;
class Train;
}  // namespace proto

// Multi-head latent attention (DeepSeek-V2, arXiv 2405.04434).
struct LatentAttention {
  double q_rank;  // 0 for a full-rank query projection.
  double kv_rank;
  double nope_dim;
  double rope_dim;
  double v_dim;

  bool operator==(const LatentAttention&) const = default;
};

// Widths are doubles, since their products overflow any integer.
struct Transformer {
  std::string name;  // Empty unless it is a preset as it stands.
  // Only its size was given. It has no vocabulary, norms or attention scores, and takes any mesh.
  bool assumed_shape = false;

  int layers = 0;
  double hidden = 0;
  double heads = 0;
  double kv_heads = 0;
  double head_dim = 0;
  std::optional<LatentAttention> latent;
  double mlp_hidden = 0;
  bool gated_mlp = true;
  double vocab = 0;
  bool tied_embeddings = false;

  double experts = 1;
  double experts_per_token = 1;
  double expert_mlp_hidden = 0;
  double shared_experts = 0;
  int dense_layers = 0;  // Those that precede the layers with experts.

  bool has_experts() const { return experts > 1; }
  bool operator==(const Transformer&) const = default;
};

// An assumed shape gets a multiple of `layer_multiple` layers. Errors blame keys.
absl::StatusOr<Transformer> ResolveTransformer(const proto::Train& spec, double layer_multiple);

// "llama2-7b: 32 layers of width 4,096".
std::string Describe(const Transformer& model);

}  // namespace slicesim
