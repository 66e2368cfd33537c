#include "sim/maxtext/step_import.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/maxtext/model_import.h"

namespace slicesim {
namespace {

// MaxText's keys for `remat_policy: custom`, each with the tensor that stands for it here.
constexpr std::pair<const char*, const char*> kCustomRematKeys[] = {
    {"decoder_layer_input", "decoder_layer_input"},
    {"query_proj", "query_proj"},
    {"mla_q", "query_proj"},
    {"key_proj", "key_proj"},
    {"kv_proj", "key_proj"},
    {"mla_kv", "key_proj"},
    {"value_proj", "value_proj"},
    {"kv_proj", "value_proj"},
    {"mla_kv", "value_proj"},
    {"qkv_proj", "qkv_proj"},
    {"context", "context"},
    {"attention_out", "context"},
    {"out_proj", "out_proj"},
    {"mlpwi", "mlpwi"},
    {"mlpwi_0", "mlpwi_0"},
    {"moe_mlpwi_0", "mlpwi_0"},
    {"mlpwi_1", "mlpwi_1"},
    {"moe_mlpwi_1", "mlpwi_1"},
    {"mlpwo", "mlpwo"},
    {"moe_mlpwo", "mlpwo"}};

void ImportRemat(MaxTextConfig& config, proto::Train& train) {
  const std::string policy = config.Text("remat_policy");
  train.set_remat(policy.empty() ? "none" : policy);
  if (policy != "custom") return;
  std::map<std::string, std::string> places;
  for (const auto& [key, tensor] : kCustomRematKeys) {
    const std::string place = config.Text(key);
    if (place == "device" || place == "offload") {
      places.emplace(tensor, place);
    } else if (!place.empty() && place != "remat") {
      config.Refuse(key, absl::StrCat(key, " cannot be ", Quoted(place)),
                    SuggestFrom(place, {"device", "offload", "remat"}));
    }
  }
  for (const auto& [tensor, place] : places)
    (place == "device" ? *train.add_keep() : *train.add_offload()) = tensor;
}

void ImportPrecision(MaxTextConfig& config, proto::Train& train) {
  const std::string quantization = config.Text("quantization");
  if (quantization == "int8") {
    train.set_precision(proto::Train::PRECISION_INT8);
  } else if (quantization == "fp8" || quantization == "fp8_full") {
    train.set_precision(proto::Train::PRECISION_FP8);
  } else if (!quantization.empty()) {
    config.Refuse("quantization",
                  absl::StrCat("quantization ", Quoted(quantization), " is not modelled"),
                  "use int8, fp8_full or none");
  }
}

double BytesOfType(MaxTextConfig& config, const std::string& key) {
  const std::string type = config.Text(key);
  if (type == "bfloat16" || type == "float16") return 2;
  if (type != "float32")
    config.Refuse(key, absl::StrCat(key, " ", Quoted(type), " is not modelled"),
                  "use float32 or bfloat16");
  return 4;
}

// A gradient is no wider than its weight. Adam's two moments have the weight's type by default.
double StateBytesPerParameter(MaxTextConfig& config) {
  const double weight = BytesOfType(config, "weight_dtype");
  const double gradient = std::min(weight, BytesOfType(config, "grad_dtype"));
  const std::string optimizer = config.Text("opt_type");
  if (optimizer == "sgd") return weight + gradient;
  if (!optimizer.starts_with("adam"))
    config.Warn("opt_type",
                absl::StrCat("opt_type ", Quoted(optimizer), " is not modelled: Adam is assumed"));
  const double first_moment =
      config.Text("mu_dtype").empty() ? weight : BytesOfType(config, "mu_dtype");
  return weight + gradient + first_moment + weight;
}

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

proto::Train ImportStep(MaxTextConfig& config, int stages) {
  proto::Train train;
  const int layers = ImportModel(config, train);
  for (const char* key :
       {"max_target_length", "per_device_batch_size", "gradient_accumulation_steps"}) {
    if (config.Number(key) <= 0)
      config.Refuse(key, absl::StrCat(key, " is out of range"), "make it more than 0");
  }
  train.set_sequence_length(config.Integer("max_target_length"));
  train.set_per_device_batch(config.Number("per_device_batch_size"));
  if (const int steps = config.Integer("gradient_accumulation_steps"); steps > 1)
    train.set_accumulation_steps(steps);
  if (const double bytes = StateBytesPerParameter(config); bytes != 16)
    train.set_state_bytes_per_parameter(bytes);
  if (stages > 1) ImportPipeline(config, layers, stages, train);
  ImportRemat(config, train);
  ImportPrecision(config, train);
  return train;
}

}  // namespace slicesim
