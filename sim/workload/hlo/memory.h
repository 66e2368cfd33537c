// What a compiled program holds in HBM, in the terms of XLA's memory_analysis().
#pragma once

#include <optional>
#include <vector>

#include "sim/graph/buffer.h"
#include "sim/workload/hlo/kernels.h"
#include "sim/workload/workload.h"

namespace slicesim::hlo {

struct ProgramMemory {
  std::vector<Buffer> buffers;  // Their steps are the instructions of the entry.
  const Instruction* largest_temporary = nullptr;
  Bytes largest_size;
};

// `is_run` is by computation: whether the entry runs it, other than as a fusion. `with_gaps` adds
// those that XLA's packing leaves between temporaries.
ProgramMemory MemoryOf(const Module& module, const std::vector<bool>& is_run,
                       const Kernels& kernels, bool with_gaps);

std::optional<Finding> FindOutOfMemory(const Module& module, const ProgramMemory& memory,
                                       Bytes usable, bool for_tpu);

}  // namespace slicesim::hlo
