#include "sim/engine/engine.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/engine/core_transport.h"
#include "sim/engine/fabric.h"
#include "sim/engine/flow_transport.h"

namespace slicesim {
namespace {

// Each actor's stack and guard page take two of the 65,530 memory maps that Linux allows.
constexpr int kMaxActors = 30'000;
// Classes of devices times executions: some minutes.
constexpr double kMaxDeviceExecutions = 2e8;
// Classes of devices times ops: some gigabytes.
constexpr double kMaxDeviceOps = 5e7;
// At `links` detail: some minutes, and in one step some gigabytes.
constexpr double kMaxMessages = 5e6;
constexpr double kMaxMessagesInStep = 3e5;
constexpr int kFabricStackKibibytes = 1024;

absl::Status TooLarge(Detail detail, absl::string_view what, double needed, double limit,
                      absl::string_view fix) {
  return BadInput(
      absl::StrCat("--detail ", NameOf(detail), " cannot hold this run: it takes ",
                   FormatNumber(needed), " ", what, ", past the limit of ", FormatNumber(limit)),
      fix);
}

absl::Status CheckSize(const OpGraph& graph, Detail detail, int actors, double devices) {
  const char* fix =
      detail != Detail::kFolded
          ? "use --detail folded, which gives the same result as chips"
          : "faults, groups or pairs make too many devices differ; use fewer of them, or fewer ops";
  if (actors > kMaxActors) return TooLarge(detail, "actors", actors, kMaxActors, fix);
  const double executions = devices * graph.nodes() * graph.repeat();
  if (executions > kMaxDeviceExecutions)
    return TooLarge(detail, "op executions", executions, kMaxDeviceExecutions, fix);
  const double tallies = devices * graph.ops().size();
  if (tallies > kMaxDeviceOps) return TooLarge(detail, "op timings", tallies, kMaxDeviceOps, fix);
  return absl::OkStatus();
}

absl::Status CheckMessages(const Program& program) {
  const char* fix = "use --detail chips or folded, or check a smaller slice or fewer ops";
  const MessageCount count = CountMessages(program);
  if (count.total > kMaxMessages)
    return TooLarge(Detail::kLinks, "messages", count.total, kMaxMessages, fix);
  if (count.largest_step > kMaxMessagesInStep) {
    return TooLarge(Detail::kLinks, "messages at once", count.largest_step, kMaxMessagesInStep,
                    fix);
  }
  return absl::OkStatus();
}

absl::StatusOr<Outcome> RunActors(const Program& program, const Folding& folding,
                                  std::span<const Fault> faults, const EngineOptions& options) {
  Platform platform;
  std::unique_ptr<Transport> transport;
  if (options.detail == Detail::kLinks) {
    transport = std::make_unique<FlowTransport>(program, platform, options.on_progress);
  } else {
    transport = std::make_unique<CoreTransport>(program.epochs(), folding.wires);
  }
  Switchboard switchboard;
  Crew crew(program, folding, platform, switchboard);
  Fabric fabric(program, folding, faults, crew, switchboard, *transport, options.record_timeline);
  platform.AddActor(
      "fabric", platform.AddHost("fabric"), [&] { fabric.Run(); }, kFabricStackKibibytes);
  platform.Run();
  return fabric.TakeOutcome();
}

}  // namespace

const char* NameOf(Detail detail) {
  return detail == Detail::kFolded ? "folded" : detail == Detail::kChips ? "chips" : "links";
}

absl::StatusOr<Outcome> Simulate(const Scenario& scenario, std::span<const Fault> faults,
                                 const EngineOptions& options) {
  const Machine& machine = scenario.machine;
  const OpGraph& graph = scenario.workload.graph;
  if (options.detail != Detail::kFolded) {
    RETURN_IF_ERROR(
        CheckSize(graph, options.detail, machine.chips() + machine.hosts(), machine.devices()));
  }
  ASSIGN_OR_RETURN(const Epochs epochs, EpochsOf(machine, faults));
  const Program program(scenario, epochs);
  if (options.detail == Detail::kLinks) RETURN_IF_ERROR(CheckMessages(program));
  const Folding folding = Fold(program, faults, options.detail);
  const int classes = folding.devices.classes();
  const int actors = std::min(classes, machine.chips()) + std::min(classes, machine.hosts());
  RETURN_IF_ERROR(CheckSize(graph, options.detail, actors, classes));
  return RunActors(program, folding, faults, options);
}

}  // namespace slicesim
