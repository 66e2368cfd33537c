#include "sim/graph/buffer.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace slicesim {

const char* NameOf(MemoryPart part) {
  switch (part) {
    case MemoryPart::kWeights:
      return "weights";
    case MemoryPart::kGradients:
      return "gradients";
    case MemoryPart::kOptimizerState:
      return "optimizer_state";
    case MemoryPart::kKeptActivations:
      return "kept_activations";
    case MemoryPart::kWorkingActivations:
      return "working_activations";
    case MemoryPart::kGatheredActivations:
      return "gathered_activations";
    case MemoryPart::kLogits:
      return "logits";
    case MemoryPart::kKvCache:
      return "kv_cache";
    case MemoryPart::kGatheredWeights:
      return "gathered_weights";
    case MemoryPart::kArguments:
      return "arguments";
    case MemoryPart::kResults:
      return "results";
    case MemoryPart::kTemporaries:
      return "temporaries";
  }
  return "";
}

Bytes PeakMemory::total() const { return std::accumulate(parts.begin(), parts.end(), Bytes()); }

PeakMemory PeakOf(std::span<const Buffer> buffers) {
  PeakMemory peak;
  if (buffers.empty()) return peak;
  // By step: how much more is alive than during the step before, and then how much is alive.
  std::vector<Bytes> alive(std::ranges::max(buffers, {}, &Buffer::last_read_by).last_read_by + 2);
  for (const Buffer& buffer : buffers) {
    alive[buffer.made_by] += buffer.size;
    alive[buffer.last_read_by + 1] -= buffer.size;
  }
  std::partial_sum(alive.begin(), alive.end(), alive.begin());
  peak.step = static_cast<int>(std::ranges::max_element(alive) - alive.begin());
  for (const Buffer& buffer : buffers) {
    if (buffer.IsAliveAt(peak.step)) peak.parts[static_cast<int>(buffer.part)] += buffer.size;
  }
  return peak;
}

}  // namespace slicesim
