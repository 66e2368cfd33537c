#include "sim/run/serve/served_run.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/run/slowest_host.h"
#include "sim/workload/serve/step_prices.h"

namespace slicesim {
namespace {

constexpr int kServedTimelineSteps = 1000;

// In its slowest group or on its slowest device, which then stands for all replicas.
std::vector<Seconds> StepOpTimes(const Scenario& scenario, const Outcome& parts,
                                 double host_speed) {
  const Server& server = *scenario.workload.server;
  const double efficiency =
      StepPricer(server.config, scenario.machine.hardware()).collective_efficiency();
  std::vector<Seconds> times;
  times.reserve(parts.ops.size());
  for (OpId op = 0; op < parts.ops.size(); ++op) {
    const StepPart part = server.steps.PartOf(op);
    times.push_back(part == StepPart::kHost
                        ? scenario.workload.graph.ops()[op].duration / host_speed
                        : parts.ops[op].mean / (part == StepPart::kSum ? efficiency : 1));
  }
  return times;
}

Activity ActivityOfPart(const Op& op, const OpOutcome& outcome) {
  if (op.work == Work::kCollective) return outcome.crosses_dcn ? Activity::kDcn : Activity::kIci;
  return op.work == Work::kBubble ? Activity::kBubble : Activity::kCompute;
}

// Turns the outcome of the steps' parts into that of the run.
class RunComposer {
 public:
  RunComposer(const ServedRun& run, const Scenario& scenario, const Outcome& parts)
      : run_(run), scenario_(scenario), parts_(parts), whole_(parts) {}

  std::pair<OpGraph, Outcome> Compose() && {
    whole_.total = run_.service.last.end;
    whole_.breakdown = {};
    whole_.ops.clear();
    for (OpId op = 0; op < parts_.ops.size(); ++op) AddIfUsed(op);
    Breakdown& time = whole_.breakdown;
    time.idle =
        std::max(Seconds(0), whole_.total - time.compute - time.exposed_ici - time.exposed_dcn);
    whole_.mean_busy = time.busy() * (run_.service.mean_in_steps /
                                      TimeInSteps(run_.service.last.all_steps, run_.op_times));
    graph_.set_executions(executions_);
    ScaleWireUse();
    if (!whole_.timeline.empty()) DrawSteps();
    return {std::move(graph_), std::move(whole_)};
  }

 private:
  // A collective runs many times in a step. Any other op counts once, for all layers.
  void AddIfUsed(OpId id) {
    const OpUse& use = run_.service.last.all_steps[id];
    used_as_.push_back(static_cast<OpId>(graph_.ops().size()));
    if (use.steps == 0) return;
    Op op = run_.steps.ops()[id];
    const bool collective = op.work == Work::kCollective;
    const double executions = collective ? use.times : use.steps;
    for (Kernel& kernel : op.kernels) kernel.count *= use.times / executions;
    if (collective)
      op.groups = graph_.GroupsOver(scenario_.mesh, {scenario_.mesh.FindAxis("tensor").value()});

    OpOutcome& outcome = whole_.ops.emplace_back(parts_.ops[id]);
    outcome.total = outcome.exposed = run_.op_times[id] * use.times;
    outcome.mean = outcome.total / executions;
    executions_.push_back(std::llround(executions));
    if (op.work == Work::kCompute) whole_.breakdown.compute += outcome.total;
    if (collective) {
      (outcome.crosses_dcn ? whole_.breakdown.exposed_dcn : whole_.breakdown.exposed_ici) +=
          outcome.total;
    }
    graph_.AddOp(std::move(op));
  }

  // A wire is busy in proportion to the bytes that are summed.
  void ScaleWireUse() {
    Bytes in_graph;
    Bytes in_run;
    for (OpId id = 0; id < parts_.ops.size(); ++id) {
      in_graph += run_.steps.ops()[id].size;
      in_run += run_.steps.ops()[id].size * run_.service.last.all_steps[id].times;
    }
    if (in_graph == Bytes(0)) return;
    for (SliceWires<Seconds>& busy : whole_.busy) {
      for (Seconds& time : busy.by_wire) time = time * (in_run / in_graph);
    }
  }

  void DrawSteps() {
    const ReplicaWork& work = run_.service.last;
    TimelineTrack track{.first_device = 0, .devices = scenario_.machine.devices()};
    whole_.timeline_truncated = work.timeline_truncated;
    int drawn = 0;
    for (const ReplicaWork::Step& step : work.timeline) {
      Seconds now = step.start;
      for (int repeat = 0; repeat < step.repeats && drawn++ < kServedTimelineSteps; ++repeat)
        DrawStep(step.batch, now, track);
    }
    whole_.timeline_truncated |= drawn > kServedTimelineSteps;
    whole_.timeline = {std::move(track)};
  }

  void DrawStep(const Batch& batch, Seconds& now, TimelineTrack& track) const {
    scenario_.workload.server->steps.ForEachOp(batch, [&](OpId op, double times) {
      const Seconds start = std::exchange(now, now + run_.op_times[op] * times);
      track.spans.push_back(
          {used_as_[op], ActivityOfPart(run_.steps.ops()[op], parts_.ops[op]), start, now});
    });
  }

  const ServedRun& run_;
  const Scenario& scenario_;
  const Outcome& parts_;
  OpGraph graph_;
  Outcome whole_;
  std::vector<int64_t> executions_;
  std::vector<OpId> used_as_;  // By op of the steps' graph: its op in `graph_`.
};

}  // namespace

absl::StatusOr<ServedRun> RunServer(const EngineOptions& options, Scenario& scenario,
                                    Outcome& outcome) {
  const Server& server = *scenario.workload.server;
  const HostSpeed host = SlowestHost(scenario.faults, outcome.total);
  if (!host.name.empty()) {
    scenario.workload.assumptions.push_back(
        absl::StrCat(host.name,
                     " slows only the work that a healthy host does between steps; what "
                     "that hides behind a step stays hidden"));
  }
  ServedRun run{.op_times = StepOpTimes(scenario, outcome, host.speed),
                .crosses_dcn = std::ranges::any_of(outcome.ops, &OpOutcome::crosses_dcn)};
  ASSIGN_OR_RETURN(run.service, ServeLoad(server, run.op_times, server.load,
                                          options.record_timeline ? kServedTimelineSteps : 0));
  if (!scenario.faults.empty()) {
    ASSIGN_OR_RETURN(const Outcome healthy, Simulate(scenario, {}, {.detail = options.detail}));
    const std::vector<OpUse>& uses = run.service.last.all_steps;
    run.lost_to_faults = TimeInSteps(uses, run.op_times) /
                             TimeInSteps(uses, StepOpTimes(scenario, healthy, /*host_speed=*/1)) -
                         1;
  }
  run.steps = std::move(scenario.workload.graph);
  std::tie(scenario.workload.graph, outcome) = RunComposer(run, scenario, outcome).Compose();
  return run;
}

}  // namespace slicesim
