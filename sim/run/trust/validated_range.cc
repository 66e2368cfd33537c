#include "sim/run/trust/validated_range.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/workload/train/parallelism.h"
#include "topology/calibration.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// A constant that governs less of a run's time cannot move it by much.
constexpr double kFairPart = 0.1;
// How many times larger than the largest measured machine is too large.
constexpr int kFarLarger = 4;

// By constant: the seconds of the legs and ops whose time it governs.
using Stakes = std::map<std::string, double>;

std::vector<const char*> ConstantsBehind(const proto::OpResult::Leg& leg, int slices) {
  if (leg.network() == "pcie") return {};
  const bool waits = leg.bottleneck() == "latency";
  if (leg.network() == "ici") {
    if (waits) return {"launch_overhead"};
    if (leg.op() == "all_to_all") return {"link_efficiency", "routed_efficiency"};
    return {"link_efficiency"};
  }
  if (waits) return {"dcn_launch_overhead"};
  std::vector<const char*> constants = {"dcn_efficiency"};
  if (leg.op() == "all_reduce" || leg.op() == "reduce_scatter")
    constants.push_back("dcn_reduce_efficiency");
  if (slices > 2 && leg.op() != "permute") constants.push_back("dcn_doubling_efficiency");
  return constants;
}

bool TimesItsMatmuls(const proto::Scenario& spec, const proto::Result& result) {
  return result.flops_per_device() > 0 && !spec.workload().train().has_compute_efficiency();
}

Stakes StakesOf(const proto::Scenario& spec, const proto::Result& result) {
  Stakes stakes;
  for (const proto::OpResult& op : result.ops()) {
    for (const proto::OpResult::Leg& leg : op.legs()) {
      for (const char* constant : ConstantsBehind(leg, result.system().slices()))
        stakes[constant] += leg.seconds() * op.count();
    }
  }
  if (TimesItsMatmuls(spec, result))
    stakes["matmul_efficiency"] = result.breakdown().compute_seconds();
  return stakes;
}

// A sentence for each lender.
std::vector<std::string> Borrowings(const proto::Scenario& spec, const proto::Result& result) {
  const proto::Generation& generation = *FindGeneration(result.system().generation()).value();
  std::map<std::string, std::vector<std::string>> by_lender;
  for (const auto& [constant, seconds] : StakesOf(spec, result)) {
    if (seconds <= kFairPart * result.total_seconds()) continue;
    const std::string lender = FittedTo(constant, generation, spec.hardware());
    if (lender != generation.name()) by_lender[lender].push_back(constant);
  }
  std::vector<std::string> sentences;
  sentences.reserve(by_lender.size());
  for (const auto& [lender, constants] : by_lender) {
    sentences.push_back(absl::StrCat(
        "No ", generation.name(), " measurement determines ", absl::StrJoin(constants, " or "),
        lender.empty() ? ", so this run uses an estimate."
                       : absl::StrCat(", so this run borrows from ", lender, ".")));
  }
  return sentences;
}

std::vector<std::string> Excesses(const proto::Result& result, const proto::Coverage& measured) {
  const proto::System& system = result.system();
  const int chips = system.chips() / system.slices();
  std::vector<std::string> sentences;
  if (chips > kFarLarger * measured.most_chips_per_slice()) {
    sentences.push_back(absl::StrCat("The largest ", system.generation(),
                                     " slice that was measured has ",
                                     Count(measured.most_chips_per_slice(), "chip"),
                                     ", and this one ", FormatNumber(chips), "."));
  }
  if (system.slices() > kFarLarger * measured.most_slices() &&
      std::ranges::any_of(result.ops(), &proto::OpResult::crosses_dcn)) {
    sentences.push_back(absl::StrCat("No ", system.generation(), " measurement has more than ",
                                     Count(measured.most_slices(), "slice"), ", and this run has ",
                                     FormatNumber(system.slices()), "."));
  }
  return sentences;
}

std::vector<std::string> UnmeasuredParallelism(const proto::Result& result) {
  std::vector<std::string> sentences;
  for (const proto::PlacedMesh::Axis& axis : result.mesh().axes()) {
    const bool unmeasured = axis.name() == kRoleNames[kStage] || axis.name() == kRoleNames[kExpert];
    if (result.has_train() && unmeasured && axis.size() > 1)
      sentences.push_back(
          absl::StrCat("No measured training step uses the ", axis.name(), " axis."));
  }
  return sentences;
}

}  // namespace

std::vector<Finding> FindUnvalidated(const proto::Scenario& spec, const proto::Result& result,
                                     const proto::AccuracyReport& measured) {
  std::vector<std::string> sentences = Borrowings(spec, result);
  for (const proto::Coverage& coverage : measured.coverage()) {
    if (coverage.generation() != result.system().generation()) continue;
    std::ranges::move(Excesses(result, coverage), std::back_inserter(sentences));
  }
  std::ranges::move(UnmeasuredParallelism(result), std::back_inserter(sentences));
  if (sentences.empty()) return {};
  sentences.emplace_back(
      "The error may be larger than stated; slicesim calibrate fits the model to your own "
      "timings.");
  return {{"outside_validated_range", absl::StrJoin(sentences, " ")}};
}

}  // namespace slicesim
