// The one place where kernels get their times. docs/timing-model.md has the equations.
#pragma once

#include <algorithm>
#include <optional>

#include "sim/graph/op_graph.h"
#include "topology/hardware.h"

namespace slicesim {

// What a workload says of the software that runs it.
struct Software {
  // Whether XLA's flags and the kernels' tiles were chosen for this program.
  bool tuned = true;
  // If given, FLOPs run at this share of peak, and nothing else slows compute.
  std::optional<double> compute_efficiency;
};

// A device's peak rate; 0 if it lacks that precision.
FlopsPerSecond PeakFlops(const Hardware& hardware, Precision precision);

inline bool HasPrecision(const Hardware& hardware, Precision precision) {
  return PeakFlops(hardware, precision) > FlopsPerSecond(0);
}

// The two sides of the roofline, and what it takes to start. Of all of a kernel's runs.
struct KernelCost {
  Seconds launch;
  Seconds arithmetic;  // With `padding`.
  Seconds padding;
  Seconds memory;

  Seconds total() const { return launch + std::max(arithmetic, memory); }
  // Padding costs nothing as far as the kernel waits for memory anyway.
  Seconds lost_to_padding() const { return std::clamp(arithmetic - memory, Seconds(0), padding); }
};

class CostModel {
 public:
  explicit CostModel(const Hardware& hardware, Software software = {})
      : hardware_(hardware), software_(software) {}

  KernelCost CostOf(const Kernel& kernel) const;
  // Its stated time, and that of its kernels.
  Seconds DurationOf(const Op& op) const;
  // The share of their speed that kernels keep beside such a collective.
  double OverlapOf(Cargo cargo) const;

 private:
  bool CountsOnlyFlops() const { return hardware_.ideal || software_.compute_efficiency; }
  double ArithmeticEfficiency(const Kernel& kernel) const;
  Seconds MemoryTime(const Kernel& kernel) const;  // Of one run.
  double PaddingFactor(const Kernel& kernel) const;

  const Hardware& hardware_;
  Software software_;
};

// Sets each op's `duration`, `padding` and `overlap`. It may be called again with other constants.
void Price(const CostModel& model, OpGraph& graph);

}  // namespace slicesim
