// The costly forms in which a program for the CPU spells what a TPU does in one kernel.
#pragma once

#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// A ragged dot becomes a dense one, of a copy of the rows for each group. In each copy, a select
// keeps the rows from the group's start up to its end.
bool MasksRaggedGroups(const Computation& computation, const Instruction& select);

// The weight gradient of a depthwise convolution becomes that of a dense one. A select that the
// program did not write then keeps the diagonal.
bool MasksDepthwiseGradient(const Computation& computation, const Instruction& select);

// JAX's random bits become a loop of five passes over whole arrays, which carries two tables of
// four rotations. For a TPU, JAX unrolls it, and it fuses into the kernel that reads the bits.
bool IsRolledThreefry(const Instruction& loop, double trips);

}  // namespace slicesim::hlo
