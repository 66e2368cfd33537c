#include "sim/workload/profile/profile_findings.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::profile {
namespace {

// The share of a step from which a measured cost is named. Below it lies the noise of one run.
constexpr double kNotableShare = 0.03;

using Figures = proto::ProfileResult;

std::optional<Finding> FindGaps(const Figures& figures) {
  const double gap = figures.step().gap_seconds();
  const double step = figures.measured_seconds() + figures.step().other_modules_seconds() + gap;
  if (gap <= kNotableShare * step) return std::nullopt;
  return Finding{kHostBound,
                 absl::StrCat("The device runs nothing for ", Format(Seconds(gap)),
                              " between two runs, ", FormatPercent(gap / step),
                              " of a step. Load the next batch ahead, and read results such as "
                              "float(loss) less often.")};
}

std::optional<Finding> FindCompilations(const Figures& figures) {
  if (figures.compilations() == 0) return std::nullopt;
  return Finding{
      "recompilation",
      absl::StrCat("After the first run began, ", Count(figures.compilations(), "compilation"),
                   " took ", Format(Seconds(figures.compile_seconds())),
                   ". If that recurs, keep shapes and static arguments fixed; "
                   "jax_explain_cache_misses says which changed.")};
}

std::optional<Finding> FindHostCopies(const Figures& figures) {
  const double wait = figures.step().host_copy_seconds();
  if (wait <= kNotableShare * figures.measured_seconds()) return std::nullopt;
  return Finding{"host_copies",
                 absl::StrCat("The device waits ", Format(Seconds(wait)), ", ",
                              FormatPercent(wait / figures.measured_seconds()),
                              " of the run, for copies to or from its host. Offload less. The "
                              "replay keeps these waits as measured, whatever the PCIe rate.")};
}

std::optional<Finding> FindSlowDevice(const Capture& capture, const Module& module,
                                      const Replay& replay) {
  const int64_t kernels = module.devices[0].TallyOf(replay.compute_infos).count;
  std::vector<std::pair<Seconds, const DeviceRuns*>> computes;
  for (const DeviceRuns& device : module.devices) {
    const Tally tally = device.TallyOf(replay.compute_infos);
    if (tally.count == kernels) computes.emplace_back(tally.time, &device);
  }
  std::ranges::sort(computes);
  const Seconds usual = computes[(computes.size() - 1) / 2].first;
  const auto [longest, slowest] = computes.back();
  if (longest - usual <= kNotableShare * module.devices[0].median.duration) return std::nullopt;
  return Finding{
      "slow_device",
      absl::StrCat("TPU:", slowest->ordinal, " in ",
                   hlo::AsUtf8(capture.hosts()[slowest->host].file), " computes for ",
                   Format(longest), ", and the median device for ", Format(usual),
                   ". The others wait for it in collectives. The replay gives every device the "
                   "first one's times; a slow_chip fault shows the cost.")};
}

std::optional<Finding> FindUnsimulated(const Replay& replay) {
  if (replay.unsimulated.empty()) return std::nullopt;
  const std::vector<int64_t> executions = replay.graph.Executions();
  const auto wait_of = [&](OpId op) { return replay.measured.ops[op].time * executions[op]; };
  Seconds wait;
  for (const OpId op : replay.unsimulated) wait += wait_of(op);
  const OpId longest = std::ranges::max(replay.unsimulated, {}, wait_of);
  return Finding{
      "unsimulated_collective",
      absl::StrCat("The profile does not tell the groups or sizes of some collectives, such as ",
                   replay.graph.ops()[longest].name, ". Their ", Format(wait),
                   " of waiting are replayed as measured, so other links do not change "
                   "them. An .xplane.pb tells more than a trace.")};
}

std::optional<Finding> FindAssumedPlacement(const Replay& replay, bool has_mesh) {
  const bool matters = std::ranges::any_of(replay.graph.group_sets(), [](const GroupSet& groups) {
    return groups.ranks.size() > 1 && groups.ranks.members().size() > 4;
  });
  if (!matters || has_mesh || replay.is_placed_as_recorded) return std::nullopt;
  return Finding{"assumed_placement",
                 "The profile does not tell where its devices lay, so they are placed as a mesh of "
                 "one axis is. Give the program's own mesh.axes and mesh.ici."};
}

std::optional<Finding> FindAssumedDcnPeers(const Replay& replay) {
  if (!replay.assumes_dcn_peers) return std::nullopt;
  return Finding{"assumed_placement",
                 "The peers of some transfers over DCN cannot be read, so every slice takes part, "
                 "and a one-to-one transfer goes to the next slice."};
}

std::optional<Finding> FindOtherRates(const proto::Hardware::Chip& chip) {
  const bool has_peak = chip.has_bf16_flops() || chip.has_int8_flops() || chip.has_fp8_flops();
  if (!has_peak && !chip.has_hbm_bandwidth()) return std::nullopt;
  return Finding{"measured_compute",
                 "The replay keeps each kernel's measured time, whatever FLOP/s and HBM rate "
                 "hardware.chip gives. To try another chip, use workload.hlo or workload.train."};
}

std::optional<Finding> FindDroppedEvents(const Module& module) {
  if (module.incomplete_runs == 0) return std::nullopt;
  return Finding{"incomplete_profile",
                 absl::StrCat("The ops of ", Count(module.incomplete_runs, "run"),
                              " stop early, and only the other runs are used. XProf drops events "
                              "past a cap: capture fewer steps, or give the .xplane.pb.")};
}

std::optional<Finding> FindSparseCores(const Capture& capture) {
  if (!capture.has_sparse_cores) return std::nullopt;
  return Finding{"sparse_cores",
                 "The events of SparseCores are not read. Their work counts only where the "
                 "TensorCore waited for it."};
}

}  // namespace

std::vector<Finding> FindingsOf(const Capture& capture, const Module& module, const Replay& replay,
                                const proto::Scenario& spec) {
  const Figures& figures = replay.measured.figures;
  std::vector<Finding> findings;
  for (const std::optional<Finding>& finding :
       {FindGaps(figures), FindCompilations(figures), FindHostCopies(figures),
        FindSlowDevice(capture, module, replay), FindUnsimulated(replay),
        FindAssumedPlacement(replay, spec.has_mesh()), FindAssumedDcnPeers(replay),
        FindOtherRates(spec.hardware().chip()), FindDroppedEvents(module),
        FindSparseCores(capture)}) {
    if (finding) findings.push_back(*finding);
  }
  return findings;
}

}  // namespace slicesim::profile
