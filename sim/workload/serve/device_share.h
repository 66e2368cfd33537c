// What one device of a replica holds of the model and of its KV cache.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "sim/workload/serve/serve_config.h"
#include "topology/hardware.h"

namespace slicesim {

// The device's parts of a layer's matrices.
std::vector<Matrix> ServedMatrices(const LayerSpec& layer, const ServeConfig& config);

// The keys and values of one token in one layer, as they are stored. 0 for linear attention.
Bytes CachedTokenBytes(const Attention& whole, const ServeConfig& config);

// Whether a cache of 8 bits is smaller than one of bf16. Padding can take up the gain.
bool ShrinksIn8Bits(ServeConfig config);

// The state that linear attention keeps instead, for one request. 0 for other kinds.
Bytes RecurrentStateBytes(const Attention& whole, const ServeConfig& config);

// How a device's HBM is shared out.
struct ServerMemory {
  Bytes budget;  // For all that follows.
  Bytes weights;
  Bytes states;  // Of linear attention, for as many requests as may run.
  Bytes per_token;
  int page_tokens = 1;
  int64_t pages = 0;

  int64_t PagesFor(int64_t tokens) const { return (tokens + page_tokens - 1) / page_tokens; }
  double capacity_tokens() const { return static_cast<double>(pages) * page_tokens; }
};

// Cannot finish if the cache has no room for the longest request, of so many tokens.
absl::StatusOr<ServerMemory> ShareOutMemory(const ServeConfig& config, const Hardware& hardware,
                                            int longest_request);

}  // namespace slicesim
