#include "sim/model/resolve_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/model/dimensions.h"
#include "sim/model/presets.h"

namespace slicesim {
namespace {

// GPT-3's family: 12 L E^2 parameters, with E about 128 L (Brown et al., arXiv 2005.14165, table
// 2.1). The feed-forward width takes up the rounding.
absl::StatusOr<Model> TypicalShape(double parameters, double layer_multiple) {
  constexpr double kHead = 128;
  constexpr double kFewest = 1e6;
  constexpr double kMost = 1e15;
  if (parameters < kFewest || parameters > kMost) {
    return BadKey(
        "workload.train.parameters",
        absl::StrCat("a model of ", Count(parameters, "parameter"), " has no typical shape"),
        "give a count from 1e6 to 1e15, such as 7e9, or give dimensions");
  }
  const double depth = std::cbrt(parameters / (12 * kHead * kHead));
  const double layers = std::max(1.0, std::round(depth / layer_multiple)) * layer_multiple;
  if (layers > kMaxLayerRuns) {
    return BadKey("workload.train.pipeline_repeats",
                  absl::StrCat("the pipeline is past the limit of ", Count(kMaxLayerRuns, "layer")),
                  "use fewer pipeline_repeats");
  }
  const double heads = std::sqrt(parameters / (12 * layers)) / kHead;
  const double hidden = (heads < 1 ? heads : std::round(heads)) * kHead;
  const LayerSpec layer{
      .hidden = hidden,
      .attention = {.heads = hidden / kHead,
                    .kv_heads = hidden / kHead,
                    .key_dim = kHead,
                    .value_dim = kHead},
      .feed_forward = {.width = (parameters / layers - 4 * hidden * hidden) / (2 * hidden),
                       .gated = false}};
  return Model{.assumed_shape = true,
               .hidden = hidden,
               .specs = {layer},
               .layers = std::vector<int>(static_cast<size_t>(layers))};
}

}  // namespace

absl::StatusOr<proto::Dimensions> ResolveDimensions(const proto::Train& spec) {
  absl::StatusOr<proto::Dimensions> given =
      spec.model().empty() ? proto::Dimensions() : FindPreset(spec.model());
  if (!given.ok()) return Blame("workload.train.model", given.status());
  return Overridden(*std::move(given), spec.dimensions());
}

absl::StatusOr<Model> ResolveModel(const proto::Train& spec, double layer_multiple) {
  const bool shaped = !spec.model().empty() || spec.has_dimensions();
  if (shaped == spec.has_parameters()) {
    return BadKey("workload.train.parameters",
                  shaped ? "parameters is given beside a model or its dimensions"
                         : "the training step has no model",
                  "give model (such as llama2-7b) or dimensions, or else parameters");
  }
  if (!shaped) return TypicalShape(spec.parameters(), layer_multiple);

  ASSIGN_OR_RETURN(const proto::Dimensions given, ResolveDimensions(spec));
  ASSIGN_OR_RETURN(Model model, ModelOf(given));
  if (!spec.has_dimensions()) model.name = spec.model();
  return model;
}

}  // namespace slicesim
