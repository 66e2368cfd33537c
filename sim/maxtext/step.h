// A training step as MaxText would see it.
#pragma once

#include <algorithm>
#include <string>

#include "proto/train.pb.h"
#include "sim/maxtext/families.h"
#include "sim/workload/train/parallelism.h"

namespace slicesim {

struct MaxTextStep {
  const proto::Train& train;
  proto::Dimensions shape;  // Plain.
  std::string model_name;   // MaxText's model that it is made from; it may be empty.
  const Family* family;     // Null if no decoder block builds the shape.
  Degrees degrees;
  bool context_crosses_dcn;
  double per_device_batch;

  // Each of these settings has no effect without its axis, and MaxText would refuse it there.
  bool UsesUlysses() const {
    return train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES &&
           degrees[kContext] > 1;
  }
  bool UsesRingOfExperts() const {
    return train.expert_dispatch() == proto::Train::EXPERT_DISPATCH_GATHER && degrees[kExpert] > 1;
  }
  bool DropsTokens() const { return train.has_capacity_factor() && shape.has_experts(); }

  // What a stage runs before it passes a microbatch on, as MaxText counts layers.
  double LayersPerStage() const {
    const double layers = shape.layers() - shape.dense_layers();
    return layers / (family != nullptr && family->Has(kPairedLayers) ? 2 : 1) / degrees[kStage] /
           std::max(1, train.pipeline_repeats());
  }
};

}  // namespace slicesim
