#include "sim/evidence/accuracy.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "base/errors.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/evidence/profile_ops.h"
#include "sim/run/run.h"
#include "sim/run/serve/stated_latencies.h"

namespace slicesim {
namespace {

absl::Status CheckMeasured(const ScenarioFile& file) {
  const proto::Measured& measured = file.spec.measured();
  if (measured.has_time() && measured.out_of_memory()) {
    return BadKey("measured.out_of_memory", "a run that ran out of memory has no measured.time",
                  "remove one of the two");
  }
  const bool of_server = measured.has_output_tokens_per_second() ||
                         std::ranges::any_of(StatedLatenciesOf(measured), &NamedLatency::seconds);
  if (of_server && !file.spec.workload().has_serve()) {
    return BadKey("measured", "throughput and latencies are measured only of workload.serve",
                  "give measured.time instead");
  }
  if (of_server || measured.has_time() || measured.has_peak_memory() || measured.out_of_memory())
    return absl::OkStatus();
  return BadKey("measured", "the scenario has no measured.time, peak_memory or out_of_memory",
                "add what it took on real TPUs, as in \"measured: {time: 1.3ms}\"");
}

absl::Status CheckPredictsMemory(const Measurement& measurement) {
  const proto::Measured& measured = measurement.measured();
  if (measurement.result.has_memory() || !(measured.has_peak_memory() || measured.out_of_memory()))
    return absl::OkStatus();
  return BadKey("measured", "memory is measured, but this kind of workload has no predicted peak",
                "remove measured.peak_memory and measured.out_of_memory");
}

void AddTime(const Measurement& measurement, const Timing& timing, proto::AccuracyReport& report) {
  proto::AccuracyReport::Row& row = *report.add_rows();
  row.set_scenario(measurement.scenario.name);
  row.set_group(timing.group->name);
  row.set_generation(measurement.generation());
  row.set_measured_seconds(timing.measured_seconds);
  row.set_predicted_seconds(timing.predicted_seconds);
  row.set_error(timing.ratio() - 1);
  row.set_source(measurement.measured().source());
  row.set_project(measurement.project());
}

void AddMemory(const Measurement& measurement, proto::AccuracyReport& report) {
  if (!measurement.result.has_memory()) return;
  const double peak = measurement.result.memory().peak_bytes();
  const double usable = measurement.result.memory().usable_bytes();
  const auto add = [&](const char* group, double bytes, double error) {
    proto::AccuracyReport::Memory& row = *report.add_memory();
    row.set_scenario(measurement.scenario.name);
    row.set_group(group);
    row.set_measured_bytes(bytes);
    row.set_predicted_bytes(peak);
    row.set_error(error);
    row.set_project(measurement.project());
  };
  const proto::Measured& measured = measurement.measured();
  if (measured.has_peak_memory())
    add("peak_memory", measured.peak_memory(), peak / measured.peak_memory() - 1);
  if (measured.has_time() && measurement.result.has_train())
    add("ran", usable, std::max(peak / usable - 1, 0.0));
  if (measured.out_of_memory()) add("ran_out", usable, std::min(peak / usable - 1, 0.0));
}

void AddPairs(std::span<const Measurement> measurements, proto::AccuracyReport& report) {
  std::map<std::pair<std::string, std::string>, std::vector<const Measurement*>> by_series;
  for (const Measurement& run : measurements) {
    if (run.measured().series().empty() || !run.measured().has_time()) continue;
    if (run.result.total_seconds() == 0) continue;
    std::vector<const Measurement*>& earlier = by_series[{run.project(), run.measured().series()}];
    for (const Measurement* other : earlier) {
      proto::AccuracyReport::Pair& pair = *report.add_pairs();
      pair.set_scenario(run.scenario.name);
      pair.set_versus(other->scenario.name);
      pair.set_measured_ratio(run.measured().time() / other->measured().time());
      pair.set_predicted_ratio(run.result.total_seconds() / other->result.total_seconds());
      pair.set_error(pair.predicted_ratio() / pair.measured_ratio() - 1);
      pair.set_project(run.project());
    }
    earlier.push_back(&run);
  }
}

std::vector<double> ErrorsIn(absl::string_view group, const proto::AccuracyReport& report) {
  std::vector<double> errors;
  for (const auto& row : report.rows()) {
    if (row.group() == group) errors.push_back(std::abs(row.error()));
  }
  for (const auto& row : report.memory()) {
    if (row.group() == group) errors.push_back(std::abs(row.error()));
  }
  for (const auto& pair : report.pairs()) {
    if (group == "pairs") errors.push_back(std::abs(pair.error()));
  }
  return errors;
}

void Summarise(const char* group, proto::AccuracyReport& report) {
  std::vector<double> errors = ErrorsIn(group, report);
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

std::string Measurement::project() const {
  if (result.has_serve()) return result.serve().model().substr(0, result.serve().model().find(':'));
  const std::string& source = measured().source();
  return std::string(absl::StripAsciiWhitespace(source.substr(0, source.find_first_of("@,:"))));
}

absl::StatusOr<MeasurementSet> RunMeasured(std::vector<NamedScenario> scenarios,
                                           const OnProgress& on_progress) {
  ASSIGN_OR_RETURN(scenarios, WithOpsOfProfiles(std::move(scenarios)));
  MeasurementSet set;
  for (NamedScenario& scenario : scenarios) {
    if (scenario.found_in_folder && !scenario.file.spec.has_measured()) {
      set.skipped.push_back(scenario.name);
      continue;
    }
    if (const absl::Status status = CheckMeasured(scenario.file); !status.ok())
      return Locate(status, scenario.file.tree);
    ASSIGN_OR_RETURN(proto::Result result, RunNamedScenario(scenario));
    const Measurement& added =
        set.measurements.emplace_back(Measurement{std::move(scenario), std::move(result)});
    if (const absl::Status status = CheckPredictsMemory(added); !status.ok())
      return Locate(status, added.scenario.file.tree);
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
  for (const Measurement& measurement : set.measurements) {
    for (const Timing& timing : measurement.timings()) AddTime(measurement, timing, report);
    AddMemory(measurement, report);
  }
  AddPairs(set.measurements, report);
  for (const ValidationGroup& group : ValidationGroups()) Summarise(group.name, report);
  for (const char* group : {"pairs", "peak_memory", "ran", "ran_out"}) Summarise(group, report);
  ReportCoverage(set.measurements, report);
  report.mutable_skipped()->Add(set.skipped.begin(), set.skipped.end());
  return report;
}

}  // namespace slicesim
