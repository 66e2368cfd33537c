// From a scenario's `job` to a plan, deriving what it leaves out.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/run/job/host_stalls.h"
#include "sim/run/job/job_model.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

namespace proto {
class Job;
}  // namespace proto

struct PlannedJob {
  JobPlan plan;
  HostStalls stalls;
  std::vector<std::string> assumptions;  // A sentence for each derived figure.
};

// Errors blame keys under `job`.
absl::StatusOr<PlannedJob> PlanJob(const proto::Job& spec, const Scenario& scenario, Seconds step);

}  // namespace slicesim
