#include "sim/maxtext/scanning.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {

int CycleOf(const Family& family, const proto::Dimensions& shape) {
  if (!family.Has(kScannedInCycles)) return 1;
  if (family.Has(kDeltaNet)) return PeriodOf(family, shape);  // One key gives both.
  const int64_t round = std::lcm<int64_t, int64_t>(std::max(1, shape.attention_pattern_size()),
                                                   std::max(1, shape.expert_period()));
  return static_cast<int>(std::clamp<int64_t>(shape.layers(), 1, round));
}

bool CanBeScanned(const Family& family, const proto::Dimensions& shape) {
  return !family.Has(kSharedKv) && shape.layers() % CycleOf(family, shape) == 0;
}

int ScannedCycle(const Family& family, MaxTextConfig& config) {
  if (family.Has(kSharedKv) || !config.Flag("scan_layers")) return 0;
  return family.Has(kScannedInCycles) ? std::max(1, config.Integer(kCycleKey)) : 1;
}

void KeepScannedLayers(const Family& family, MaxTextConfig& config, proto::Dimensions& shape) {
  constexpr char kLayersKey[] = "base_num_decoder_layers";
  const int cycle = ScannedCycle(family, config);
  if (cycle == 0) return;
  const std::string scans =
      absl::StrCat("with scan_layers=true MaxText builds whole cycles of ", Count(cycle, "layer"));
  if (shape.layers() < cycle) {
    return config.Refuse(kLayersKey, absl::StrCat(scans, ", so none of these ", shape.layers()),
                         "add scan_layers=false");
  }
  if (const int built = shape.layers() / cycle * cycle; built < shape.layers()) {
    config.Warn(kLayersKey, absl::StrCat(scans, ", so ", built, " of these ", shape.layers(),
                                         ", as does the prediction; scan_layers=false builds all"));
    shape.set_layers(built);
    shape = PlainShape(std::move(shape));
  }
  if (cycle % CycleOf(family, shape) == 0) return;
  config.Warn(kCycleKey, absl::StrCat(scans,
                                      ", which cut the model's pattern short: the prediction "
                                      "assumes ",
                                      kCycleKey, "=", CycleOf(family, shape)));
}

}  // namespace slicesim
