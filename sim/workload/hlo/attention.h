// Finds attention that is written as plain products and a softmax. Its scores, one for each head
// and pair of tokens, then pass through HBM, where a fused kernel keeps them on the chip.
#pragma once

#include <optional>
#include <vector>

#include "sim/graph/cost_model.h"
#include "sim/workload/hlo/kernels.h"
#include "sim/workload/workload.h"

namespace slicesim::hlo {

// What the kernels that make or read scores add up to.
struct ScoreWork {
  Seconds time;
  Flops flops;
  Bytes bytes;

  void Add(const ScoreWork& other, double times = 1);
};

// Scores are the result of a batched product that is larger than its operands, if the program also
// has a softmax of that size; and whatever of that size is computed from them.
class Scores {
 public:
  explicit Scores(const Module& module);

  bool AreTouchedBy(Site site) const { return touched_[site.computation][site.instruction]; }

  // Nothing unless a fused kernel would save a twentieth of `whole`.
  std::optional<Finding> FindUnfused(const ScoreWork& work, Seconds whole,
                                     const CostModel& cost_model) const;

 private:
  const Module& module_;
  const Instruction* largest_ = nullptr;  // Of the products that make scores.
  std::vector<std::vector<bool>> touched_;
};

}  // namespace slicesim::hlo
