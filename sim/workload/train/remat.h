// What a layer's forward pass leaves for its backward pass, and where.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/train.pb.h"

namespace slicesim {

// The values inside a layer.
enum Activation {
  kLayerInput,
  kQueryLatent,
  kKeyValueLatent,
  kQuery,
  kKey,
  kValue,
  kAttentionResult,  // With the softmax's sums, so that the kernel need not run again.
  kAttentionCopy,    // The result alone, which spares no kernel.
  kAttentionOutput,
  kDenseInner0,
  kDenseInner1,
  kDenseOutput,  // A gradient depends on it only if a norm follows.
  kExpertInner0,
  kExpertInner1,
  kExpertOutput,  // The router's gradient needs it.
  kUnnamed,       // Needed, but no policy can keep it.
  kActivations,
};

enum class Fate { kRecomputed, kKept, kOffloaded };

using Fates = std::array<Fate, kActivations>;

// MaxText's `checkpoint_name`s. Each is also its key for that tensor under `remat_policy=custom`.
inline constexpr const char* kTensorNames[] = {"decoder_layer_input",
                                               "query_proj",
                                               "key_proj",
                                               "value_proj",
                                               "kv_proj",
                                               "qkv_proj",
                                               "query_wa_proj",
                                               "kv_wa_proj",
                                               "mla_q",
                                               "mla_kv",
                                               "context",
                                               "attention_out",
                                               "out_proj",
                                               "mlpwi",
                                               "mlpwi_0",
                                               "mlpwi_1",
                                               "mlpwo",
                                               "moe_mlpwi_0",
                                               "moe_mlpwi_1",
                                               "moe_mlpwo"};

// A bit for each of them.
using TensorNames = unsigned;

struct Remat {
  TensorNames kept = 0;
  TensorNames offloaded = 0;
  bool keeps_everything = false;

  bool operator==(const Remat&) const = default;
};

inline constexpr Remat kNoRemat = {.keeps_everything = true};

// What decides the names that a layer gives to its values.
struct Naming {
  bool fused_qkv = false;
  bool single_inner = false;   // The dense block's inner values come from one product.
  bool dense_experts = false;  // Experts have a fixed capacity.
  bool linear = false;         // Linear attention names none of its values.
};

Fates FatesOf(const Remat& remat, Naming naming);

struct RematPolicy {
  const char* name;
  Remat remat;
};

// MaxText's named policies, each recomputing no less than the one before. Those that offload come
// last.
std::span<const RematPolicy> RematPolicies();

// The same, with each layer's input in the host's memory.
Remat WithInputsOffloaded(Remat remat);

// The activations that one of MaxText's names stands for.
std::vector<Activation> ActivationsNamed(const std::string& name, Naming naming);

// Errors blame keys.
absl::StatusOr<Remat> ResolveRemat(const proto::Train& spec);

}  // namespace slicesim
