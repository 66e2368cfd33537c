#include "sim/engine/timekeeper.h"

#include <algorithm>

#include "sim/engine/deadlock.h"

namespace slicesim {
namespace {

Activity ActivityOf(Work work) {
  return work == Work::kCompute  ? Activity::kCompute
         : work == Work::kBubble ? Activity::kBubble
         : work == Work::kSparse ? Activity::kSparse
                                 : Activity::kInput;
}

Activity ActivityOf(const Leg& leg) {
  const Medium medium = leg.subcollective().medium;
  return medium == Medium::kIci   ? Activity::kIci
         : medium == Medium::kDcn ? Activity::kDcn
                                  : Activity::kPcie;
}

}  // namespace

Timekeeper::Timekeeper(const Program& program, const Folding& folding,
                       std::span<const Fault> faults, Crew& crew, Switchboard& switchboard,
                       Transport& transport, bool record_timeline)
    : program_(program),
      folding_(folding),
      faults_(faults),
      crew_(crew),
      switchboard_(switchboard),
      transport_(transport),
      health_(folding.devices.classes()),
      drags_(folding.devices.classes()),
      devices_left_(folding.devices.classes()),
      ledger_(folding.devices, drags_, static_cast<int>(program.graph().ops().size()),
              record_timeline),
      op_times_(program, folding) {}

void Timekeeper::Run() {
  EnterNextEpoch();
  crew_.Launch();
  std::vector<Signal> signals;
  do {
    for (switchboard_.RunOthers(signals); !signals.empty(); switchboard_.RunOthers(signals)) {
      for (const Signal& signal : signals) Handle(signal);
    }
  } while (devices_left_ > 0 && AdvanceTime());
}

void Timekeeper::Handle(const Signal& signal) {
  const auto [kind, device, node] = signal;
  if (kind == Signal::Kind::kExit) {
    const bool first_exit = devices_left_-- == folding_.devices.classes();
    if (first_exit || now_ > EndOfInstant(last_exit_) || device < last_device_)
      last_device_ = device;
    last_exit_ = now_;
    return;
  }
  if (kind == Signal::Kind::kDispatch)
    return StartChore(device, Timers::kDispatching, crew_.loop().dispatch);
  if (kind == Signal::Kind::kCompile)
    return StartChore(device, Timers::kCompiling, crew_.loop().compile);
  const Op& op = program_.OpOf(node);
  if (op.work == Work::kCollective) {
    for (const int group_class : folding_.groups[op.groups].of_device[device])
      Join(device, node, group_class);
    return;
  }
  const Timers::Task task{device, node, now_};
  ledger_.Begin(device, {ActivityOf(op.work), now_, program_.graph().OpOf(node)});
  timers_.Start(task, op.duration, SpeedOf(task));
}

bool Timekeeper::AdvanceTime() {
  const std::vector<Epoch>& epochs = program_.epochs().list;
  const Seconds epoch_end =
      epochs_entered_ < epochs.size() ? epochs[epochs_entered_].start : Seconds::Infinite();
  if (std::exchange(speeds_are_stale_, false))
    timers_.ChangeSpeeds([this](const Timers::Task& task) { return SpeedOf(task); }, now_);
  ended_legs_.clear();
  const Seconds next =
      transport_.Advance(now_, std::max(now_, std::min(epoch_end, timers_.NextEnd())), ended_legs_);
  if (next == Seconds::Infinite()) return false;
  now_ = next;
  while (timers_.NextEnd() <= EndOfInstant(now_)) EndTask(timers_.PopNext());
  if (epoch_end <= now_) EnterNextEpoch();
  for (const int id : ended_legs_) EndLeg(id);
  return true;
}

void Timekeeper::EnterNextEpoch() {
  const Epoch& epoch = program_.epochs().list[epochs_entered_++];
  network_ = epoch.network;
  for (size_t device = 0; device < health_.size(); ++device) {
    health_[device] = HealthAt(
        epoch.start, program_.machine().Locate(folding_.devices.first_member[device]), faults_);
  }
  speeds_are_stale_ = true;
  transport_.Reconfigure(
      network_, [this](int id) { return IsHalted(executions_[id]); }, now_);
}

double Timekeeper::SpeedOf(const Timers::Task& task) const {
  const Health& health = health_[task.device];
  if (task.node < 0) return health.loader;
  const Work work = program_.OpOf(task.node).work;
  if (work == Work::kInput) return health.loader;
  return work == Work::kCompute ? health.compute * drags_[task.device].kept() : health.compute;
}

void Timekeeper::StartChore(int device, NodeId chore, Seconds work) {
  const Timers::Task task{device, chore, now_};
  timers_.Start(task, work, SpeedOf(task));
}

void Timekeeper::EndChore(const Timers::Task& task) {
  const Activity chore = task.node == Timers::kCompiling ? Activity::kCompile : Activity::kDispatch;
  ledger_.Record(task.device, {.activity = chore, .start = task.started, .end = now_});
  crew_.ChoreEnded(task.device);
}

void Timekeeper::EndTask(const Timers::Task& task) {
  if (task.node < 0) return EndChore(task);
  const OpId op = program_.graph().OpOf(task.node);
  const Work work = program_.OpOf(task.node).work;
  ledger_.End(task.device, {ActivityOf(work), task.started, op}, now_);
  const Seconds lost = work == Work::kCompute ? ledger_.LostToDrags(task.device) : Seconds(0);
  op_times_.Add(op, task.device, now_ - task.started - lost);
  crew_.NodeEnded(task.device, task.node);
}

bool Timekeeper::IsHalted(const Execution& execution) const {
  return std::ranges::any_of(execution.members, [&](int device) { return health_[device].down(); });
}

void Timekeeper::Join(int device, NodeId node, int group_class) {
  const GroupSetId set = program_.OpOf(node).groups;
  const std::span<const int> members = folding_.groups[set].members[group_class];
  if (members.size() > 1) {
    const auto [gathering, is_new] = gathering_.try_emplace({node, group_class});
    std::vector<int>& joined = gathering->second;
    if (is_new) joined.reserve(members.size());
    joined.push_back(device);
    if (joined.size() < members.size()) return;
    gathering_.erase(gathering);
  }
  if (free_executions_.empty()) {
    free_executions_.push_back(static_cast<int>(executions_.size()));
    executions_.emplace_back();
  }
  const int id = free_executions_.back();
  free_executions_.pop_back();
  const OpId op = program_.graph().OpOf(node);
  const int group = folding_.FirstGroup(set, group_class);
  executions_[id] = {.node = node,
                     .group_class = group_class,
                     .started = now_,
                     .network = network_,
                     .members = members,
                     .place = program_.PlanOf(op).SeatOf(group).place,
                     .legs_left = program_.LegsOf(op, group, network_)};
  StartLeg(id, /*is_first=*/true);
}

std::optional<Drag> Timekeeper::DragOf(const Execution& execution) const {
  const double overlap = program_.OpOf(execution.node).overlap;
  if (overlap == 1) return std::nullopt;
  return Drag{execution.node, program_.graph().OpOf(execution.node),
              ActivityOf(*execution.legs_left[0]), overlap};
}

Ledger::Entry Timekeeper::EntryOf(const Execution& execution) const {
  return {ActivityOf(*execution.legs_left[0]), execution.leg_started,
          program_.graph().OpOf(execution.node)};
}

void Timekeeper::StartLeg(int id, bool is_first) {
  Execution& execution = executions_[id];
  if (execution.legs_left.empty()) return EndExecution(id);
  execution.leg_started = now_;
  const Ledger::Entry entry = EntryOf(execution);
  for (const int member : execution.members) ledger_.Begin(member, entry);
  if (const std::optional<Drag> drag = DragOf(execution)) {
    for (const int member : execution.members) drags_[member].Add(*drag);
    speeds_are_stale_ = true;
  }
  Leg* leg = execution.legs_left[0];
  transport_.Start(
      {id, execution.node, leg, execution.place, execution.group_class,
       program_.OpOf(execution.node).size,
       LaunchOverhead(*leg, is_first, program_.machine().hardware()), IsHalted(execution)},
      now_);
}

void Timekeeper::EndLeg(int id) {
  Execution& execution = executions_[id];
  const Ledger::Entry entry = EntryOf(execution);
  for (const int member : execution.members) ledger_.End(member, entry, now_);
  if (const std::optional<Drag> drag = DragOf(execution)) {
    for (const int member : execution.members) drags_[member].Remove(*drag);
    speeds_are_stale_ = true;
  }
  execution.legs_left = execution.legs_left.subspan(1);
  StartLeg(id, /*is_first=*/false);
}

void Timekeeper::EndExecution(int id) {
  const Execution& execution = executions_[id];
  op_times_.Add(program_.graph().OpOf(execution.node), execution.group_class,
                now_ - execution.started, execution.network);
  for (const int member : execution.members) crew_.NodeEnded(member, execution.node);
  free_executions_.push_back(id);
}

absl::Status Timekeeper::Deadlock() const {
  std::vector<StuckCollective> stuck;
  stuck.reserve(gathering_.size());
  for (const auto& [key, joined] : gathering_) stuck.push_back({key.first, key.second, joined});
  for (const Execution& execution : executions_) {
    if (!execution.legs_left.empty())
      stuck.push_back({execution.node,
                       execution.group_class,
                       {execution.members.begin(), execution.members.end()}});
  }
  return ExplainDeadlock(program_, folding_, faults_, std::move(stuck), now_);
}

absl::StatusOr<Outcome> Timekeeper::TakeOutcome() {
  if (devices_left_ > 0) return Deadlock();
  Outcome outcome{.total = now_,
                  .ops = op_times_.Summarise(),
                  .chip_actors = crew_.chip_actors(),
                  .host_actors = crew_.host_actors()};
  ledger_.Report(last_device_, outcome);
  transport_.Report(outcome);
  return outcome;
}

}  // namespace slicesim
