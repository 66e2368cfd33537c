#include "sim/maxtext/lora_import.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/path_pattern.h"
#include "base/spelling.h"
#include "sim/maxtext/module_paths.h"
#include "sim/maxtext/scanning.h"
#include "sim/model/dimensions.h"
#include "sim/workload/train/lora.h"

namespace slicesim {
namespace {

constexpr char kModulesKey[] = "lora.lora_module_path";

// The parameters of one target's adapters, at a rank of 1.
struct TargetShare {
  double matched = 0;
  double all = 0;
  bool routed = false;  // Whether `all` includes routed experts.
};

struct ModuleMatches {
  std::map<std::string, TargetShare> targets;
  std::string fused;    // A matched module that holds several projections.
  std::string example;  // The path of any projection.
};

// As Qwix does for MaxText, this matches the whole path of each module.
ModuleMatches MatchModules(const Family& family, const Model& model, int cycle,
                           const proto::Train& train, PathPattern& pattern) {
  ModuleMatches matches;
  for (int layer = 0; layer < model.depth(); ++layer) {
    const std::string parent = LayerPath(family, model, layer, cycle) + "/";
    std::string previous;
    for (const auto& [matrix, module] :
         ProjectionsOf(family, model.specs[model.layers[layer]], train)) {
      TargetShare& share = matches.targets[LoraTargetOf(matrix.role)];
      share.all += AdapterWeights(matrix, 1);
      share.routed = share.routed || matrix.routed;
      if (module.empty()) continue;
      if (matches.example.empty()) matches.example = parent + module;
      if (!pattern.Matches(parent + module)) continue;
      share.matched += AdapterWeights(matrix, 1);
      if (module == previous) matches.fused = module;
      previous = module;
    }
  }
  return matches;
}

// A target is adapted everywhere or nowhere. So these are the ones that are mostly matched, or
// failing that, matched at all; but a few dense blocks cannot stand for all the routed experts.
std::vector<std::string> NearestTargets(const ModuleMatches& matches) {
  const auto those = [&](auto qualifies) {
    std::vector<std::string> names = LoraTargetNames();
    std::erase_if(names, [&](const std::string& name) {
      const auto found = matches.targets.find(name);
      return found == matches.targets.end() || !qualifies(found->second);
    });
    return names;
  };
  std::vector<std::string> mostly =
      those([](const TargetShare& share) { return share.matched > share.all / 2; });
  if (!mostly.empty()) return mostly;
  return those([](const TargetShare& share) { return share.matched > 0 && !share.routed; });
}

const char* WhyNoTargets(const ModuleMatches& matches) {
  const bool matched = std::ranges::any_of(
      matches.targets, [](const auto& target) { return target.second.matched > 0; });
  return matched
             ? "matches only the dense feed-forward blocks of a model with experts, which is not "
               "modelled"
             : "matches no projection";
}

void WarnOfDifferences(const ModuleMatches& matches, const std::vector<std::string>& targets,
                       int rank, MaxTextConfig& config) {
  double matched = 0;
  double assumed = 0;
  bool in_part = false;
  for (const auto& [name, share] : matches.targets) {
    matched += rank * share.matched;
    if (std::ranges::count(targets, name) > 0) assumed += rank * share.all;
    in_part = in_part || (share.matched > 0 && share.matched < share.all);
  }
  if (in_part) {
    config.Warn(
        kModulesKey,
        absl::StrCat("lora_module_path matches only some layers or experts, with ",
                     Count(matched, "parameter"), " in adapters: the prediction assumes every ",
                     absl::StrJoin(targets, ", "), ", with ", FormatNumber(assumed)));
  }
  if (matches.fused.empty()) return;
  config.Warn(kModulesKey, absl::StrCat("MaxText gives ", matches.fused,
                                        " one adapter: the prediction assumes one for each "
                                        "projection in it"));
}

std::vector<std::string> MatchedTargets(const Family& family, const proto::Dimensions& shape,
                                        const proto::Train& train, MaxTextConfig& config) {
  const absl::StatusOr<Model> model = ModelOf(shape);
  if (!model.ok()) return {};  // Building the scenario says why.
  const std::string path = config.Text(kModulesKey);
  PathPattern pattern(path);
  const ModuleMatches matches =
      MatchModules(family, *model, ScannedCycle(family, config), train, pattern);
  std::vector<std::string> targets = NearestTargets(matches);
  if (!model->tied_embeddings && pattern.Matches("decoder/logits_dense")) {
    config.Warn(kModulesKey,
                "lora_module_path matches the logits too: the prediction assumes adapters only on "
                "the layers' projections");
  }
  const absl::Status status = pattern.status();
  if (!status.ok() || targets.empty()) {
    config.Refuse(kModulesKey,
                  absl::StrCat("lora_module_path ", Quoted(path), " ",
                               status.ok() ? WhyNoTargets(matches) : status.message()),
                  absl::StrCat("give a plain pattern for whole paths such as ", matches.example,
                               ", or remove it"));
  }
  WarnOfDifferences(matches, targets, train.lora().rank(), config);
  return targets;
}

// MaxText's own choice (post_train/lora_module_path.yml) reaches no routed experts. For some
// families it names modules that their layers do not have.
std::vector<std::string> StandardTargets(const Family& family, const proto::Dimensions& shape,
                                         MaxTextConfig& config) {
  std::vector<std::string> targets = LoraTargetNames();
  if (shape.has_experts()) targets = {"query", "key", "value", "out"};
  if (family.Is("gemma4") || family.Has(kLeadingDenseLayers) || family.Has(kDeltaNet)) {
    config.Warn("lora.enable_lora",
                absl::StrCat("MaxText's default lora_module_path may miss most layers of this "
                             "model: the prediction assumes every ",
                             absl::StrJoin(targets, ", ")));
  }
  return targets;
}

}  // namespace

void ImportLora(const Family& family, const proto::Dimensions& shape, MaxTextConfig& config,
                proto::Train& train) {
  if (!config.Flag("lora.enable_lora")) return;
  const int rank = config.Integer("lora.lora_rank");
  if (rank < 1) {
    return config.Refuse("lora.enable_lora", "LoRA is enabled, but lora.lora_rank is not above 0",
                         "add one, such as lora.lora_rank=16");
  }
  train.mutable_lora()->set_rank(rank);
  const std::vector<std::string> targets = config.Text(kModulesKey).empty()
                                               ? StandardTargets(family, shape, config)
                                               : MatchedTargets(family, shape, train, config);
  if (targets != LoraTargetNames())
    train.mutable_lora()->mutable_targets()->Add(targets.begin(), targets.end());
  if (config.Text("weight_dtype") == "float32") {
    config.Warn(
        "lora.enable_lora",
        "frozen weights in float32 are not modelled: the prediction assumes weight_dtype=bfloat16");
  }
}

}  // namespace slicesim
