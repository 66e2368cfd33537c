// What to rent for a training run, and how to run on it. docs/plan.md has the method.
#pragma once

#include "absl/status/statusor.h"
#include "proto/plan.pb.h"
#include "sim/run/run.h"
#include "sim/search/plan/request.h"

namespace slicesim {

// It is no error if no plan meets the limits, or if nothing can run: the verdict says so.
absl::StatusOr<proto::PlanResult> MakePlans(PlanRequest request, const OnProgress& on_progress);

}  // namespace slicesim
