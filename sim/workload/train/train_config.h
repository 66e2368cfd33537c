// A training step as checked values.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "sim/graph/cost_model.h"
#include "sim/model/model.h"
#include "sim/workload/train/lora.h"
#include "sim/workload/train/parallelism.h"
#include "sim/workload/train/remat.h"

namespace slicesim {

// Bytes for each trained parameter.
struct StateSizes {
  double weight;
  double gradient;
  double optimizer;

  double total() const { return weight + gradient + optimizer; }
  bool operator==(const StateSizes&) const = default;
};

// A step counts as tuned unless it says otherwise.
inline bool IsTunedStep(const proto::Train& spec) { return !spec.has_tuned() || spec.tuned(); }

// From `state_bytes_per_parameter`, or else `state_bytes`. Errors blame keys.
absl::StatusOr<StateSizes> ResolveState(const proto::Train& spec);

// The parts that a `state_bytes_per_parameter` stands for.
StateSizes SplitState(double bytes);

// How tokens reach their experts.
struct Routing {
  bool gathers_tokens = false;            // A ring of experts, in place of all-to-alls.
  std::optional<double> capacity_factor;  // If given, dense products do the routing.
  std::optional<double> buffer_factor;    // Room for routed tokens, over their even share.
};

struct TrainConfig {
  Model model;
  Degrees degrees;
  double sequence_length;
  double sequences;  // In one accumulation step, at one position on the batch axes.
  int accumulation_steps;
  int microbatches;
  int pipeline_repeats;
  int vocab_tiles;
  Remat remat;
  bool fused_qkv;
  bool fused_mlp;
  Precision precision;
  bool finds_scales;  // For 8 bits: from each operand's largest magnitude.
  Routing routing;
  bool ulysses;
  std::optional<Lora> lora;
  StateSizes state;
  bool shards_optimizer;  // Over the devices that would otherwise hold copies.
  bool offloads_optimizer;
  Software software;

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

  int PipelinedLayers() const { return model.depth() - model.leading_layers; }
  // What a stage runs before it passes a microbatch on.
  int LayersPerTick() const {
    return PipelinedLayers() / static_cast<int>(degrees[kStage]) / pipeline_repeats;
  }
};

// Refuses a layout that the model or the batch cannot take. Errors blame keys.
absl::StatusOr<TrainConfig> ResolveTrainConfig(const proto::Train& spec, const Machine& machine,
                                               const Mesh& mesh);

}  // namespace slicesim
