#include "sim/search/plan/front.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"

namespace slicesim {
namespace {

using proto::TrainingPlan;

constexpr double kLeastSaving = 0.01;
// What finishing sooner is worth, as a share of the cost, where no budget says.
constexpr double kPremiumForSpeed = 0.1;

double HighSeconds(const TrainingPlan& plan) {
  return std::max(plan.seconds(), plan.high_seconds());
}
double HighUsd(const TrainingPlan& plan) { return std::max(plan.usd(), plan.high_usd()); }

const char* NameOfLimits(const Limits& limits) {
  return !limits.budget  ? "the deadline"
         : limits.within ? "the deadline and the budget"
                         : "the budget";
}

std::string HowSafe(bool safe, const Limits& limits) {
  if (!limits.within && !limits.budget) return "";
  return safe ? absl::StrCat(" that meet ", NameOfLimits(limits),
                             " even at the upper end of their intervals")
              : absl::StrCat(" that are expected to meet ", NameOfLimits(limits),
                             " (none does at the upper end of its interval)");
}

}  // namespace

Seconds TimeToBeat(std::span<const TrainingPlan> plans, double usd_per_second,
                   const Limits& limits) {
  const double share_of_a_second = limits.ShareUsedBy(/*seconds=*/1, usd_per_second);
  Seconds least = Seconds::Infinite();
  for (const TrainingPlan& plan : plans) {
    least = std::min(least, Seconds(std::max(plan.seconds(), plan.usd() / usd_per_second)));
    if (share_of_a_second > 0 && limits.ShareUsedBy(plan.seconds(), plan.usd()) <= 1)
      least = std::min(least, Seconds(1 / share_of_a_second));
  }
  return least;
}

std::vector<TrainingPlan> FrontOf(std::vector<TrainingPlan> plans, const Limits& limits) {
  std::ranges::stable_sort(
      plans, {}, [](const TrainingPlan& plan) { return std::pair(plan.seconds(), plan.usd()); });
  std::vector<TrainingPlan> front;
  for (TrainingPlan& plan : plans) {
    if (limits.ShareUsedBy(plan.seconds(), plan.usd()) > 1) continue;
    if (front.empty() || plan.usd() * (1 + kLeastSaving) < front.back().usd())
      front.push_back(std::move(plan));
  }
  std::ranges::reverse(front);
  return front;
}

bool IsSafe(const TrainingPlan& plan, const Limits& limits) {
  return limits.ShareUsedBy(HighSeconds(plan), HighUsd(plan)) <= 1;
}

Recommendation Recommend(std::span<const TrainingPlan> front, const Limits& limits) {
  const bool any_safe =
      std::ranges::any_of(front, [&](const TrainingPlan& plan) { return IsSafe(plan, limits); });
  std::vector<const TrainingPlan*> eligible;
  for (const TrainingPlan& plan : front) {
    if (!any_safe || IsSafe(plan, limits)) eligible.push_back(&plan);
  }
  const std::string among = "Of all plans" + HowSafe(any_safe, limits);
  if (limits.budget && !limits.within && any_safe)
    return {eligible.back(), among + ", it is the fastest."};
  const auto high_usd = [](const TrainingPlan* plan) { return HighUsd(*plan); };
  const double most = high_usd(std::ranges::min(eligible, {}, high_usd)) * (1 + kPremiumForSpeed);
  std::erase_if(eligible, [&](const TrainingPlan* plan) { return high_usd(plan) > most; });
  return {eligible.back(), absl::StrCat(among, ", it is the fastest whose cost at worst is within ",
                                        FormatNumber(kPremiumForSpeed * 100), "% of the least.")};
}

Recommendation Nearest(std::span<const TrainingPlan> plans, const Limits& limits) {
  const TrainingPlan& nearest = *std::ranges::min_element(plans, {}, [&](const TrainingPlan& plan) {
    return limits.ShareUsedBy(plan.seconds(), plan.usd());
  });
  std::vector<std::string> misses;
  if (limits.within && Seconds(nearest.seconds()) > *limits.within) {
    misses.push_back(absl::StrCat("takes ", Format(Seconds(nearest.seconds())), " against ",
                                  Format(*limits.within)));
  }
  if (limits.budget && nearest.usd() > *limits.budget) {
    misses.push_back(
        absl::StrCat("costs ", FormatUsd(nearest.usd()), " against ", FormatUsd(*limits.budget)));
  }
  return {&nearest, absl::StrCat("No plan meets ", NameOfLimits(limits), ". The nearest ",
                                 absl::StrJoin(misses, ", and "), ".")};
}

}  // namespace slicesim
