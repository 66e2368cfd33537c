#include "sim/run/job/job_defaults.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "proto/scenario.pb.h"
#include "sim/run/job/timed_faults.h"

namespace slicesim {
namespace {

// Shares that fail per day, on v4 (Zu et al., NSDI 2024). A failed optical switch stops no job.
constexpr double kDailyMachineFailures = 0.0008;
constexpr double kDailyCableFailures = 0.00005;
constexpr double kChipsPerMachine = 4;
constexpr Seconds kDay(86'400);

// Estimates; docs/jobs.md lists them.
constexpr BytesPerSecond kStorageRatePerHost(1e9);
constexpr Seconds kCheckpointBarriers(1);
constexpr Seconds kQueueingAndCompilation(600);
constexpr double kStateShareOfHbm = 0.5;

// The bytes of one device in a checkpoint. Replicas share the writing, but each reads the whole.
struct SavedState {
  Bytes written;
  Bytes read;
};

int ReplicasIn(const Mesh& mesh) {
  const auto data = std::ranges::find(mesh.axes(), "data", &MeshAxis::name);
  return data == mesh.axes().end() ? 1 : data->size();
}

SavedState StateToSave(const proto::Job& spec, const Scenario& scenario, PlannedJob& job) {
  if (scenario.workload.train) {
    const Bytes held(scenario.workload.train->state_bytes_per_device());
    return {.written = held / ReplicasIn(scenario.mesh), .read = held};
  }
  if (const Bytes tables = PeakOf(scenario.workload.graph.buffers()).of(MemoryPart::kWeights);
      tables > Bytes(0)) {
    job.assumptions.push_back(
        absl::StrCat("each device saves only its share of the embedding tables, ", Format(tables)));
    return {.written = tables, .read = tables};
  }
  if (spec.has_checkpoint_pause()) {
    job.assumptions.emplace_back(
        "the workload states no size of its state, so a checkpoint is stored when its pause ends");
    return {};
  }
  const Bytes held = scenario.machine.hardware().hbm_size * kStateShareOfHbm;
  job.assumptions.push_back(
      absl::StrCat("the workload states no size of its state, so each device ",
                   "saves half its HBM, ", Format(held)));
  return {.written = held, .read = held};
}

BytesPerSecond StorageRateOf(const Hardware& hardware) {
  return hardware.ideal ? hardware.nic_bandwidth
                        : std::min(hardware.nic_bandwidth, kStorageRatePerHost);
}

Bytes OfOneHost(Bytes per_device, const Machine& machine) {
  return per_device * std::min(machine.chips_per_host() * machine.devices_per_chip(),
                               machine.devices_per_slice());
}

void PlanCheckpoints(const proto::Job& spec, Bytes written, const Machine& machine,
                     PlannedJob& job) {
  const Hardware& hardware = machine.hardware();
  const bool in_background = !spec.has_async_checkpoints() || spec.async_checkpoints();
  const Seconds copy = written * machine.devices_per_chip() / hardware.pcie_bandwidth +
                       (hardware.ideal ? Seconds(0) : kCheckpointBarriers);
  const Seconds write = OfOneHost(written, machine) / StorageRateOf(hardware);
  job.plan.background_write = in_background ? write : Seconds(0);
  job.plan.pause = spec.has_checkpoint_pause() ? Seconds(spec.checkpoint_pause())
                   : in_background             ? copy
                                               : copy + write;
  if (!spec.has_checkpoint_pause()) {
    job.assumptions.push_back(absl::StrCat("checkpoint_pause is ", Format(job.plan.pause),
                                           ", for the hosts to copy the state off ",
                                           in_background ? "the chips" : "the chips and write it"));
  }
  if (write > Seconds(0) && (in_background || !spec.has_checkpoint_pause())) {
    job.assumptions.push_back(absl::StrCat("each host writes ", Format(OfOneHost(written, machine)),
                                           " at ", Format(StorageRateOf(hardware)), ", in ",
                                           Format(write),
                                           in_background ? ", in the background" : ""));
  }
}

double CablesOf(const Machine& machine) {
  const Torus& torus = machine.torus();
  int links = 0;
  for (int link = 0; link < torus.link_slots(); ++link) links += torus.Target(link) != kNoChip;
  return links / 2.0 * machine.slices();
}

void DeriveFailureRate(const Machine& machine, PlannedJob& job) {
  const double machines = std::max(1.0, machine.chips() / kChipsPerMachine);
  const double cables = CablesOf(machine);
  job.plan.between_failures =
      kDay / (machines * kDailyMachineFailures + cables * kDailyCableFailures);
  job.assumptions.push_back(
      absl::StrCat("mean_time_between_failures is ", Format(job.plan.between_failures), ", for ",
                   Count(machines, "machine"), " and ", Count(cables, "ICI cable"),
                   " that fail as often as published for v4, and no preemptions"));
}

void DeriveRestart(Bytes read, const Machine& machine, PlannedJob& job) {
  const Seconds restore = OfOneHost(read, machine) / StorageRateOf(machine.hardware());
  const Seconds compile = job.stalls.loop.compile;
  job.plan.restart = kQueueingAndCompilation + compile + restore;
  job.assumptions.push_back(absl::StrCat(
      "restart_time is ", Format(job.plan.restart), ": an estimated ",
      Format(kQueueingAndCompilation),
      compile > Seconds(0) ? absl::StrCat(" to queue and start, ", Format(compile), " to compile")
                           : " to queue and compile",
      restore > Seconds(0) ? absl::StrCat(", and ", Format(restore), " to read the state") : ""));
}

void PlanStalls(const proto::Job& spec, const Scenario& scenario, PlannedJob& job) {
  JobPlan& plan = job.plan;
  const HostStalls& stalls = job.stalls =
      StallsOf(HostLoopOf(spec, plan.steps), plan.step, scenario.faults);
  plan.startup = stalls.startup();
  plan.stall =
      (stalls.dispatching() + stalls.compiling() - plan.startup) / static_cast<double>(plan.steps);
  if (spec.has_sync_every()) {
    job.assumptions.emplace_back(
        spec.dispatch_time() > 0 ? "a read costs the chips one dispatch, and nothing for the copy"
                                 : "reads cost nothing, since no dispatch_time is given");
  }
  if (spec.has_recompile_every()) {
    job.assumptions.emplace_back(
        spec.compile_time() > 0 ? "the chips idle for the whole of a recompilation"
                                : "recompilations cost nothing, since no compile_time is given");
  }
}

absl::StatusOr<int64_t> StepsOf(const proto::Job& spec, const Workload& workload) {
  if (spec.has_steps() && spec.has_tokens())
    return BadKey("job.tokens", "steps and tokens are both given", "give one of them");
  if (spec.has_steps()) return spec.steps();
  if (!spec.has_tokens()) {
    return BadKey("job", "the job has no length",
                  "give job.steps, as in \"steps: 100_000\", or for training job.tokens");
  }
  if (!workload.train)
    return BadKey("job.tokens", "only workload.train has steps of tokens", "give job.steps");
  const double steps = std::ceil(std::round(spec.tokens()) / workload.train->tokens_per_step());
  if (steps <= 0x1p53) return std::max<int64_t>(1, static_cast<int64_t>(steps));
  return BadKey("job.tokens", "that many tokens take more than 2^53 steps", "check the exponent");
}

}  // namespace

absl::StatusOr<PlannedJob> PlanJob(const proto::Job& spec, const Scenario& scenario, Seconds step) {
  ASSIGN_OR_RETURN(const int64_t steps, StepsOf(spec, scenario.workload));
  if (step == Seconds(0))
    return BadKey("job", "the job's steps take no time", "add work to the workload, or remove job");
  PlannedJob job{.plan = {.step = step,
                          .steps = steps,
                          .checkpoint_every = spec.checkpoint_every(),
                          .between_failures = Seconds(spec.mean_time_between_failures()),
                          .restart = Seconds(spec.restart_time())}};
  job.assumptions = AssumptionsOnTimedFaults(scenario.faults, step);
  PlanStalls(spec, scenario, job);
  const SavedState state = StateToSave(spec, scenario, job);
  PlanCheckpoints(spec, state.written, scenario.machine, job);
  if (!spec.has_mean_time_between_failures()) DeriveFailureRate(scenario.machine, job);
  if (!spec.has_restart_time()) DeriveRestart(state.read, scenario.machine, job);
  if (!spec.has_checkpoint_every()) {
    job.plan = WithBestInterval(job.plan);
    job.assumptions.emplace_back("checkpoint_every is the best interval");
  }
  return job;
}

}  // namespace slicesim
