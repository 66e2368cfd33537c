// Times that a training step cannot beat, at a small part of a simulation's cost. They have no
// formulas of their own: the step is lowered as for a run, the cost model prices its kernels, and
// the core its collectives. What they leave out is contention, which only adds time.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "collectives/plan.h"
#include "sim/workload/train/train_config.h"
#include "topology/network.h"

namespace slicesim {

// It remembers the collectives that it has priced, since many layouts have groups in common.
class StepBounds {
 public:
  // `machine` must outlive it.
  explicit StepBounds(const Machine& machine);

  // What a bound leaves out, so that it holds for a whole family of steps.
  enum class Without {
    kNothing,
    kWeightTraffic,  // For wherever the weights are kept.
    kBubble,         // For a pipeline on any schedule.
  };

  // The longest chain of ops, with each collective alone on the wires, and what kernels lose to the
  // traffic that must run beside them.
  Seconds Of(const TrainConfig& config, const Mesh& mesh, Without without = Without::kNothing);

 private:
  struct PricedCollective {
    std::unique_ptr<Plan> plan;
    std::map<Bytes, Seconds> times;
  };

  Seconds OfWholeGraph(const TrainConfig& config, const Mesh& mesh, Without without);
  Seconds TimeAlone(const Op& op, const Groups& ranks, const Mesh& mesh);

  const Machine& machine_;
  Network network_;
  LoadTally scratch_;
  // By the first group's devices. The other groups of a mesh are translations of it.
  std::map<std::pair<Collective, std::vector<DeviceId>>, PricedCollective> collectives_;
};

}  // namespace slicesim
