#include "sim/maxtext/lora_flags.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "sim/maxtext/module_paths.h"
#include "sim/model/dimensions.h"
#include "sim/workload/train/lora.h"

namespace slicesim {
namespace {

// The last part of the path of each module that has an adapter.
std::optional<std::set<std::string>> AdaptedModules(const MaxTextStep& step) {
  const absl::StatusOr<Model> model = ModelOf(step.shape);
  const absl::StatusOr<Lora> lora = ResolveLora(step.train.lora());
  if (!model.ok() || !lora.ok()) return std::nullopt;
  std::set<std::string> adapted;
  std::set<std::string> frozen = {""};
  for (const LayerSpec& layer : model->specs) {
    for (const auto& [matrix, module] : ProjectionsOf(*step.family, layer, step.train))
      (lora->RankOn(matrix) > 0 ? adapted : frozen).insert(module.substr(module.rfind('/') + 1));
  }
  const auto is_frozen = [&](const std::string& name) { return frozen.contains(name); };
  if (adapted.empty() || std::ranges::any_of(adapted, is_frozen)) return std::nullopt;
  // It makes the decays and step sizes, which count as a part of the gate here.
  if (adapted.contains("in_proj_qkvz")) adapted.insert("in_proj_ba");
  return adapted;
}

}  // namespace

bool AddLoraFlags(const MaxTextStep& step, KeyValues& flags) {
  if (!step.train.has_lora()) return true;
  const std::optional<std::set<std::string>> modules = AdaptedModules(step);
  if (!modules) return false;
  flags.emplace_back("lora.enable_lora", "true");
  flags.emplace_back("lora.lora_rank", absl::StrCat(step.train.lora().rank()));
  // MaxText's own choice is the seven plain projections, and GPT-3's fused ones. Its pattern for
  // Gemma 4 misses the scanned layers.
  const std::vector<std::string> plain = LoraTargetNames();
  const bool chooses_plain = !step.family->Is("gpt3") && !step.family->Is("gemma4");
  if (chooses_plain && std::ranges::is_permutation(*modules, plain)) return true;
  flags.emplace_back("lora.lora_module_path",
                     absl::StrCat("decoder/.*/(", absl::StrJoin(*modules, "|"), ")"));
  return true;
}

}  // namespace slicesim
