// Predictions set beside measurements.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/accuracy.pb.h"
#include "sim/run/run.h"
#include "sim/run/trust/groups.h"

namespace slicesim {

// A scenario that has a `measured`, and what the model makes of it.
struct Measurement {
  NamedScenario scenario;
  proto::Result result;

  const proto::Measured& measured() const { return scenario.file.spec.measured(); }
  const std::string& generation() const { return result.system().generation(); }
  const ValidationGroup& group() const { return GroupOf(scenario.file.spec, result); }
  std::vector<Timing> timings() const { return TimingsOf(scenario.file.spec, result); }
  // The project or author: what `measured.source` starts with. For a server it is the model, so
  // that each model is left out of the fit in turn.
  std::string project() const;
};

struct MeasurementSet {
  std::vector<Measurement> measurements;  // Never empty.
  std::vector<std::string> skipped;       // Found in a folder, and without a `measured`.
};

// Runs each scenario, and the ops of a profile one by one. A scenario that was named by its own
// path must have a measurement.
absl::StatusOr<MeasurementSet> RunMeasured(std::vector<NamedScenario> scenarios,
                                           const OnProgress& on_progress);

proto::AccuracyReport AccuracyOf(const MeasurementSet& set);

}  // namespace slicesim
