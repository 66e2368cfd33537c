// Predictions set beside measurements.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/accuracy.pb.h"
#include "sim/run/run.h"

namespace slicesim {

// A scenario that has a `measured.time`, and what the model makes of it.
struct Measurement {
  NamedScenario scenario;
  proto::Result result;

  double measured_seconds() const { return scenario.file.spec.measured().time(); }
};

struct MeasurementSet {
  std::vector<Measurement> measurements;  // Never empty.
  std::vector<std::string> skipped;       // Found in a folder, and without a measured time.
};

// Runs each scenario. One that was named by its own path must have a measured time.
absl::StatusOr<MeasurementSet> RunMeasured(std::vector<NamedScenario> scenarios,
                                           const OnProgress& on_progress);

proto::AccuracyReport AccuracyOf(const MeasurementSet& set);

}  // namespace slicesim
