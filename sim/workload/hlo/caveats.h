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
  kKernelPeers,    // A Pallas kernel that states how much it sends, but never to whom.
  kKernelTraffic,  // One that communicates, and states nothing of it.
  kBranch,
  kTripCount,
  kDenseRagged,     // A ragged dot that was compiled as a dense one.
  kDenseDepthwise,  // The same for the weight gradient of a depthwise convolution.
  kOnePass,         // A product of f32 that asks for no precision.
  kRolledRandom,    // A loop that makes random bits.
  kWidened,         // A collective that the CPU back end runs in a wider type.
  kScattered,       // An all-reduce that stands for a reduce-scatter.
};

class Caveats {
 public:
  void Note(Caveat caveat, const Instruction& instruction) {
    noted_[caveat].push_back(&instruction);
  }

  // Takes back what has just been noted of a kernel, once its time is known.
  void Withdraw(const Instruction& kernel);

  std::vector<Finding> Findings(const Module& module) const;
  Finding CpuDump(const Module& module, bool as_tpu) const;

 private:
  size_t CountOf(Caveat caveat) const {
    return noted_.contains(caveat) ? noted_.at(caveat).size() : 0;
  }

  std::map<Caveat, std::vector<const Instruction*>> noted_;
};

}  // namespace slicesim::hlo
