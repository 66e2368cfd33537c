#include "sim/run/profile_figures.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/run/findings/findings.h"

namespace slicesim {
namespace {

using Shortfall = proto::ProfileResult::Shortfall;

// The model's own error on one op is about a quarter, so only a larger shortfall is a finding.
constexpr double kClearShortfall = 1.5;
constexpr double kLeastLostShare = 0.01;
constexpr size_t kMostShortfallFindings = 3;

double LostSeconds(const Shortfall& op) {
  return op.count() * (op.measured_seconds() - op.expected_seconds());
}

const char* LimitOf(const KernelCost& cost) {
  if (cost.launch > std::max(cost.arithmetic, cost.memory)) return "launch";
  return cost.arithmetic > cost.memory ? "arithmetic" : "hbm";
}

std::optional<Shortfall> ShortfallOf(const MeasuredOp& measured, const proto::OpResult& row,
                                     const CostModel& model) {
  Shortfall op;
  op.set_name(row.name());
  op.set_count(row.count());
  op.set_measured_seconds(measured.transfer.value_or(measured.time).value());
  if (measured.transfer) {
    op.set_expected_seconds(row.seconds());
    op.set_limit("links");
  } else if (measured.kernel) {
    const KernelCost cost = model.CostOf(*measured.kernel);
    op.set_expected_seconds(cost.total().value());
    op.set_limit(LimitOf(cost));
  }
  return op.expected_seconds() > 0 && op.measured_seconds() > 0 ? std::optional(op) : std::nullopt;
}

Finding ShortfallFinding(const Shortfall& op, const proto::Result& result) {
  const proto::OpResult& row = *std::ranges::find(result.ops(), op.name(), &proto::OpResult::name);
  const bool on_links = op.limit() == "links";
  return {
      "slow_op",
      absl::StrCat(op.name(), " takes ",
                   FormatNumber(RoundToDigits(op.measured_seconds() / op.expected_seconds(), 2)),
                   " times what ", on_links ? "these links allow" : "this chip should give",
                   ", which adds up to ", Format(Seconds(LostSeconds(op))), " a run. ",
                   row.source().empty() ? "" : absl::StrCat("It is ", row.source(), ". "),
                   on_links ? "Check the placement, and look for a slow link."
                            : "Check its layouts and padding, and what is fused into it.")};
}

bool ChangesLinks(const proto::Hardware& given) {
  return given.has_ici() || given.has_dcn() || given.chip().has_core_bandwidth();
}

// With faults or other figures, the simulated links are no longer those that were measured.
std::vector<Finding> FindShortfalls(const proto::Hardware& given, const Scenario& scenario,
                                    const proto::Result& result) {
  std::vector<Finding> findings;
  for (const Shortfall& op : result.profile().shortfalls()) {
    if (!scenario.faults.empty() || findings.size() == kMostShortfallFindings) break;
    if (op.limit() == "links" && ChangesLinks(given)) continue;
    if (op.measured_seconds() >= kClearShortfall * op.expected_seconds() &&
        LostSeconds(op) >= kLeastLostShare * result.profile().measured_seconds()) {
      findings.push_back(ShortfallFinding(op, result));
    }
  }
  return findings;
}

// A trace does not name its chip, so a wrong one shows only in its figures.
std::vector<Finding> FindImpossibleRate(const Scenario& scenario, const proto::Result& result) {
  const Hardware& hardware = scenario.machine.hardware();
  const FlopsPerSecond peak =
      std::max({hardware.bf16_flops, hardware.int8_flops, hardware.fp8_flops});
  for (OpId id = 0; id < result.ops_size(); ++id) {
    const auto& [time, kernel, transfer] = scenario.workload.profile->ops[id];
    if (!kernel || kernel->kind != KernelClass::kProduct || time == Seconds()) continue;
    if (kernel->flops / time <= peak * 1.1) continue;
    return {{"faster_than_peak",
             absl::StrCat(result.ops(id).name(), " ran at ", Format(kernel->flops / time),
                          ", but this device peaks at ", Format(peak),
                          ". Check that the profile was captured on ",
                          scenario.machine.generation().name(), ".")}};
  }
  return {};
}

}  // namespace

void ReportProfile(const proto::Hardware& given, const Scenario& scenario, proto::Result& result) {
  if (!scenario.workload.profile) return;
  const MeasuredRun& run = *scenario.workload.profile;
  const CostModel model(scenario.machine.hardware());
  std::vector<Shortfall> shortfalls;
  Flops flops;
  for (OpId id = 0; id < result.ops_size(); ++id) {
    const MeasuredOp& measured = run.ops[id];
    proto::OpResult& row = *result.mutable_ops(id);
    row.set_measured_seconds(measured.time.value());
    if (measured.kernel) flops += measured.kernel->flops * row.count();
    if (auto shortfall = ShortfallOf(measured, row, model)) shortfalls.push_back(*shortfall);
  }
  result.set_flops_per_device(flops.value());
  std::ranges::stable_sort(shortfalls, std::greater(), LostSeconds);
  *result.mutable_profile() = run.figures;
  result.mutable_profile()->mutable_shortfalls()->Add(shortfalls.begin(), shortfalls.end());
  AddFindings(FindImpossibleRate(scenario, result), *result.mutable_findings());
  AddFindings(FindShortfalls(given, scenario, result), *result.mutable_findings());
}

}  // namespace slicesim
