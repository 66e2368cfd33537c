// The workload as one step of a long run, with checkpoints and failures.
#pragma once

#include "absl/status/status.h"
#include "proto/result.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

namespace proto {
class Job;
}  // namespace proto

// Fills the result's `job` from its `total_seconds`, and adds the findings about hosts and
// checkpoints. Fails with CannotFinish if failures would keep the job from ever ending.
absl::Status ReportJob(const proto::Job& spec, const Scenario& scenario, proto::Result& result);

}  // namespace slicesim
