#include "sim/workload/profile/replay.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/workload/hlo/communication.h"
#include "sim/workload/profile/collective_ops.h"
#include "sim/workload/profile/instruction.h"
#include "sim/workload/profile/op_rows.h"

namespace slicesim::profile {
namespace {

using hlo::Half;

// The instructions of a run, each read once.
class Instructions {
 public:
  Instructions(const Capture& capture, const Module& module) {
    for (const Event& event : module.ops) {
      if (places_.try_emplace(event.info, all_.size()).second)
        all_.push_back(ReadInstruction(capture.info(event.info), module.program));
    }
  }

  const Instruction& Of(const Event& event) const { return all_[places_.at(event.info)]; }
  std::span<const Instruction> all() const { return all_; }

 private:
  std::vector<Instruction> all_;
  absl::flat_hash_map<int, size_t> places_;
};

// The events in order, without the loops and calls around them, and cut so that none overlap.
std::vector<Event> Innermost(const Module& module, const Instructions& instructions) {
  const auto encloses = [&](const Event& event) {
    return instructions.Of(event).purpose == Purpose::kEnclosing;
  };
  std::vector<Event> events = module.ops;
  // Of those that start together, the outermost comes first, and then those that take no time.
  std::ranges::stable_sort(events, {}, [&](const Event& event) {
    return std::pair(event.start, encloses(event) ? Seconds() - event.duration : event.duration);
  });
  std::vector<Event> innermost;
  for (size_t i = 0; i < events.size(); ++i) {
    Event event = events[i];
    const bool is_last = i + 1 == events.size();
    const Seconds next = is_last ? module.devices[0].median.end() : events[i + 1].start;
    if (encloses(event) && !is_last && next < event.end()) continue;
    event.duration = std::clamp(next - event.start, Seconds(), event.duration);
    innermost.push_back(event);
  }
  return innermost;
}

// An asynchronous collective that has started.
struct InFlight {
  const Instruction* start;
  Seconds since;
  std::optional<NodeId> node;  // If it is simulated.
};

bool IsDoneOf(const Instruction& done, const Instruction& start) {
  if (done.over_dcn != start.over_dcn) return false;
  if (!done.over_dcn) return done.first_operand == start.line.name;
  return hlo::RendezvousOf(done.line) == hlo::RendezvousOf(start.line);
}

bool IsNamedAfter(const Instruction& done, const Instruction& start) {
  return absl::StrReplaceAll(done.line.name, {{"-done", "-start"}}) == start.line.name;
}

bool IsOfSameKind(const Instruction& done, const Instruction& start) {
  return done.line.opcode == start.line.opcode || (done.over_dcn && start.over_dcn);
}

class ReplayBuilder {
 public:
  ReplayBuilder(const Capture& capture, const Machine& machine, CollectiveOps collectives)
      : capture_(capture), machine_(machine), collectives_(std::move(collectives)) {}

  absl::Status Add(const Event& event, const Instruction& instruction) {
    if (instruction.line.half == Half::kDone && EndCollective(event, instruction))
      return absl::OkStatus();
    switch (instruction.purpose) {
      case Purpose::kCollective:
        exposed_ += event.duration;
        return AddCollective(event, instruction);
      case Purpose::kHostCopy:
        host_copies_ += event.duration;
        RunAsMeasured(RowOf(event, instruction, Work::kInput), event.duration);
        break;
      case Purpose::kCompute:
      case Purpose::kEnclosing:
        compute_ += event.duration;
        RunAsMeasured(RowOf(event, instruction, Work::kCompute), event.duration);
    }
    return absl::OkStatus();
  }

  Replay Finish(const Module& module) && {
    const Event& run = module.devices[0].median;
    for (const InFlight& unended : in_flight_) {
      if (unended.node)
        rows_.RecordOverlapped(graph().OpOf(*unended.node), run.end() - unended.since, Seconds());
    }
    const Seconds idle = std::max(Seconds(), run.duration - compute_ - exposed_ - host_copies_);
    if (idle >= kClockTick || graph().nodes() == 0)
      RunAsMeasured(rows_.Add({.name = "idle", .work = Work::kBubble}), idle);
    proto::ProfileResult::Step& step = *replay_.measured.figures.mutable_step();
    step.set_compute_seconds(compute_.value());
    step.set_exposed_collective_seconds(exposed_.value());
    step.set_host_copy_seconds(host_copies_.value());
    step.set_idle_seconds(idle.value());
    replay_.measured.ops = std::move(rows_).Finish(module);
    replay_.is_placed_as_recorded = collectives_.is_placed_as_recorded();
    replay_.assumes_dcn_peers = collectives_.assumes_dcn_peers();
    return std::move(replay_);
  }

 private:
  OpGraph& graph() { return replay_.graph; }

  static Op Named(Op op, const Instruction& instruction) {
    op.name = hlo::AsUtf8(instruction.line.name);
    return op;
  }

  OpId RowOf(const Event& event, const Instruction& instruction, Work work) {
    const auto [row, is_new] = measured_rows_.try_emplace(std::pair(event.info, work));
    if (!is_new) return row->second;
    std::optional<Kernel> kernel;
    if (work == Work::kCompute) {
      kernel = KernelOf(capture_.info(event.info), instruction, machine_.hardware());
      replay_.compute_infos.push_back(event.info);
    }
    return row->second =
               rows_.Add(Named({.work = work}, instruction), capture_.info(event.info), kernel);
  }

  absl::StatusOr<std::optional<OpId>> SimulatedRowOf(const Event& event,
                                                     const Instruction& instruction) {
    const auto [row, is_new] = simulated_rows_.try_emplace(event.info);
    if (!is_new) return row->second;
    const absl::StatusOr<std::optional<Op>> op = collectives_.Lower(instruction, graph());
    if (!op.ok()) return AtPlace("%" + hlo::AsUtf8(instruction.line.name), op.status());
    if (*op)
      row->second = rows_.Add(Named(**op, instruction), capture_.info(event.info), {}, event.info);
    return row->second;
  }

  void RunAsMeasured(OpId op, Seconds time) {
    rows_.Record(op, time);
    awaited_ = {graph().AddNode(op, awaited_)};
  }

  void WaitAsMeasured(const Event& event, const Instruction& instruction) {
    const OpId op = RowOf(event, instruction, Work::kBubble);
    if (std::ranges::count(replay_.unsimulated, op) == 0) replay_.unsimulated.push_back(op);
    RunAsMeasured(op, event.duration);
  }

  // The time that a device spends in the start of a simulated collective, which runs meanwhile.
  void BlockAsMeasured(const Event& event, const Instruction& start) {
    if (event.duration < kClockTick) return;
    const auto [row, is_new] = measured_rows_.try_emplace(std::pair(event.info, Work::kBubble));
    if (is_new) {
      row->second =
          rows_.Add({.name = "blocked in " + hlo::AsUtf8(start.line.name), .work = Work::kBubble},
                    capture_.info(event.info));
    }
    RunAsMeasured(row->second, event.duration);
  }

  absl::Status AddCollective(const Event& event, const Instruction& instruction) {
    const Half half = instruction.line.half;
    if (instruction.over_dcn && half == Half::kWhole) {
      // The time of a recv and of a send-done is part of the transfer, if that is simulated.
      if (!instruction.collective) WaitAsMeasured(event, instruction);
      return absl::OkStatus();
    }
    std::optional<OpId> op;
    if (half != Half::kDone) {
      ASSIGN_OR_RETURN(op, SimulatedRowOf(event, instruction));
    }
    if (!op) WaitAsMeasured(event, instruction);
    if (half == Half::kStart) {
      in_flight_.push_back({&instruction, event.start});
      if (!op) return absl::OkStatus();
      in_flight_.back().node = graph().AddNode(*op, awaited_);
      BlockAsMeasured(event, instruction);
    } else if (op) {
      RunAsMeasured(*op, event.duration);
    }
    return absl::OkStatus();
  }

  // A done names its start, unless that came through a tuple, as from a loop's last pass.
  auto FindStart(const Instruction& done) {
    for (const auto matches : {IsDoneOf, IsNamedAfter, IsOfSameKind}) {
      const auto found = std::ranges::find_if(
          in_flight_, [&](const InFlight& started) { return matches(done, *started.start); });
      if (found != in_flight_.end() || done.purpose != Purpose::kCollective) return found;
    }
    return in_flight_.end();
  }

  // False if no collective in flight ends with this done.
  bool EndCollective(const Event& event, const Instruction& done) {
    const auto found = FindStart(done);
    if (found == in_flight_.end()) return false;
    const InFlight ended = *found;
    in_flight_.erase(found);
    exposed_ += event.duration;
    if (!ended.node) {
      WaitAsMeasured(event, done);
      return true;
    }
    rows_.RecordOverlapped(graph().OpOf(*ended.node), event.end() - ended.since, event.duration);
    for (const NodeId implied : graph().After(*ended.node)) std::erase(awaited_, implied);
    awaited_.push_back(*ended.node);
    return true;
  }

  const Capture& capture_;
  const Machine& machine_;
  CollectiveOps collectives_;
  Replay replay_;
  OpRows rows_{replay_.graph};
  absl::flat_hash_map<std::pair<int, Work>, OpId> measured_rows_;  // By info.
  absl::flat_hash_map<int, std::optional<OpId>> simulated_rows_;
  std::vector<NodeId> awaited_;     // What the next op waits for.
  std::deque<InFlight> in_flight_;  // Oldest first.
  Seconds compute_;
  Seconds exposed_;
  Seconds host_copies_;
};

}  // namespace

absl::StatusOr<Replay> ReplayOf(const Capture& capture, const Module& module, bool as_recorded,
                                const Machine& machine, const Mesh& mesh) {
  if (module.ops.size() >= kMaxOpExecutions) {
    return BadInput(absl::StrCat("one run is past the limit of ", Count(kMaxOpExecutions, "op")),
                    "profile a program that makes one step in a run");
  }
  const Instructions instructions(capture, module);
  ASSIGN_OR_RETURN(
      CollectiveOps collectives,
      CollectiveOps::Match(instructions.all(), module.program, as_recorded, machine, mesh));
  ReplayBuilder builder(capture, machine, std::move(collectives));
  for (const Event& event : Innermost(module, instructions))
    RETURN_IF_ERROR(builder.Add(event, instructions.Of(event)));
  return std::move(builder).Finish(module);
}

}  // namespace slicesim::profile
