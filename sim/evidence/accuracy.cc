#include "sim/evidence/accuracy.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/errors.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/run/run.h"
#include "sim/run/trust/validation.h"

namespace slicesim {
namespace {

absl::Status NotMeasured(const ScenarioFile& file) {
  return Locate(BadKey("measured", "the scenario has no measured.time",
                       "add what it took on real TPUs, as in \"measured: {time: 1.3ms}\""),
                file.tree);
}

proto::AccuracyReport::Row RowOf(const Measurement& measurement) {
  const proto::Scenario& spec = measurement.scenario.file.spec;
  proto::AccuracyReport::Row row;
  row.set_scenario(measurement.scenario.name);
  row.set_group(ValidationGroupOf(spec, measurement.result));
  row.set_generation(measurement.result.system().generation());
  row.set_measured_seconds(measurement.measured_seconds());
  row.set_predicted_seconds(measurement.result.total_seconds());
  row.set_error(row.predicted_seconds() / row.measured_seconds() - 1);
  row.set_source(spec.measured().source());
  return row;
}

void Summarise(const char* group, proto::AccuracyReport& report) {
  std::vector<double> errors;
  for (const proto::AccuracyReport::Row& row : report.rows()) {
    if (row.group() == group) errors.push_back(std::abs(row.error()));
  }
  if (errors.empty()) return;
  std::ranges::sort(errors);
  const int count = static_cast<int>(errors.size());
  proto::ErrorSummary& summary = *report.add_groups();
  summary.set_group(group);
  summary.set_measurements(count);
  summary.set_median_error((errors[(count - 1) / 2] + errors[count / 2]) / 2);
  summary.set_nine_in_ten_error(errors[count - count / 10 - 1]);
  summary.set_worst_error(errors.back());
}

void ReportCoverage(std::span<const Measurement> measurements, proto::AccuracyReport& report) {
  std::map<std::string, proto::Coverage> by_generation;
  for (const Measurement& measurement : measurements) {
    const proto::System& system = measurement.result.system();
    proto::Coverage& reach = by_generation[system.generation()];
    reach.set_generation(system.generation());
    reach.set_most_chips_per_slice(
        std::max(reach.most_chips_per_slice(), system.chips() / system.slices()));
    reach.set_most_slices(std::max(reach.most_slices(), system.slices()));
  }
  for (const auto& [generation, reach] : by_generation) *report.add_coverage() = reach;
}

}  // namespace

absl::StatusOr<MeasurementSet> RunMeasured(std::vector<NamedScenario> scenarios,
                                           const OnProgress& on_progress) {
  MeasurementSet set;
  for (NamedScenario& scenario : scenarios) {
    if (!scenario.file.spec.measured().has_time()) {
      if (!scenario.found_in_folder || scenario.file.spec.has_measured())
        return NotMeasured(scenario.file);
      set.skipped.push_back(scenario.name);
      continue;
    }
    ASSIGN_OR_RETURN(proto::Result result, RunNamedScenario(scenario));
    set.measurements.push_back({std::move(scenario), std::move(result)});
    on_progress(1.0 * set.measurements.size() / scenarios.size());
  }
  if (set.measurements.empty()) {
    return BadInput("none of these scenarios has a measured.time",
                    "add what each took on real TPUs, as in \"measured: {time: 1.3ms}\"");
  }
  return set;
}

proto::AccuracyReport AccuracyOf(const MeasurementSet& set) {
  proto::AccuracyReport report;
  report.set_slicesim_version(Version());
  for (const Measurement& measurement : set.measurements) *report.add_rows() = RowOf(measurement);
  for (const char* group : kValidationGroups) Summarise(group, report);
  ReportCoverage(set.measurements, report);
  report.mutable_skipped()->Add(set.skipped.begin(), set.skipped.end());
  return report;
}

}  // namespace slicesim
