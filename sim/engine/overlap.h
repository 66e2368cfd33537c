// What running collectives take from the compute of their devices: see Op::overlap.
#pragma once

#include <span>
#include <vector>

#include "sim/engine/outcome.h"

namespace slicesim {

// A running collective that slows a device's kernels.
struct Drag {
  NodeId node;
  OpId op;
  Activity activity;
  double overlap;

  auto operator<=>(const Drag&) const = default;
};

// The drags on one class of devices. A device runs a permute twice over, as a sender and as a
// receiver, and is slowed by it once.
class Drags {
 public:
  void Add(const Drag& drag);
  void Remove(const Drag& drag);

  // The share of their speed that kernels keep: the product of the overlaps.
  double kept() const { return kept_; }
  // One for each node.
  std::span<const Drag> distinct() const { return distinct_; }

 private:
  void Update();

  std::vector<Drag> all_;  // Sorted, so that the order of simultaneous events does not matter.
  std::vector<Drag> distinct_;
  double kept_ = 1;
};

}  // namespace slicesim
