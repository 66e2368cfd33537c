#include "sim/search/plan/write_up.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/json.h"
#include "base/yaml/proto_writer.h"
#include "sim/run/trust/shipped.h"
#include "sim/run/trust/uncertainty.h"
#include "sim/search/plan/no_launch.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

std::string MachineInWords(const proto::Slice& slice, const proto::System& system) {
  return absl::StrCat(system.slices() > 1 ? absl::StrCat(system.slices(), " x ") : "",
                      slice.topology().empty() ? system.accelerator_type()
                                               : system.generation() + "-" + system.topology(),
                      system.twisted() ? " twisted" : "");
}

std::string LayoutInWords(const proto::PlacedMesh& mesh) {
  return absl::StrJoin(mesh.axes(), " ", [](std::string* out, const proto::PlacedMesh::Axis& axis) {
    absl::StrAppend(out, axis.name(), "=", axis.size(),
                    axis.dcn() == 1   ? ""
                    : axis.ici() == 1 ? " (DCN)"
                                      : absl::StrCat(" (", axis.dcn(), " over DCN)"));
  });
}

std::string SettingsInWords(const proto::Train& train) {
  std::vector<std::string> words;
  const auto say = [&](bool applies, std::string text) {
    if (applies) words.push_back(std::move(text));
  };
  say(train.remat() != "custom", "remat " + (train.remat().empty() ? "full" : train.remat()));
  say(!train.keep().empty(), "keep " + absl::StrJoin(train.keep(), ", "));
  say(!train.offload().empty(), "offload " + absl::StrJoin(train.offload(), ", "));
  say(train.accumulation_steps() > 1, Count(train.accumulation_steps(), "accumulation step"));
  say(train.has_microbatches(), absl::StrCat(train.microbatches(), " microbatches"));
  say(train.pipeline_repeats() > 1, Count(train.pipeline_repeats(), "pipeline repeat"));
  say(train.vocab_tiles() > 1, Count(train.vocab_tiles(), "vocabulary tile"));
  say(train.shard_optimizer_over_data(), "optimizer sharded over data");
  say(train.offload_optimizer(), "optimizer offloaded");
  say(train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES, "Ulysses");
  say(train.expert_dispatch() == proto::Train::EXPERT_DISPATCH_GATHER, "ring of experts");
  return absl::StrJoin(words, "; ");
}

bool IsEstimate(const std::string& generation, absl::string_view figure) {
  return std::ranges::any_of(
      FindGeneration(generation).value()->sources(), [&](const proto::Generation::Source& source) {
        return source.figure() == figure && absl::StartsWith(source.source(), "estimate");
      });
}

std::vector<Novelty> NoveltiesIn(const ValidationGroup& group, const proto::Scenario& spec,
                                 const proto::Result& result) {
  const proto::Support* support = ShippedSupport(group.name);
  if (support == nullptr || !result.has_interval()) return {};
  return UncertaintyFrom(*support, result.system().generation(), TraitsOf(group, spec, result))
      .novelties;
}

// How it is unlike the measured steps; how its exposed traffic is unlike the measured collectives,
// where that sets its interval; and the estimated rate that offloading would rest on.
std::string UnmeasuredIn(const proto::Scenario& spec, const proto::Result& result) {
  std::vector<std::string> words;
  for (const Novelty& novelty : NoveltiesIn(GroupOf(spec, result), spec, result))
    words.push_back(novelty.words);
  for (const TimeShare& traffic : TimeSharesOf(spec, result)) {
    if (!absl::StrContains(result.interval().basis(), traffic.group->members)) continue;
    for (const Novelty& novelty : NoveltiesIn(*traffic.group, spec, result))
      words.push_back(absl::StrCat("in ", traffic.group->members, ", ", novelty.words));
  }
  const std::string& generation = result.system().generation();
  if (std::ranges::count(result.ops(), "offload", &proto::OpResult::op) > 0 &&
      !spec.hardware().chip().has_pcie_bandwidth() &&
      IsEstimate(generation, "hardware.chip.pcie_bandwidth"))
    words.emplace_back("offloading at a PCIe rate that is an estimate");
  return absl::StrJoin(words, "; ");
}

// Its scalars are numbers, booleans and names, which need no schema to tell apart.
std::string TreeAsJson(const YamlNode& node) {
  if (node.kind == YamlNode::Kind::kScalar) {
    double number = 0;
    const bool plain = node.text == "true" || node.text == "false" ||
                       (absl::SimpleAtod(node.text, &number) && std::isfinite(number));
    return plain ? node.text : JsonString(node.text);
  }
  const bool is_list = node.kind == YamlNode::Kind::kList;
  const auto append = [&](std::string* out, const YamlNode& child) {
    absl::StrAppend(out, is_list ? "" : JsonString(child.key) + ": ", TreeAsJson(child));
  };
  return absl::StrCat(is_list ? "[" : "{", absl::StrJoin(node.children, ", ", append),
                      is_list ? "]" : "}");
}

void AddInterval(const proto::Result& result, proto::TrainingPlan& plan) {
  if (!result.has_interval()) return;
  const double low = result.interval().low_seconds() / result.total_seconds();
  const double high = result.interval().high_seconds() / result.total_seconds();
  plan.set_low_seconds(low * plan.seconds());
  plan.set_high_seconds(high * plan.seconds());
  plan.set_low_usd(low * plan.usd());
  plan.set_high_usd(high * plan.usd());
}

std::string LaunchLineOf(const proto::Result& result) {
  if (result.maxtext_flags().empty()) return "";
  return absl::StrCat("python3 -m maxtext.trainers.pre_train.train ",
                      absl::StrJoin(result.maxtext_flags(), " "),
                      " steps=", static_cast<int64_t>(result.job().steps()),
                      " checkpoint_period=", static_cast<int64_t>(result.job().checkpoint_every()));
}

}  // namespace

proto::TrainingPlan WriteUp(const proto::Scenario& spec, proto::Result result) {
  proto::TrainingPlan plan;
  const YamlNode tree = ToYamlTree(spec);
  plan.set_scenario(TreeAsJson(tree));
  plan.set_scenario_yaml(ToBlockYaml(tree));
  plan.set_seconds(result.job().expected_seconds());
  plan.set_usd(result.job().usd());
  AddInterval(result, plan);
  *plan.mutable_maxtext_flags() = result.maxtext_flags();
  plan.set_launch(LaunchLineOf(result));
  if (plan.launch().empty()) plan.set_why_no_launch(WhyNoLaunch(spec));
  plan.set_machine(MachineInWords(spec.slice(), result.system()));
  plan.set_layout(LayoutInWords(result.mesh()));
  plan.set_settings(SettingsInWords(spec.workload().train()));
  plan.set_unmeasured(UnmeasuredIn(spec, result));
  *plan.mutable_result() = std::move(result);
  return plan;
}

}  // namespace slicesim
