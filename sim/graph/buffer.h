// What a program holds in a device's HBM, and the most that it holds at once.
#pragma once

#include <array>
#include <span>

#include "base/units.h"

namespace slicesim {

// What a buffer holds: a part of the peak in the result.
enum class MemoryPart {
  kWeights,
  kGradients,
  kOptimizerState,
  kKeptActivations,      // From a layer's forward pass until its backward pass.
  kWorkingActivations,   // Of the running layer.
  kGatheredActivations,  // Other devices' tokens, keys and values.
  kLogits,
  kKvCache,
  kGatheredWeights,  // With their gradients, until those are scattered.
  // Of a compiled program, as XLA divides it.
  kArguments,
  kResults,  // Those that replace no donated argument.
  kTemporaries,
};
inline constexpr int kMemoryParts = static_cast<int>(MemoryPart::kTemporaries) + 1;

// "optimizer_state".
const char* NameOf(MemoryPart part);

// It is alive from the start of the step that makes it to the end of the last that reads it. Steps
// are numbered from 0 in the order in which the program issues them.
struct Buffer {
  MemoryPart part;
  Bytes size;
  int made_by;
  int last_read_by;

  bool IsAliveAt(int step) const { return made_by <= step && step <= last_read_by; }
};

struct PeakMemory {
  std::array<Bytes, kMemoryParts> parts;  // Of the buffers that are alive at the peak.
  int step = 0;                           // The first at which it is reached.

  Bytes of(MemoryPart part) const { return parts[static_cast<int>(part)]; }
  Bytes total() const;
};

PeakMemory PeakOf(std::span<const Buffer> buffers);

// A peak within this share of the usable memory is too close to call.
inline constexpr double kTightMargin = 0.1;

constexpr bool ClearlyFits(Bytes peak, Bytes usable) { return peak < (1 - kTightMargin) * usable; }

}  // namespace slicesim
