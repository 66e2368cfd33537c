// A scenario that the search has found, as a plan for people.
#pragma once

#include "proto/plan.pb.h"
#include "proto/scenario.pb.h"

namespace slicesim {

// `result` is that of `spec`, with its job.
proto::TrainingPlan WriteUp(const proto::Scenario& spec, proto::Result result);

}  // namespace slicesim
