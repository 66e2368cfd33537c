#include "sim/maxtext/step_import.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/maxtext/key_table.h"
#include "sim/maxtext/lora_import.h"
#include "sim/maxtext/mesh_import.h"
#include "sim/maxtext/model_import.h"
#include "sim/maxtext/scanning.h"
#include "sim/maxtext/sharding_rules.h"
#include "sim/workload/train/remat.h"

namespace slicesim {
namespace {

void ImportMappedKeys(MaxTextConfig& config, proto::Train& train) {
  for (const MappedKey& key : StepKeys()) {
    const int value =
        IsBoolean(key) ? static_cast<int>(config.Flag(key.key)) : config.Integer(key.key);
    if (value < 1 && !IsBoolean(key))
      config.Refuse(key.key, absl::StrCat(key.key, " is out of range"), "make it more than 0");
    SetField(key, value, train);
  }
  if (train.accumulation_steps() == 1) train.clear_accumulation_steps();
  if (train.vocab_tiles() == 1) train.clear_vocab_tiles();
}

void ImportBatch(MaxTextConfig& config, proto::Train& train) {
  train.set_per_device_batch(config.Number("per_device_batch_size"));
  if (train.per_device_batch() <= 0) {
    config.Refuse("per_device_batch_size", "per_device_batch_size is out of range",
                  "make it more than 0");
  }
  if (!config.Flag("use_dpo")) return;
  train.set_per_device_batch(2 * train.per_device_batch());
  config.Warn("use_dpo",
              "use_dpo is modelled in part: the batch is doubled, for the chosen and the rejected "
              "answer, but the reference model's weights and forward pass are left out");
}

void ImportRemat(MaxTextConfig& config, proto::Train& train) {
  const std::string policy = config.Text("remat_policy");
  train.set_remat(policy.empty() ? "none" : policy);
  if (policy != "custom") return;
  for (const char* tensor : kTensorNames) {
    const std::string place = config.Text(tensor);
    if (place == "device") {
      train.add_keep(tensor);
    } else if (place == "offload") {
      train.add_offload(tensor);
    } else if (!place.empty() && place != "remat") {
      config.Refuse(tensor, absl::StrCat(tensor, " cannot be ", Quoted(place)),
                    SuggestFrom(place, {"device", "offload", "remat"}));
    }
  }
}

// Only `fp8_full` reads the calibration methods. The other schemes measure each operand.
void ImportPrecision(MaxTextConfig& config, proto::Train& train) {
  const std::string quantization = Canonical(config.Text("quantization"));
  if (quantization.empty()) return;
  if (quantization == "int8") return train.set_precision(proto::Train::PRECISION_INT8);
  train.set_precision(proto::Train::PRECISION_FP8);
  if (quantization == "fp8" && train.accumulation_steps() > 1) {
    config.Warn(
        "quantization",
        "MaxText refuses quantization=fp8 with gradient_accumulation_steps above 1: the "
        "prediction assumes quantization=fp8_full use_qwix_quantization=true, which it takes");
  }
  const bool fixed = quantization == "fp8_full" &&
                     config.Text("weight_quantization_calibration_method").starts_with("fixed") &&
                     config.Text("act_quantization_calibration_method").starts_with("fixed");
  train.set_quantization_scales(fixed ? proto::Train::QUANTIZATION_SCALES_FIXED
                                      : proto::Train::QUANTIZATION_SCALES_ABSMAX);
}

// Under LoRA `weight_dtype` is that of the frozen weights, and adapters count as float32.
void ImportState(MaxTextConfig& config, proto::Train& train) {
  const auto bytes_of = [&](const char* key) { return config.Text(key) == "float32" ? 4 : 2; };
  StateTypes types{.weight = train.has_lora() ? 4 : bytes_of("weight_dtype"),
                   .gradient = bytes_of("grad_dtype")};
  const std::string optimizer = config.Text("opt_type");
  // `adam_pax` does not read `mu_dtype`.
  const bool own_type = optimizer != "adam_pax" && !config.Text("mu_dtype").empty();
  types.first_moment = optimizer == "sgd" ? 0 : own_type ? bytes_of("mu_dtype") : types.weight;
  if (optimizer != "sgd" && !optimizer.starts_with("adam")) {
    config.Warn("opt_type",
                absl::StrCat("opt_type ", Quoted(optimizer), " is not modelled: Adam is assumed"));
  }
  const StateSizes sizes = types.Sizes();
  if (sizes == StateTypes().Sizes()) return;
  if (sizes == SplitState(sizes.total())) return train.set_state_bytes_per_parameter(sizes.total());
  proto::Train::StateBytes& parts = *train.mutable_state_bytes();
  parts.set_weight(sizes.weight);
  parts.set_gradient(sizes.gradient);
  parts.set_optimizer(sizes.optimizer);
}

void ImportRouting(const proto::Dimensions& shape, MaxTextConfig& config, proto::Train& train) {
  if (!shape.has_experts()) return;
  const double capacity = config.Number("capacity_factor");
  if (config.Flag("sparse_matmul")) {
    if (config.Flag("use_ring_of_experts"))
      train.set_expert_dispatch(proto::Train::EXPERT_DISPATCH_GATHER);
    if (const double room = config.Number("ragged_buffer_factor"); room > 0)
      train.set_ragged_buffer_factor(room);
    if (capacity <= 0) return;
    config.Warn("capacity_factor",
                "capacity_factor has no effect, in MaxText or here, without sparse_matmul=false");
  } else if (capacity > 0) {
    train.set_capacity_factor(capacity);
  } else {
    train.set_capacity_factor(1.0 * shape.experts() / shape.experts_per_token());
    config.Warn("sparse_matmul",
                "with sparse_matmul=false and no capacity_factor every expert computes every "
                "token: the prediction assumes a capacity that holds them all");
  }
}

void ImportContext(MaxTextConfig& config, proto::Train& train) {
  if (Canonical(config.Text("context_parallel_strategy")) == "ulysses")
    return train.set_context_strategy(proto::Train::CONTEXT_STRATEGY_ULYSSES);
  constexpr char kBalance[] = "context_parallel_load_balance";
  if (!config.Has(kBalance) || config.Flag(kBalance)) return;
  config.Warn(kBalance, absl::StrCat(kBalance,
                                     " \"false\" is not modelled: the prediction assumes that the "
                                     "context axis shares attention evenly"));
}

// `layers` are as MaxText counts them.
void ImportPipeline(MaxTextConfig& config, int layers, int stages, proto::Train& train) {
  const double layers_per_round = 1.0 * stages * config.Integer("num_layers_per_pipeline_stage");
  const int given = config.Integer("num_pipeline_repeats");
  const int repeats =
      given == -1 && layers_per_round > 0 ? static_cast<int>(layers / layers_per_round) : given;
  if (repeats < 1 || repeats * layers_per_round != layers) {
    config.Refuse(
        given == -1 ? "num_layers_per_pipeline_stage" : "num_pipeline_repeats",
        absl::StrCat(Count(layers, "layer"), " do not fill ", stages, " pipeline stages evenly"),
        "make stages x num_layers_per_pipeline_stage x num_pipeline_repeats equal the layers");
  }
  train.set_pipeline_repeats(repeats);
  const int microbatches = config.Integer("num_pipeline_microbatches");
  const bool delayed = config.Flag("pipeline_delay_activation_forwarding");
  train.set_microbatches(microbatches != -1 ? microbatches : delayed ? 2 * stages : stages);
}

}  // namespace

proto::Train ImportStep(MaxTextConfig& config, const proto::Mesh& mesh) {
  const Family& family = *FamilyOf(config);
  const proto::Dimensions shape = ImportShape(family, config);
  proto::Train train;
  SetModel(shape, config, train);
  CheckRules(mesh, shape.has_experts(), config);
  ImportMappedKeys(config, train);
  ImportBatch(config, train);
  ImportLora(family, shape, config, train);
  ImportState(config, train);
  if (const int stages = AxisSize(mesh, "stage"); stages > 1) {
    const int layers = shape.layers() - shape.dense_layers();
    if (ScannedCycle(family, config) > 1) {
      config.Warn(ParallelismKey("ici", "stage"),
                  "in a pipeline MaxText builds a whole cycle of this model's layers for each one: "
                  "the prediction assumes that it builds each once");
    }
    ImportPipeline(config, family.Has(kPairedLayers) ? layers / 2 : layers, stages, train);
  }
  if (AxisSize(mesh, "context") > 1) ImportContext(config, train);
  ImportRouting(shape, config, train);
  ImportRemat(config, train);
  ImportPrecision(config, train);
  return train;
}

}  // namespace slicesim
