// The arithmetic of dots and convolutions.
#pragma once

#include "absl/status/statusor.h"
#include "sim/graph/kernel.h"
#include "sim/workload/hlo/module.h"
#include "topology/hardware.h"

namespace slicesim::hlo {

// In which a chip multiplies `left`, if the wider operand has elements of `bits`. A chip that lacks
// the 8-bit mode widens the operands.
Precision ProductPrecision(const Array& left, int bits, const Hardware& hardware);

// Without its bytes. It has two FLOPs for each multiplication with real data on both sides: padding
// and the holes of a dilation do not count. The wider operand has elements of `bits`.
absl::StatusOr<Kernel> ProductKernel(const Computation& computation, const Instruction& matmul,
                                     int bits, const Hardware& hardware);

}  // namespace slicesim::hlo
