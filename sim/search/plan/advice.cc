#include "sim/search/plan/advice.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/workload/workload.h"
#include "topology/machine.h"

namespace slicesim {
namespace {

// Null unless its hosts dispatch steps more slowly than its chips run them.
const proto::Finding* HostBoundFinding(const proto::TrainingPlan& plan) {
  const auto& findings = plan.result().findings();
  const auto found = std::ranges::find(findings, kHostBound, &proto::Finding::code);
  return found == findings.end() ? nullptr : &*found;
}

const char* HowToUseMoreChips(ChipLimit limit) {
  switch (limit) {
    case ChipLimit::kBatch:
      return " More chips would be quicker only with a larger --global-batch to share among them.";
    case ChipLimit::kMaxSlices:
      return " More chips may be quicker: raise --max-slices.";
    case ChipLimit::kTypeAndMaxSlices:
      return " More chips may be quicker: give a larger --machine, or raise --max-slices.";
  }
  return "";
}

// Empty if the step has 8 bits already, or the chip multiplies them no faster.
std::string EightBitAdvice(const proto::Scenario& spec) {
  if (spec.workload().train().precision() != proto::Train::PRECISION_BF16) return "";
  const Machine machine = BuildMachine(spec.slice(), spec.hardware()).value();
  const Hardware& chip = machine.hardware();
  if (std::max(chip.int8_flops, chip.fp8_flops) <= chip.bf16_flops) return "";
  return absl::StrCat(
      " These chips multiply faster in 8 bits, if your training can bear it: ",
      "--set workload.train.precision=", chip.fp8_flops >= chip.int8_flops ? "fp8." : "int8.");
}

std::string PriceAdvice(const proto::Scenario& spec) {
  return spec.hardware().has_usd_per_chip_hour()
             ? ""
             : " Reserved chips cost less than on demand: give your price with --price.";
}

}  // namespace

std::string AdviceAfterMiss(const proto::TrainingPlan& nearest, const Rental& rental,
                            std::span<const proto::TrainingPlan> plans,
                            const PlanRequest& request) {
  const auto is_late = [&](const proto::TrainingPlan& plan) {
    return request.limits.within && Seconds(plan.seconds()) > *request.limits.within;
  };
  const bool only_dearer_are_in_time = is_late(nearest) && !std::ranges::all_of(plans, is_late);
  const bool waits_for_hosts = HostBoundFinding(nearest) != nullptr;
  std::string advice;
  if (only_dearer_are_in_time) {
    advice += " The plans that meet the deadline cost more than the budget.";
  } else if (is_late(nearest) && !waits_for_hosts) {
    advice += HowToUseMoreChips(rental.limit);
  }
  if (only_dearer_are_in_time || (request.limits.budget && nearest.usd() > *request.limits.budget))
    advice += PriceAdvice(rental.shapes[0]);
  if (!waits_for_hosts) advice += EightBitAdvice(rental.shapes[0]);
  return advice;
}

std::string DrawbacksOf(const proto::TrainingPlan& plan) {
  const proto::Finding* host_bound = HostBoundFinding(plan);
  return absl::StrCat(
      host_bound == nullptr ? "" : " Its hosts set the pace. " + host_bound->message(),
      plan.why_no_launch().empty() ? "" : " ", plan.why_no_launch());
}

}  // namespace slicesim
