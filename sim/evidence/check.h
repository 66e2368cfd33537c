// Regression tests on timings.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "proto/check.pb.h"
#include "sim/run/run.h"

namespace slicesim {

// What the scenarios take now.
absl::StatusOr<proto::Baseline> TimeScenarios(std::span<const NamedScenario> scenarios,
                                              const OnProgress& on_progress);

// Ops are matched by name, and those without one by kind, axes and occurrence. A time may differ by
// `tolerance`, a share of the baseline's, either way.
proto::CheckReport Compare(const proto::Baseline& baseline, const proto::Baseline& now,
                           double tolerance);

}  // namespace slicesim
