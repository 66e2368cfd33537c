#include "sim/engine/engine.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/engine/core_transport.h"
#include "sim/engine/flow_transport.h"
#include "sim/engine/simgrid_switchboard.h"
#include "sim/engine/timekeeper.h"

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
// SimGrid's time grows with the square of the flows that run at once.
constexpr double kMaxAllToAllFlows = 1e5;
// The size of a SimGrid flow is a 64-bit count of fractions of a byte.
constexpr double kMaxBufferBytes = 1e14;

constexpr char kUseFolded[] = "use --detail folded, which gives the same result as chips";

absl::Status TooLarge(Detail detail, absl::string_view what, double needed, double limit,
                      absl::string_view fix) {
  return BadInput(
      absl::StrCat("--detail ", NameOf(detail), " cannot hold this run: it takes ",
                   FormatNumber(needed), " ", what, ", past the limit of ", FormatNumber(limit)),
      fix);
}

absl::Status CheckSize(const OpGraph& graph, const EngineOptions& options, double devices) {
  const Detail detail = options.detail;
  const char* fix =
      detail != Detail::kFolded
          ? kUseFolded
          : "faults, groups or pairs make too many devices differ; use fewer of them, or fewer ops";

  const double executions =
      devices * graph.nodes() * graph.repeat() * static_cast<double>(options.loop.steps);
  if (executions > kMaxDeviceExecutions)
    return TooLarge(detail, "op executions", executions, kMaxDeviceExecutions, fix);
  const double tallies = devices * graph.ops().size();
  if (tallies > kMaxDeviceOps) return TooLarge(detail, "op timings", tallies, kMaxDeviceOps, fix);
  return absl::OkStatus();
}

absl::Status CheckActors(const Machine& machine, Detail detail) {
  const int actors = machine.chips() + machine.hosts();
  if (actors <= kMaxActors) return absl::OkStatus();
  return TooLarge(detail, "actors", actors, kMaxActors, kUseFolded);
}

absl::Status CheckMessages(const Program& program) {
  const char* fix = "use --detail chips or folded, or check a smaller slice or fewer ops";
  for (const Op& op : program.graph().ops()) {
    if (op.size.value() > kMaxBufferBytes) {
      return TooLarge(Detail::kLinks, "bytes in one buffer", op.size.value(), kMaxBufferBytes,
                      "use --detail chips or folded, or a smaller size");
    }
  }
  const MessageCount count = CountMessages(program);
  if (count.total > kMaxMessages)
    return TooLarge(Detail::kLinks, "messages", count.total, kMaxMessages, fix);
  if (count.largest_step > kMaxMessagesInStep) {
    return TooLarge(Detail::kLinks, "messages at once", count.largest_step, kMaxMessagesInStep,
                    fix);
  }
  if (const double flows = MostAllToAllFlows(program); flows > kMaxAllToAllFlows)
    return TooLarge(Detail::kLinks, "flows in one all-to-all", flows, kMaxAllToAllFlows, fix);
  return absl::OkStatus();
}

// What one call of Simulate works with.
class Simulation {
 public:
  Simulation(const Program& program, std::span<const Fault> faults, const EngineOptions& options)
      : program_(program), faults_(faults), options_(options) {}

  absl::StatusOr<Outcome> OnFlows() const {
    RETURN_IF_ERROR(CheckMessages(program_));
    Platform platform;
    FlowTransport transport(program_, platform, options_.on_progress);
    SimGridSwitchboard switchboard(platform);
    return RunActors(KeepApart(program_, nullptr), switchboard, transport);
  }

  absl::StatusOr<Outcome> OnChips() const {
    const WireUsage usage(program_);
    const WireSigner wires(usage, EveryLeg(), /*keep_apart=*/true);
    const Folding folding = KeepApart(program_, &wires);
    CoreTransport transport(program_.epochs(), folding, usage);
    Platform platform;
    SimGridSwitchboard switchboard(platform);
    return RunActors(folding, switchboard, transport);
  }

  // Usually the devices stay alike even if every leg is taken to contend with every other. If they
  // do not, this folds as if no legs contended, and runs again with those that did until the run
  // finds no more.
  absl::StatusOr<Outcome> Folded() const {
    constexpr int kFewClasses = 32;
    const WireUsage usage(program_);
    Contenders contenders = EveryLeg();
    if (const auto folding = Fold(program_, faults_, usage, contenders, kFewClasses))
      return OnClasses(*folding, usage, contenders);
    contenders.clear();
    while (true) {
      const size_t known = contenders.size();
      const Folding folding =
          Fold(program_, faults_, usage, contenders, program_.machine().devices()).value();
      absl::StatusOr<Outcome> outcome = OnClasses(folding, usage, contenders);
      if (contenders.size() == known) return outcome;
    }
  }

 private:
  Contenders EveryLeg() const {
    Contenders legs;
    for (const Program::UsedLeg& used : program_.used_legs()) legs.insert(used.leg);
    return legs;
  }

  // Adds the legs that contended to `contenders`.
  absl::StatusOr<Outcome> OnClasses(const Folding& folding, const WireUsage& usage,
                                    Contenders& contenders) const {
    RETURN_IF_ERROR(CheckSize(program_.graph(), options_, folding.devices.classes()));
    CoreTransport transport(program_.epochs(), folding, usage);
    Switchboard switchboard;
    absl::StatusOr<Outcome> outcome = RunActors(folding, switchboard, transport);
    transport.AddContenders(contenders);
    return outcome;
  }

  absl::StatusOr<Outcome> RunActors(const Folding& folding, Switchboard& switchboard,
                                    Transport& transport) const {
    Crew crew(program_, folding, options_.loop, switchboard);
    Timekeeper timekeeper(program_, folding, faults_, crew, switchboard, transport,
                          options_.record_timeline);
    switchboard.Run([&] { timekeeper.Run(); });
    return timekeeper.TakeOutcome();
  }

  const Program& program_;
  std::span<const Fault> faults_;
  const EngineOptions& options_;
};

}  // namespace

const char* NameOf(Detail detail) {
  return detail == Detail::kFolded ? "folded" : detail == Detail::kChips ? "chips" : "links";
}

absl::StatusOr<Outcome> Simulate(const Scenario& scenario, std::span<const Fault> faults,
                                 const EngineOptions& options) {
  const Machine& machine = scenario.machine;
  const OpGraph& graph = scenario.workload.graph;
  if (options.detail != Detail::kFolded) {
    RETURN_IF_ERROR(CheckActors(machine, options.detail));
    RETURN_IF_ERROR(CheckSize(graph, options, machine.devices()));
  }
  const bool shares = options.recent_plans != nullptr && faults.empty();
  ASSIGN_OR_RETURN(const std::shared_ptr<PlanStore> store,
                   shares ? options.recent_plans->On(machine) : PlanStore::Create(machine, faults));
  ASSIGN_OR_RETURN(const std::unique_ptr<const Program> program, Program::Create(scenario, *store));
  const Simulation simulation(*program, faults, options);
  if (options.detail == Detail::kFolded) return simulation.Folded();
  return options.detail == Detail::kChips ? simulation.OnChips() : simulation.OnFlows();
}

}  // namespace slicesim
