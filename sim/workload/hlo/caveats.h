// Everything that a lowering could not read from the text, gathered into findings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/workload/hlo/module.h"
#include "sim/workload/workload.h"

namespace slicesim::hlo {

enum class Caveat {
  kOpaqueKernel,
  kHostTransfer,
  kRaggedSize,
  kDcnTarget,
  kBranch,
  kTripCount,
  kDenseRagged,     // A ragged dot that was compiled as a dense one.
  kDenseDepthwise,  // The same for the weight gradient of a depthwise convolution.
  kRolledRandom,    // A loop that makes random bits.
  kWidened,         // A collective that the CPU back end runs in a wider type.
  kScattered,       // An all-reduce that stands for a reduce-scatter.
};

class Caveats {
 public:
  void Note(Caveat caveat, const Instruction& instruction) {
    noted_[caveat].push_back(&instruction);
  }

  std::vector<Finding> Findings() const;
  Finding CpuDump(bool as_tpu) const;

 private:
  size_t CountOf(Caveat caveat) const {
    return noted_.contains(caveat) ? noted_.at(caveat).size() : 0;
  }

  std::map<Caveat, std::vector<const Instruction*>> noted_;
};

}  // namespace slicesim::hlo
