#include "sim/maxtext/model_import.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/spelling.h"
#include "sim/maxtext/key_table.h"
#include "sim/maxtext/model_files.h"
#include "sim/maxtext/scanning.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

int DoublingsOf(MaxTextConfig& config) {
  const auto scale = static_cast<unsigned>(std::max(0, config.Integer("global_parameter_scale")));
  if (std::has_single_bit(scale)) return std::countr_zero(scale);
  config.Refuse("global_parameter_scale", "global_parameter_scale is not a power of two",
                "use 1, 2, 4, 8, ...");
  return 0;
}

int ScaledSize(const MappedKey& key, int doublings, MaxTextConfig& config) {
  // Half of the range, so that pairs of layers and double widths fit too.
  constexpr int kLargestSize = std::numeric_limits<int>::max() / 2;
  const bool optional = key.standard[0] == '0' || key.standard[0] == '-';
  if (optional && config.Text(key.key).empty()) return 0;
  const int value = config.Integer(key.key);
  if (optional && value <= 0) return 0;
  const int times =
      key.scaling == Scaling::kNone ? 0 : (doublings + 2 - static_cast<int>(key.scaling)) / 3;
  if (value > 0 && value <= kLargestSize >> times) return value << times;
  config.Refuse(key.key, absl::StrCat(key.key, " ", value, " is out of range"),
                "make it more than 0, and less than 2^30 once scaled");
  return 1;
}

void WarnOfIdleKeys(const Family& family, MaxTextConfig& config) {
  const auto warn = [&](const std::string& key) {
    config.Warn(key, absl::StrCat(key, " ", Quoted(config.Text(key)),
                                  " has no effect, in MaxText or here, on the decoder_block ",
                                  family.block));
  };
  const std::string attention = config.Text("attention_type");
  if (attention != "global" && (attention != "mla" || !family.Has(kLatentHeads)))
    warn("attention_type");
  if (!family.Has(kHasExperts) && config.Integer("num_experts") > 1) warn("num_experts");
}

}  // namespace

const Family* FamilyOf(MaxTextConfig& config) {
  return FindFamily(Canonical(config.Text("decoder_block")), config.Text("model_name"));
}

proto::Dimensions ImportShape(const Family& family, MaxTextConfig& config) {
  WarnOfIdleKeys(family, config);
  const int doublings = DoublingsOf(config);
  proto::Dimensions shape;
  for (const MappedKey& key : ShapeKeys()) {
    if (!family.Has(key.needs)) continue;
    if (key.needs == kLatentHeads && config.Text("attention_type") != "mla") continue;
    SetField(key,
             IsBoolean(key) ? static_cast<int>(config.Flag(key.key))
                            : ScaledSize(key, doublings, config),
             shape);
  }
  const size_t activations = config.List("mlp_activations").size();
  if (activations != 1 && activations != 2) {
    config.Refuse("mlp_activations", "only one or two mlp_activations are modelled",
                  "list one, or two for a gated block");
  }
  shape.set_gated_mlp(activations == 2);
  if (family.Has(kPairedLayers)) shape.set_layers(2 * shape.layers());
  if (family.Has(kDenseWidthIsShared)) shape.set_shared_expert_mlp_hidden(shape.mlp_hidden());
  if (family.Has(kSharedKv) && config.Flag("use_double_wide_mlp"))
    shape.set_kv_shared_mlp_hidden(2 * shape.mlp_hidden());
  ImposeFamily(family,
               family.period_key == nullptr ? family.period : config.Integer(family.period_key),
               shape);
  shape = PlainShape(std::move(shape));
  KeepScannedLayers(family, config, shape);
  return shape;
}

void SetModel(const proto::Dimensions& shape, MaxTextConfig& config, proto::Train& train) {
  std::string name = config.Text("model_name");
  if (const std::optional<ModelFile> file = FindModelFile(name)) name = file->preset;
  const absl::StatusOr<proto::Dimensions> preset = FindPreset(name);
  if (preset.ok() && SameShape(PlainShape(*preset), shape)) return train.set_model(name);
  *train.mutable_dimensions() = shape;
}

}  // namespace slicesim
