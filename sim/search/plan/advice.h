// What a user can change, where no plan meets the limits or a plan has a drawback.
#pragma once

#include <span>
#include <string>

#include "proto/plan.pb.h"
#include "sim/search/plan/rentals.h"

namespace slicesim {

// Sentences, each after a space, on how `nearest` could come to meet the request's limits. It is
// one of `plans`, and runs on `rental`. Only what the request has not already done is advised.
std::string AdviceAfterMiss(const proto::TrainingPlan& nearest, const Rental& rental,
                            std::span<const proto::TrainingPlan> plans, const PlanRequest& request);

// Sentences, each after a space, on whether its hosts hold it back and whether it lacks a command.
std::string DrawbacksOf(const proto::TrainingPlan& plan);

}  // namespace slicesim
