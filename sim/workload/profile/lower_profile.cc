#include "sim/workload/profile/lower_profile.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/spelling.h"
#include "proto/scenario.pb.h"
#include "sim/workload/profile/profile_files.h"
#include "sim/workload/profile/profile_findings.h"
#include "sim/workload/profile/replay.h"
#include "sim/workload/profile/xprof_names.h"

namespace slicesim {
namespace profile {
namespace {

constexpr char kProfileKey[] = "workload.profile.file";
constexpr size_t kMostModulesListed = 20;

using NamedModule = std::pair<const std::string, Module>;

// Those that ran, with the most time first.
std::vector<const NamedModule*> ModulesByTime(const Capture& capture) {
  std::vector<const NamedModule*> modules;
  for (const NamedModule& module : capture.modules()) {
    if (module.second.total > Seconds()) modules.push_back(&module);
  }
  std::ranges::stable_sort(modules, std::greater(),
                           [](const NamedModule* module) { return module->second.total; });
  return modules;
}

// A function that was compiled twice has two programs, and only then is the id of use.
std::string ShortName(const std::string& name, std::span<const NamedModule* const> modules) {
  const auto namesakes = std::ranges::count_if(modules, [&](const NamedModule* other) {
    return WithoutProgramId(other->first) == WithoutProgramId(name);
  });
  return namesakes > 1 ? name : std::string(WithoutProgramId(name));
}

absl::StatusOr<const NamedModule*> ChooseModule(std::span<const NamedModule* const> modules,
                                                const std::string& wanted) {
  if (modules.empty()) {
    return BadKey(kProfileKey, "no program ran on a TPU during this profile",
                  "call block_until_ready() on a step's result before the trace stops");
  }
  std::vector<std::string> names;
  for (const NamedModule* module : modules) {
    if (wanted.empty() || wanted == module->first || wanted == WithoutProgramId(module->first))
      return module;
    if (names.size() < kMostModulesListed) names.push_back(ShortName(module->first, modules));
  }
  return BadKey("workload.profile.module", "the profile has no module " + Quoted(wanted),
                absl::StrCat("use one of these, which have the most time first: ",
                             absl::StrJoin(names, ", ")));
}

absl::Status CheckMachine(const Capture& capture, const Module& module, const Machine& machine) {
  const absl::string_view generation = GenerationOf(capture.device_type);
  if (!generation.empty() && generation != machine.generation().name()) {
    return BadKey("slice",
                  absl::StrCat("the profile was captured on ", generation, ", but the slice is ",
                               machine.SliceName()),
                  absl::StrCat("give a ", generation,
                               " slice: measured compute does not carry over to another chip"));
  }
  if (module.devices.size() <= machine.devices()) return absl::OkStatus();
  return BadKey("slice",
                absl::StrCat("the profile has ", Count(module.devices.size(), "device"), ", but ",
                             machine.SliceName(), " has ", FormatNumber(machine.devices())),
                "give the slice that it was captured on, with slice.node_count for several");
}

// One compilation has several events, one inside another.
Tally CompilationsFrom(Seconds start, std::vector<Event> events) {
  std::ranges::sort(events, {}, &Event::start);
  Tally tally;
  std::optional<Seconds> covered_until;
  bool counts = false;
  for (const Event& event : events) {
    if (!covered_until || event.start > *covered_until) {
      counts = event.start >= start;
      tally.count += counts ? 1 : 0;
      covered_until = event.start;
    }
    if (counts) tally.time += std::max(Seconds(), event.end() - *covered_until);
    covered_until = std::max(*covered_until, event.end());
  }
  return tally;
}

// The most that a host compiled after a function first ran. Compiling it again makes another module
// of the same name, so the runs of all of those count.
Tally LateCompilations(const Capture& capture, absl::string_view function) {
  Tally most;
  for (const auto& [name, module] : capture.modules()) {
    if (WithoutProgramId(name) != function) continue;
    for (const DeviceRuns& device : module.devices) {
      const Tally late =
          CompilationsFrom(device.first_start, capture.hosts()[device.host].compilations);
      if (late.time > most.time) most = late;
    }
  }
  return most;
}

void AddFigures(const Capture& capture, const Module& module, proto::ProfileResult& figures) {
  const DeviceRuns& first = module.devices[0];
  figures.set_runs(first.runs);
  figures.set_devices(static_cast<int>(module.devices.size()));
  figures.set_measured_seconds(first.median.duration.value());
  figures.mutable_step()->set_other_modules_seconds(first.other_modules.value());
  figures.mutable_step()->set_gap_seconds(first.gap.value());
  const Tally late = LateCompilations(capture, WithoutProgramId(figures.module()));
  figures.set_compilations(static_cast<int>(late.count));
  figures.set_compile_seconds(late.time.value());
}

absl::StatusOr<Workload> LowerRuns(const Capture& capture, const std::string& name,
                                   const Module& module, const proto::Scenario& spec,
                                   const Machine& machine, const Mesh& mesh) {
  if (module.devices.empty()) {
    return BadKey(kProfileKey, absl::StrCat("no run of ", name, " has all its ops in the profile"),
                  "capture a few whole steps, and give the .xplane.pb: a trace drops events");
  }
  RETURN_IF_ERROR(CheckMachine(capture, module, machine));
  absl::StatusOr<Replay> replay = ReplayOf(capture, module, !spec.has_mesh(), machine, mesh);
  if (!replay.ok()) return Blame(kProfileKey, AtPlace(name, replay.status()));
  replay->measured.figures.set_module(name);
  AddFigures(capture, module, replay->measured.figures);
  Workload workload;
  workload.findings = FindingsOf(capture, module, *replay, spec);
  workload.graph = std::move(replay->graph);
  workload.profile = std::move(replay->measured);
  return workload;
}

std::vector<std::string> NotableModules(std::span<const NamedModule* const> modules) {
  constexpr double kLeastShare = 1e-3;
  std::vector<std::string> names;
  for (const NamedModule* module : modules.first(std::min(modules.size(), kMostModulesListed))) {
    if (!module->second.devices.empty() &&
        module->second.total >= kLeastShare * modules[0]->second.total) {
      names.push_back(ShortName(module->first, modules));
    }
  }
  return names;
}

// A graph of just that op, with its kernel in place of its measured time.
absl::StatusOr<Workload> OneOpOf(const Workload& whole, const std::string& name, const Mesh& mesh) {
  std::vector<std::string> names;
  for (OpId id = 0; id < whole.graph.ops().size(); ++id) {
    Op op = whole.graph.ops()[id];
    const std::optional<Kernel>& kernel = whole.profile->ops[id].kernel;
    if (!kernel && op.work != Work::kCollective) continue;
    names.push_back(op.name);
    if (op.name != name) continue;
    Workload one;
    op.stated = Seconds();
    if (kernel) {
      op.kernels = {*kernel};
    } else {
      op.groups = one.graph.ListedGroups(mesh, whole.graph.group_sets()[op.groups].ranks);
    }
    one.graph.AddNode(one.graph.AddOp(std::move(op)), {});
    return one;
  }
  return BadKey("workload.profile.op",
                absl::StrCat("the module has no op ", Quoted(name), " whose work is known"),
                SuggestFrom(name, names));
}

}  // namespace
}  // namespace profile

absl::StatusOr<Workload> LowerCapture(const profile::Capture& capture, const proto::Scenario& spec,
                                      const Machine& machine, const Mesh& mesh) {
  const proto::Profile& wanted = spec.workload().profile();
  const auto modules = profile::ModulesByTime(capture);
  ASSIGN_OR_RETURN(const auto* chosen, profile::ChooseModule(modules, wanted.module()));
  ASSIGN_OR_RETURN(Workload workload,
                   profile::LowerRuns(capture, profile::ShortName(chosen->first, modules),
                                      chosen->second, spec, machine, mesh));
  if (!wanted.op().empty()) return profile::OneOpOf(workload, wanted.op(), mesh);
  workload.profile->modules = profile::NotableModules(modules);
  return workload;
}

absl::StatusOr<Workload> LowerProfile(const proto::Scenario& spec,
                                      const std::filesystem::path& folder, const Machine& machine,
                                      const Mesh& mesh) {
  const std::string& file = spec.workload().profile().file();
  if (file.empty()) {
    return BadKey("workload.profile", "workload.profile has no file",
                  "give the path of an .xplane.pb, a .trace.json.gz or the profiler's folder");
  }
  const auto capture =
      profile::LoadCapture(folder == "." ? std::filesystem::path(file) : folder / file);
  if (!capture.ok()) return Blame(profile::kProfileKey, capture.status());
  return LowerCapture(**capture, spec, machine, mesh);
}

}  // namespace slicesim
