// A decoder layer as data. Its parameters, FLOPs, kernels and cache all follow from this.
// Widths are doubles, since their products overflow any integer.
#pragma once

#include <vector>

namespace slicesim {

enum class AttentionKind {
  kGlobal,
  kWindow,
  kChunk,
  kLatent,  // Global, from low-rank latents (DeepSeek-V2, arXiv 2405.04434).
  kLinear,  // Gated DeltaNet (Yang et al., arXiv 2412.06464).
};

struct Attention {
  AttentionKind kind = AttentionKind::kGlobal;
  double heads = 0;      // Of queries; in linear attention, of values.
  double kv_heads = 0;   // In linear attention, of queries and keys.
  double key_dim = 0;    // The width of a query or key head.
  double value_dim = 0;  // The width of a value head.
  double span = 0;       // The tokens of a window or a chunk.

  double query_rank = 0;   // Of latent attention; 0 for a full-rank query projection.
  double kv_rank = 0;      // Of latent attention.
  double rope_dim = 0;     // Of latent attention: the part of `key_dim` that all heads share.
  double convolution = 0;  // Of linear attention: its taps.

  bool gated = false;            // A further projection scales the result.
  bool keys_are_values = false;  // One projection makes both.
  bool borrows_keys = false;     // It reads an earlier layer's keys and values.
  bool qk_norm = false;

  bool operator==(const Attention&) const = default;
};

struct FeedForward {
  double width = 0;    // Of the dense block, or of all shared experts together; 0 if there is none.
  bool gated = true;   // Three matrices rather than two.
  double experts = 0;  // Routed ones.
  double experts_per_token = 0;
  double expert_width = 0;

  bool operator==(const FeedForward&) const = default;
};

struct LayerSpec {
  double hidden = 0;
  Attention attention;
  FeedForward feed_forward;
  bool post_norms = false;   // A norm follows each block, besides the one before it.
  double own_embedding = 0;  // The width of the layer's own embedding of each token (Gemma 4).

  bool has_experts() const { return feed_forward.experts > 0; }
  bool operator==(const LayerSpec&) const = default;
};

// What a matrix makes. `kInner0` is the one that the activation function reads.
enum class MatrixRole {
  kQueryLatent,
  kKeyValueLatent,
  kQuery,
  kKey,
  kValue,
  kAttentionGate,
  kAttentionOutput,
  kRouter,
  kInner0,
  kInner1,
  kFeedForwardOutput,
  kOwnEmbedding,
  kMerge,  // Ahead of the layer in a module of multi-token prediction.
};

struct Matrix {
  MatrixRole role;
  double inputs;
  double outputs;
  bool routed = false;
  double copies = 1;  // One for each routed expert.
  double uses = 1;    // Copies by which each token is multiplied.

  double weights() const { return inputs * outputs * copies; }
};

// In the order in which the forward pass uses them.
std::vector<Matrix> MatricesOf(const LayerSpec& layer);

// The parameters that are in no matrix: the norms' scales, and a convolution's taps.
double VectorParameters(const LayerSpec& layer);

// The keys to which a token attends, on average over a causal sequence. 0 for linear attention.
double MeanKeys(const Attention& attention, double sequence_length);

// Forward, for one token of such a sequence: all but the projections.
double AttentionFlops(const Attention& attention, double sequence_length);

}  // namespace slicesim
