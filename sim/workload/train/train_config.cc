#include "sim/workload/train/train_config.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "proto/train.pb.h"

namespace slicesim {
namespace {

bool Divides(double divisor, double number) { return std::fmod(number, divisor) == 0; }

// Blames the key that holds the larger part of the role's axis.
absl::Status CannotSplit(const Mesh& mesh, Role role, const std::string& what) {
  const MeshAxis& axis = mesh.axes()[*mesh.FindAxis(kRoleNames[role])];
  return BadKey(
      axis.dcn > axis.ici ? "mesh.dcn" : "mesh.ici",
      absl::StrCat("the ", axis.name, " axis has size ", axis.size(), ", which does not divide ",
                   what),
      absl::StrCat("give ", axis.name, " a size that does, and the rest to fsdp or data"));
}

absl::Status CheckModelSplits(const TrainConfig& config, const Mesh& mesh) {
  const Transformer& model = config.model;
  const double tensor = config.degrees[kTensor];
  const auto refuse = [&](Role role, double count, absl::string_view noun) {
    return CannotSplit(mesh, role, "the model's " + Count(count, noun));
  };
  if (!Divides(config.degrees[kExpert], model.experts))
    return refuse(kExpert, model.experts, "expert");
  if (model.assumed_shape) return absl::OkStatus();
  if (!Divides(tensor, model.heads)) return refuse(kTensor, model.heads, "head");
  if (!Divides(tensor, model.kv_heads) && !Divides(model.kv_heads, tensor)) {
    return refuse(kTensor, model.kv_heads, "key and value head");
  }
  for (const double width : {model.mlp_hidden, model.expert_mlp_hidden}) {
    if (!Divides(tensor, width)) return refuse(kTensor, width, "feed-forward unit");
  }
  return absl::OkStatus();
}

absl::Status CheckPipeline(const TrainConfig& config, const Mesh& mesh) {
  const double stages = config.degrees[kStage];
  const std::string layers = Count(config.PipelinedLayers(), "layer") +
                             (config.model.dense_layers > 0 ? " with experts" : "");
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
  return absl::OkStatus();
}

absl::Status CheckLength(const TrainConfig& config) {
  const double ticks =
      1.0 * config.microbatches * config.pipeline_repeats + config.degrees[kStage] - 1;
  const double runs =
      config.accumulation_steps * (ticks * config.LayersPerTick() + config.model.dense_layers);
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
  if (spec.precision() == proto::Train::PRECISION_BF16) return Precision::kBf16;
  const bool int8 = spec.precision() == proto::Train::PRECISION_INT8;
  const Precision precision = int8 ? Precision::kInt8 : Precision::kFp8;
  if (PeakFlops(machine.hardware(), precision) > FlopsPerSecond(0)) return precision;
  const char* name = int8 ? "int8" : "fp8";
  return BadKey("workload.train.precision",
                absl::StrCat(machine.generation().name(), " has no ", name, " mode"),
                absl::StrCat("use another precision, or set hardware.chip.", name, "_flops"));
}

}  // namespace

absl::StatusOr<TrainConfig> ResolveTrainConfig(const proto::Train& spec, const Machine& machine,
                                               const Mesh& mesh) {
  TrainConfig config{};
  ASSIGN_OR_RETURN(config.degrees, DegreesOf(mesh));
  config.accumulation_steps = std::max(1, spec.accumulation_steps());
  // As in MaxText, only a pipeline reads these two. A sweep can thus vary the stages down to one.
  const int stages = static_cast<int>(config.degrees[kStage]);
  config.pipeline_repeats = stages > 1 ? std::max(1, spec.pipeline_repeats()) : 1;
  config.microbatches = stages > 1 && spec.has_microbatches() ? spec.microbatches() : stages;
  config.state_bytes_per_parameter =
      spec.has_state_bytes_per_parameter() ? spec.state_bytes_per_parameter() : 16;
  if (spec.has_compute_efficiency()) config.compute_efficiency = spec.compute_efficiency();
  ASSIGN_OR_RETURN(config.model,
                   ResolveTransformer(spec, config.degrees[kStage] * config.pipeline_repeats));
  ASSIGN_OR_RETURN(config.remat, ResolveRemat(spec));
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

FlopsPerSecond PeakFlops(const Hardware& hardware, Precision precision) {
  if (precision == Precision::kBf16) return hardware.bf16_flops;
  return precision == Precision::kInt8 ? hardware.int8_flops : hardware.fp8_flops;
}

}  // namespace slicesim
