#include "sim/run/run.h"

#include "absl/strings/match.h"
#include "base/errors.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/maxtext/maxtext_flags.h"
#include "sim/run/describe.h"
#include "sim/run/energy.h"
#include "sim/run/findings/blame.h"
#include "sim/run/findings/findings.h"
#include "sim/run/job/job.h"
#include "sim/run/job/job_timeline.h"
#include "sim/run/link_use.h"
#include "sim/run/memory_figures.h"
#include "sim/run/offering.h"
#include "sim/run/op_results.h"
#include "sim/run/placement_search.h"
#include "sim/run/profile_figures.h"
#include "sim/run/recording.h"
#include "sim/run/serve/serve_figures.h"
#include "sim/run/train_figures.h"
#include "sim/run/trust/validation.h"

namespace slicesim {
namespace {

void ReportTimes(const Outcome& outcome, Detail detail, proto::Result& result) {
  proto::EngineUse& engine = *result.mutable_engine();
  engine.set_detail(NameOf(detail));
  engine.set_chip_actors(outcome.chip_actors);
  engine.set_host_actors(outcome.host_actors);
  engine.set_flows(outcome.flows);
  result.set_total_seconds(outcome.total.value());
  proto::Breakdown& breakdown = *result.mutable_breakdown();
  breakdown.set_compute_seconds(outcome.breakdown.compute.value());
  breakdown.set_exposed_ici_seconds(outcome.breakdown.exposed_ici.value());
  breakdown.set_exposed_dcn_seconds(outcome.breakdown.exposed_dcn.value());
  breakdown.set_idle_seconds(outcome.breakdown.idle.value());
}

void ReportShareOfPeak(const Hardware& hardware, proto::Result& result) {
  if (result.total_seconds() == 0) return;
  result.set_share_of_peak_flops(Flops(result.flops_per_device()) /
                                 Seconds(result.total_seconds()) / hardware.bf16_flops);
}

absl::Status ReportFaults(const Scenario& scenario, const Outcome& outcome, Detail detail,
                          proto::Result& result) {
  if (scenario.faults.empty()) return absl::OkStatus();
  for (const Fault& fault : scenario.faults)
    *result.add_faults() = DescribeFault(fault, scenario.machine);
  if (scenario.workload.server) return absl::OkStatus();  // It has a finding of its own.
  Seconds damaged = outcome.total;
  if (detail == Detail::kLinks) {  // Blame compares like with like.
    ASSIGN_OR_RETURN(const Outcome folded, Simulate(scenario, scenario.faults, {}));
    damaged = folded.total;
  }
  ASSIGN_OR_RETURN(const std::vector<Finding> findings, FindEffectOfFaults(scenario, damaged));
  AddFindings(findings, *result.mutable_findings());
  return absl::OkStatus();
}

void ReportMaxText(const ScenarioFile& file, const Scenario& scenario, proto::Result& result) {
  MaxTextLaunch launch = LaunchInMaxText(file.spec, scenario.machine, scenario.mesh);
  for (std::string& flag : launch.flags) result.add_maxtext_flags(std::move(flag));
  for (const std::string& refusal : launch.refusals)
    AddFindings(std::vector<Finding>{{kMaxTextRefuses, refusal}}, *result.mutable_findings());
}

absl::StatusOr<proto::Result> RunSpec(const ScenarioFile& file, const EngineOptions& options) {
  ASSIGN_OR_RETURN(Scenario scenario, BuildPlacedScenario(file.spec, file.folder));
  ASSIGN_OR_RETURN(Outcome outcome, Simulate(scenario, scenario.faults, options));
  std::optional<ServedRun> served;
  if (scenario.workload.server) {
    ASSIGN_OR_RETURN(served, RunServer(options, scenario, outcome));
  }
  proto::Result result;
  result.set_slicesim_version(Version());
  *result.mutable_system() = DescribeSystem(scenario.machine);
  *result.mutable_mesh() = DescribeMesh(file.spec.mesh(), scenario.machine, scenario.mesh);
  ReportTimes(outcome, options.detail, result);
  ReportOps(scenario.workload.graph, outcome, result);
  ReportBusiestLinks(scenario.machine, outcome, result);
  // A fault comes first among the findings, since the others may be its effects.
  RETURN_IF_ERROR(ReportFaults(scenario, outcome, options.detail, result));
  ReportProfile(file.spec.hardware(), scenario, result);
  ReportMemory(scenario, result);
  if (file.spec.workload().has_hlo()) ReportShareOfPeak(scenario.machine.hardware(), result);
  ReportTraining(scenario, result);
  if (served) RETURN_IF_ERROR(ReportServing(scenario, options, *served, result));

  auto& findings = *result.mutable_findings();
  AddFindings(scenario.workload.findings, findings);
  AddFindings(FindUnsoldShape(scenario.machine), findings);
  AddFindings(FindOpenGroups(scenario, outcome, file.spec.mesh().placement()), findings);
  AddFindings(FindReplacedAlgorithms(scenario.workload.graph, outcome), findings);
  ReportMaxText(file, scenario, result);
  if (file.spec.has_job()) RETURN_IF_ERROR(ReportJob(file.spec.job(), scenario, result));
  ReportEnergy(scenario.machine, outcome.mean_busy, result);
  result.mutable_assumptions()->Add(scenario.workload.assumptions.begin(),
                                    scenario.workload.assumptions.end());
  ReportValidation(file.spec, scenario.machine, result);
  if (served) RETURN_IF_ERROR(ReportServingInterval(*scenario.workload.server, *served, result));

  if (!options.record_timeline) return result;
  *result.mutable_recording() = RecordingOf(scenario, outcome);
  if (result.has_job()) RecordHostedSteps(file.spec.job(), scenario, options.detail, result);
  return result;
}

}  // namespace

absl::StatusOr<proto::Result> RunScenario(const ScenarioFile& file, const EngineOptions& options) {
  absl::StatusOr<proto::Result> result = RunSpec(file, options);
  if (!result.ok()) return Locate(result.status(), file.tree);
  return result;
}

absl::StatusOr<proto::Result> RunNamedScenario(const NamedScenario& scenario) {
  absl::StatusOr<proto::Result> result = RunScenario(scenario.file);
  if (result.ok() || absl::StrContains(result.status().message(), scenario.name)) return result;
  return AtPlace(scenario.name, result.status());
}

}  // namespace slicesim
