#include "sim/maxtext/model_flags.h"

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sim/maxtext/model_files.h"
#include "sim/maxtext/scanning.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

bool IsDoubleWide(const proto::Dimensions& shape) {
  return shape.kv_shared_mlp_hidden() == 2LL * shape.mlp_hidden();
}

// Whether the shape comes back whole from the keys that the family reads.
bool Builds(const Family& family, const proto::Dimensions& shape) {
  if (shape.has_experts() ? !family.Has(kHasExperts) : family.Has(kOnlyExperts)) return false;
  if (family.Has(kLatentHeads) != shape.has_kv_lora_rank()) return false;
  if (family.Has(kPairedLayers) && shape.layers() % 2 != 0) return false;
  if (shape.has_experts() && !shape.gated_mlp()) return false;
  proto::Dimensions built;
  for (const MappedKey& key : ShapeKeys()) {
    if (family.Has(key.needs)) SetField(key, FieldOf(shape, key), built);
  }
  built.set_gated_mlp(shape.gated_mlp());
  if (family.Has(kDenseWidthIsShared) && shape.has_shared_expert_mlp_hidden())
    built.set_shared_expert_mlp_hidden(shape.shared_expert_mlp_hidden());
  if (IsDoubleWide(shape)) built.set_kv_shared_mlp_hidden(shape.kv_shared_mlp_hidden());
  ImposeFamily(family, PeriodOf(family, shape), built);
  return SameShape(PlainShape(std::move(built)), shape);
}

const Family* FamilyOfModel(absl::string_view name) {
  const std::optional<ModelFile> file = FindModelFile(name);
  return file ? FindFamily(file->block, name) : nullptr;
}

// The keys of `shape` that have other values in `start`.
KeyValues ChangedKeys(const Family& family, const proto::Dimensions& start,
                      const proto::Dimensions& shape) {
  const KeyValues given = KeysOfShape(family, start);
  KeyValues keys = KeysOfShape(family, shape);
  std::erase_if(keys, [&](const auto& key) { return std::ranges::count(given, key) > 0; });
  return keys;
}

struct KnownModel {
  std::string name;
  const Family* family;
  proto::Dimensions shape;
};

// Those of MaxText's models that are presets under their own names.
const std::vector<KnownModel>& KnownModels() {
  static const std::vector<KnownModel> kModels = [] {
    std::vector<KnownModel> models;
    for (const std::string& name : ModelFileNames()) {
      if (FindModelFile(name)->preset != name || IsPresetAlias(name)) continue;
      models.push_back({name, FamilyOfModel(name), PlainShape(FindPreset(name).value())});
    }
    return models;
  }();
  return kModels;
}

// The model whose file only gives the shape, where another also changes the sharding.
std::string StartingModel(const Family& family, absl::string_view name) {
  if (FamilyOfModel(name) != &family) return family.model == nullptr ? "" : family.model;
  return FindModelFile(name)->preset;
}

}  // namespace

std::string NearestModel(const proto::Dimensions& shape) {
  // Enough for a padded vocabulary and fewer layers. Further off, a plain block says more.
  constexpr size_t kMostChanges = 2;
  std::string nearest;
  size_t fewest = std::numeric_limits<size_t>::max();
  const Family* plainest = FamilyFor(shape, "");
  if (plainest == nullptr) return nearest;
  for (const auto& [name, family, known] : KnownModels()) {
    const bool needs_model = family == plainest && family->model != nullptr;
    if (!needs_model && (known.hidden() != shape.hidden() || known.heads() != shape.heads()))
      continue;
    if (!Builds(*family, shape)) continue;
    const size_t changes = ChangedKeys(*family, known, shape).size();
    if (changes >= fewest || (changes > kMostChanges && !needs_model)) continue;
    nearest = name;
    fewest = changes;
  }
  return nearest;
}

const Family* FamilyFor(const proto::Dimensions& shape, absl::string_view name) {
  const Family* own = FamilyOfModel(name);
  if (own != nullptr && Builds(*own, shape)) return own;
  for (const Family& family : Families()) {
    if (Builds(family, shape)) return &family;
  }
  return nullptr;
}

KeyValues KeysOfShape(const Family& family, const proto::Dimensions& shape) {
  proto::Dimensions counted = shape;  // As MaxText counts it.
  if (family.Has(kPairedLayers)) counted.set_layers(shape.layers() / 2);
  if (shape.has_kv_lora_rank()) counted.set_kv_heads(shape.heads());
  if (family.Has(kDenseWidthIsShared) && shape.has_shared_expert_mlp_hidden())
    counted.set_mlp_hidden(shape.shared_expert_mlp_hidden());
  KeyValues keys = {{"decoder_block", family.block}};
  for (const MappedKey& key : ShapeKeys()) {
    if (family.Has(key.needs)) keys.emplace_back(key.key, ValueOf(counted, key));
  }
  keys.emplace_back("mlp_activations", shape.gated_mlp() ? "[silu,linear]" : "[gelu]");
  if (family.Has(kLatentHeads)) keys.emplace_back("attention_type", "mla");
  if (family.Has(kSharedKv))
    keys.emplace_back("use_double_wide_mlp", IsDoubleWide(shape) ? "true" : "false");
  if (family.period_key != nullptr)
    keys.emplace_back(family.period_key, absl::StrCat(PeriodOf(family, shape)));
  if (family.Has(kScannedInCycles) && !family.Has(kDeltaNet))
    keys.emplace_back(kCycleKey, absl::StrCat(CycleOf(family, shape)));
  return keys;
}

KeyValues ModelFlags(const Family& family, const proto::Dimensions& shape, absl::string_view name) {
  const std::string model = StartingModel(family, name);
  const absl::StatusOr<proto::Dimensions> preset =
      model.empty() ? absl::NotFoundError("") : FindPreset(FindModelFile(model)->preset);
  if (!preset.ok()) {
    KeyValues keys = KeysOfShape(family, shape);
    std::erase_if(keys, [](const auto& key) {
      return key.second == "0" || key.second == "false" || key.second == "[silu,linear]";
    });
    return keys;
  }
  KeyValues flags = {{"model_name", model}};
  const proto::Dimensions start = PlainShape(*preset);
  if (SameShape(start, shape)) return flags;
  for (auto& key : ChangedKeys(family, start, shape)) flags.push_back(std::move(key));
  flags.emplace_back("override_model_config", "true");
  return flags;
}

}  // namespace slicesim
