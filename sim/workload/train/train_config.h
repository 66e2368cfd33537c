// A training step as checked values.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "sim/workload/train/parallelism.h"
#include "sim/workload/train/remat.h"
#include "sim/workload/train/transformer.h"

namespace slicesim {

enum class Precision { kBf16, kInt8, kFp8 };

struct TrainConfig {
  Transformer model;
  Degrees degrees;
  double sequence_length;
  double sequences;  // In one accumulation step, at one position on the batch axes.
  int accumulation_steps;
  int microbatches;
  int pipeline_repeats;
  Remat remat;
  Precision precision;
  double state_bytes_per_parameter;
  std::optional<double> compute_efficiency;

  // Over all devices and accumulation steps.
  double TokensPerStep() const {
    return sequences * Ways(degrees, kBatchRoles) * accumulation_steps * sequence_length;
  }
  // The tokens that go through a device's matrices at once, in the pipeline.
  double MicrobatchTokens() const {
    return sequences * sequence_length / degrees[kContext] / microbatches;
  }
  // The same for the embedding, the leading dense layers and the logits. As in MaxText, they stand
  // outside the pipeline, where the stages share out the batch.
  double OuterTokens() const { return MicrobatchTokens() * microbatches / degrees[kStage]; }

  int PipelinedLayers() const { return model.layers - model.dense_layers; }
  // What a stage runs before it passes a microbatch on.
  int LayersPerTick() const {
    return PipelinedLayers() / static_cast<int>(degrees[kStage]) / pipeline_repeats;
  }
};

// Refuses a layout that the model or the batch cannot take. Errors blame keys.
absl::StatusOr<TrainConfig> ResolveTrainConfig(const proto::Train& spec, const Machine& machine,
                                               const Mesh& mesh);

// A device's peak rate; 0 if it lacks that precision.
FlopsPerSecond PeakFlops(const Hardware& hardware, Precision precision);

}  // namespace slicesim
