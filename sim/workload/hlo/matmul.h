// The arithmetic of dots and convolutions.
#pragma once

#include "absl/status/statusor.h"
#include "base/units.h"
#include "sim/workload/hlo/module.h"
#include "topology/hardware.h"

namespace slicesim::hlo {

// Two for each multiplication that has real data on both sides: padding and the holes of a
// dilation do not count.
absl::StatusOr<Flops> MatmulFlops(const Computation& computation, const Instruction& matmul);

// What the matrix unit reaches at this precision, if the wider operand has elements of `bits`.
FlopsPerSecond MatmulRate(const Instruction& matmul, int bits, bool floats,
                          const Hardware& hardware);

}  // namespace slicesim::hlo
