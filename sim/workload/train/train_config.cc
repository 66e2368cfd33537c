#include "sim/workload/train/train_config.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "sim/model/resolve_model.h"
#include "sim/workload/stated_precision.h"

namespace slicesim {
namespace {

// Blames the key that holds the larger part of the role's axis.
absl::Status CannotSplit(const Mesh& mesh, Role role, const std::string& what) {
  const MeshAxis& axis = mesh.axes()[*mesh.FindAxis(kRoleNames[role])];
  return BadKey(
      axis.dcn > axis.ici ? "mesh.dcn" : "mesh.ici",
      absl::StrCat("the ", axis.name, " axis has size ", axis.size(), ", which does not divide ",
                   what),
      absl::StrCat("give ", axis.name, " a size that does, and the rest to fsdp or data"));
}

// Devices may share a key head, but not a part of one.
absl::Status CheckHeadSplits(const Attention& attention, Role role, double ways, const Mesh& mesh) {
  if (!Divides(ways, attention.heads))
    return CannotSplit(mesh, role, "the model's " + Count(attention.heads, "head"));
  if (Divides(ways, attention.kv_heads) || Divides(attention.kv_heads, ways))
    return absl::OkStatus();
  return CannotSplit(mesh, role, "the model's " + Count(attention.kv_heads, "key and value head"));
}

absl::Status CheckContextSplit(const TrainConfig& config, const Attention& attention,
                               const Mesh& mesh) {
  const double context = config.degrees[kContext];
  if (context == 1) return absl::OkStatus();
  if (config.ulysses) {
    const double heads = attention.heads / config.degrees[kTensor];
    if (Divides(context, heads)) return absl::OkStatus();
    return CannotSplit(mesh, kContext, "the " + Count(heads, "head") + " that Ulysses deals out");
  }
  if (attention.kind != AttentionKind::kLinear) return absl::OkStatus();
  return BadKey("mesh.axes",
                "linear attention runs through a sequence in order, so gathering keys over the "
                "context axis is not modelled for it",
                "set context_strategy to ulysses, or give those devices to another axis");
}

absl::Status CheckModelSplits(const TrainConfig& config, const Mesh& mesh) {
  const Model& model = config.model;
  const double tensor = config.degrees[kTensor];
  const double experts = std::max(1.0, model.experts());
  if (!Divides(config.degrees[kExpert], experts))
    return CannotSplit(mesh, kExpert, "the model's " + Count(experts, "expert"));
  if (model.assumed_shape) return absl::OkStatus();
  for (const LayerSpec& layer : model.specs) {
    RETURN_IF_ERROR(CheckHeadSplits(layer.attention, kTensor, tensor, mesh));
    RETURN_IF_ERROR(CheckContextSplit(config, layer.attention, mesh));
    for (const double width : {layer.feed_forward.width, layer.feed_forward.expert_width}) {
      if (!Divides(tensor, width))
        return CannotSplit(mesh, kTensor, "the model's " + Count(width, "feed-forward unit"));
    }
  }
  return absl::OkStatus();
}

// All stages run one program, so each tick must have the same layers.
absl::Status CheckTicksAlike(const TrainConfig& config) {
  const auto layers = std::span(config.model.layers).subspan(config.model.leading_layers);
  const int per_tick = config.LayersPerTick();
  if (std::ranges::equal(layers.subspan(per_tick), layers.first(layers.size() - per_tick)))
    return absl::OkStatus();
  return BadKey("mesh.axes",
                absl::StrCat("a stage would run ", Count(per_tick, "layer"),
                             " at a time, which cuts the model's pattern of layers unevenly"),
                "choose stages and pipeline_repeats that leave each stage whole rounds of the "
                "pattern");
}

absl::Status CheckPipeline(const TrainConfig& config, const Mesh& mesh) {
  const double stages = config.degrees[kStage];
  const std::string layers = Count(config.PipelinedLayers(), "layer") +
                             (config.model.leading_layers > 0 ? " with experts" : "");
  if (!Divides(stages, config.PipelinedLayers()))
    return CannotSplit(mesh, kStage, "the model's " + layers);
  if (!Divides(stages * config.pipeline_repeats, config.PipelinedLayers())) {
    return BadKey("workload.train.pipeline_repeats",
                  absl::StrCat(Count(config.pipeline_repeats, "repeat"), " of ",
                               Count(stages, "stage"), " do not divide ", layers),
                  absl::StrCat("make pipeline_repeats divide ", config.PipelinedLayers() / stages));
  }
  if (!Divides(stages, config.microbatches)) {
    return BadKey("workload.train.microbatches",
                  absl::StrCat("microbatches is ", config.microbatches,
                               ", which is not a multiple of the ", Count(stages, "stage")),
                  absl::StrCat("use ", std::ceil(config.microbatches / stages) * stages));
  }
  return CheckTicksAlike(config);
}

absl::Status CheckLength(const TrainConfig& config) {
  const double ticks =
      1.0 * config.microbatches * config.pipeline_repeats + config.degrees[kStage] - 1;
  const double runs =
      config.accumulation_steps *
      (ticks * config.LayersPerTick() + config.model.leading_layers + config.model.mtp_layers);
  if (runs <= kMaxLayerRuns) return absl::OkStatus();
  return BadKey("workload.train",
                absl::StrCat("a device runs ", Count(runs, "layer"),
                             " in this step, past the limit of ", FormatNumber(kMaxLayerRuns)),
                "use fewer accumulation_steps, microbatches or layers");
}

// Each position on the batch axes needs a whole number of sequences for each microbatch.
absl::StatusOr<double> SequencesPerShard(const proto::Train& spec, const TrainConfig& config,
                                         int devices) {
  if (spec.has_per_device_batch() == spec.has_global_batch()) {
    return BadKey("workload.train.global_batch",
                  spec.has_global_batch() ? "per_device_batch and global_batch are both given"
                                          : "the training step has no batch size",
                  "give one of per_device_batch and global_batch");
  }
  constexpr double kRoundingSlack = 1 + 1e-12;  // 0.1 x 30 devices is 3 sequences.
  const double steps = config.accumulation_steps;
  const double batch = spec.has_global_batch()
                           ? spec.global_batch()
                           : std::floor(spec.per_device_batch() * devices * kRoundingSlack) * steps;
  const double shards = Ways(config.degrees, kBatchRoles);
  const double parts = shards * steps * config.microbatches;
  if (batch > 0 && Divides(parts, batch)) return batch / shards / steps;

  const std::string key = spec.has_global_batch() ? "global_batch" : "per_device_batch";
  const double unit = spec.has_global_batch() ? parts : parts / steps / devices;
  return BadKey("workload.train." + key,
                absl::StrCat("a global batch of ", Count(batch, "sequence"), " cannot be split ",
                             FormatNumber(shards),
                             " ways over the batch axes (data, fsdp, fsdp_transpose, expert)",
                             steps > 1 ? absl::StrCat(" in ", steps, " accumulation steps") : "",
                             config.microbatches > 1
                                 ? absl::StrCat(" with ", config.microbatches, " microbatches")
                                 : ""),
                absl::StrCat("make ", key, " a multiple of ", FormatExactly(unit),
                             ", or give more devices to tensor or context"));
}

absl::StatusOr<Precision> ResolvePrecision(const proto::Train& spec, const Machine& machine) {
  const Precision precision = StatedPrecision(spec.precision());
  if (HasPrecision(machine.hardware(), precision)) return precision;
  const char* name = precision == Precision::kInt8 ? "int8" : "fp8";
  return BadKey("workload.train.precision",
                absl::StrCat(machine.generation().name(), " has no ", name, " mode"),
                absl::StrCat("use another precision, or set hardware.chip.", name, "_flops"));
}

absl::StatusOr<Routing> ResolveRouting(const proto::Train& spec) {
  Routing routing{.gathers_tokens = spec.expert_dispatch() == proto::Train::EXPERT_DISPATCH_GATHER};
  if (spec.has_ragged_buffer_factor()) routing.buffer_factor = spec.ragged_buffer_factor();
  if (!spec.has_capacity_factor()) return routing;
  if (routing.gathers_tokens || routing.buffer_factor) {
    return BadKey("workload.train.capacity_factor",
                  "capacity_factor routes tokens by dense products, which have no ring of experts "
                  "and no ragged buffer",
                  "remove capacity_factor, or else expert_dispatch and ragged_buffer_factor");
  }
  routing.capacity_factor = spec.capacity_factor();
  return routing;
}

// The keys that need no check.
TrainConfig PlainSettings(const proto::Train& spec, const Degrees& degrees) {
  TrainConfig config{.degrees = degrees};
  config.accumulation_steps = std::max(1, spec.accumulation_steps());
  // As in MaxText, only a pipeline reads these two. A sweep can thus vary the stages down to one.
  const int stages = static_cast<int>(degrees[kStage]);
  config.pipeline_repeats = stages > 1 ? std::max(1, spec.pipeline_repeats()) : 1;
  config.microbatches = stages > 1 && spec.has_microbatches() ? spec.microbatches() : stages;
  config.vocab_tiles = std::max(1, spec.vocab_tiles());
  config.fused_qkv = spec.fused_qkv();
  config.fused_mlp = spec.fused_mlp();
  config.finds_scales = spec.has_quantization_scales()
                            ? spec.quantization_scales() == proto::Train::QUANTIZATION_SCALES_ABSMAX
                            : spec.precision() == proto::Train::PRECISION_INT8;
  config.ulysses = spec.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES;
  config.shards_optimizer = spec.shard_optimizer_over_data();
  config.offloads_optimizer = spec.offload_optimizer();
  config.software.tuned = IsTunedStep(spec);
  if (spec.has_compute_efficiency()) config.software.compute_efficiency = spec.compute_efficiency();
  return config;
}

}  // namespace

// Half of the state is the optimizer's. Weights stay in f32 for longer than gradients as it
// shrinks: 16 bytes are 4 + 4 + 8, 12 are 4 + 2 + 6, and 8 are 2 + 2 + 4.
StateSizes SplitState(double bytes) {
  const double weight = std::max(bytes / 4, std::min(4.0, bytes / 2 - 2));
  return {.weight = weight, .gradient = bytes / 2 - weight, .optimizer = bytes / 2};
}

absl::StatusOr<StateSizes> ResolveState(const proto::Train& spec) {
  constexpr char kKey[] = "workload.train.state_bytes";
  if (spec.has_state_bytes_per_parameter()) return SplitState(spec.state_bytes_per_parameter());
  const proto::Train::StateBytes& given = spec.state_bytes();
  const double weight = given.has_weight() ? given.weight() : 4;
  if (given.gradient() > weight) {
    return BadKey(kKey, "the gradient is wider than its weight, which is not modelled",
                  absl::StrCat("make gradient at most ", weight));
  }
  return StateSizes{.weight = weight,
                    .gradient = given.has_gradient() ? given.gradient() : weight,
                    .optimizer = given.has_optimizer() ? given.optimizer() : 2 * weight};
}

absl::StatusOr<TrainConfig> ResolveTrainConfig(const proto::Train& spec, const Machine& machine,
                                               const Mesh& mesh) {
  ASSIGN_OR_RETURN(const Degrees degrees, DegreesOf(mesh));
  TrainConfig config = PlainSettings(spec, degrees);
  ASSIGN_OR_RETURN(config.model,
                   ResolveModel(spec, config.degrees[kStage] * config.pipeline_repeats));
  ASSIGN_OR_RETURN(config.remat, ResolveRemat(spec));
  ASSIGN_OR_RETURN(config.state, ResolveState(spec));
  ASSIGN_OR_RETURN(config.routing, ResolveRouting(spec));
  if (spec.has_lora()) {
    ASSIGN_OR_RETURN(config.lora, ResolveLora(spec.lora()));
  }
  ASSIGN_OR_RETURN(config.precision, ResolvePrecision(spec, machine));
  RETURN_IF_ERROR(CheckModelSplits(config, mesh));
  RETURN_IF_ERROR(CheckPipeline(config, mesh));
  RETURN_IF_ERROR(CheckLength(config));

  if (!spec.has_sequence_length()) {
    return BadKey("workload.train", "the training step has no sequence_length",
                  "add one, such as sequence_length: 2048");
  }
  config.sequence_length = spec.sequence_length();
  if (!Divides(config.degrees[kContext], config.sequence_length)) {
    return CannotSplit(mesh, kContext, "a sequence of " + Count(config.sequence_length, "token"));
  }
  ASSIGN_OR_RETURN(config.sequences, SequencesPerShard(spec, config, machine.devices()));
  return config;
}

}  // namespace slicesim
