// What a layer's forward pass leaves for its backward pass, and where.
#pragma once

#include <array>
#include <span>

#include "absl/status/statusor.h"

namespace slicesim {

namespace proto {
class Train;
}  // namespace proto

// The values inside a layer.
enum Activation {
  kLayerInput,
  kQuery,
  kKey,
  kValue,
  kAttentionResult,
  kAttentionOutput,
  kMlpGate,
  kMlpInner,
  kExpertOutput,  // The router's gradient needs it.
  kUnnamed,       // Needed, but no policy can keep it.
  kUnneeded,      // A dense feed-forward block's output, on which no gradient depends.
  kActivations,
};

enum class Fate { kRecomputed, kKept, kOffloaded };

using Remat = std::array<Fate, kActivations>;

struct RematPolicy {
  const char* name;
  Remat fates;
};

// MaxText's named policies, each recomputing no less than the one before. Those that offload come
// last.
std::span<const RematPolicy> RematPolicies();

// Errors blame keys.
absl::StatusOr<Remat> ResolveRemat(const proto::Train& spec);

}  // namespace slicesim
