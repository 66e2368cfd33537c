// The front of cost against time, and the plan on it to recommend.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/plan.pb.h"
#include "sim/search/plan/request.h"

namespace slicesim {

// On a machine of this price, a job that takes longer than this is both slower and dearer than one
// of the plans, or misses limits that one of them meets.
Seconds TimeToBeat(std::span<const proto::TrainingPlan> plans, double usd_per_second,
                   const Limits& limits);

// Those within the limits, cheapest first and each faster than the one before. A plan that saves
// under 1% of the cost of a faster one is left out.
std::vector<proto::TrainingPlan> FrontOf(std::vector<proto::TrainingPlan> plans,
                                         const Limits& limits);

struct Recommendation {
  const proto::TrainingPlan* plan;
  std::string reason;
};

// `front` is not empty. Plans are judged at the upper ends of their intervals, which favours those
// that are better measured.
Recommendation Recommend(std::span<const proto::TrainingPlan> front, const Limits& limits);

// The plan that misses the limits by the least share, and by how much. `plans` is not empty.
Recommendation Nearest(std::span<const proto::TrainingPlan> plans, const Limits& limits);

// Whether it meets the limits even at the upper end of its interval.
bool IsSafe(const proto::TrainingPlan& plan, const Limits& limits);

}  // namespace slicesim
