#include "sim/engine/actors.h"

#include <map>

namespace slicesim {

Crew::Crew(const Program& program, const Folding& folding, const HostLoop& loop,
           Switchboard& switchboard)
    : program_(program),
      folding_(folding),
      loop_(loop),
      switchboard_(switchboard),
      dispatchers_(folding.devices.classes(), Dispatcher(loop)) {
  std::map<std::pair<int, int>, ActorId> hosts;
  std::pair<int, int> last_chip = {-1, -1};
  ActorId chip = 0;
  for (const DeviceId device : folding.devices.first_member) {
    const Location& at = program.machine().Locate(device);
    const auto [host, is_new] = hosts.try_emplace({at.slice, at.host});
    if (is_new) {
      host->second = switchboard.AddActor([this](auto signals) { RunHost(signals); });
      ++host_actors_;
    }
    if (std::exchange(last_chip, {at.slice, at.chip}) != std::pair(at.slice, at.chip)) {
      chip = switchboard.AddActor([this](auto signals) { RunChip(signals); });
      ++chip_actors_;
    }
    walkers_.push_back({.chip = chip, .host = host->second});
  }
}

void Crew::Launch() {
  for (int device = 0; device < walkers_.size(); ++device) {
    switchboard_.Post(walkers_[device].host, {Signal::Kind::kLaunch, device});
  }
}

// Straight to the chip, even if the node started through the host, so that the chip hears of all
// that ends at one instant in one batch.
void Crew::NodeEnded(int device, NodeId node) {
  switchboard_.Post(walkers_[device].chip, {Signal::Kind::kDone, device, node});
}

void Crew::ChoreEnded(int device) {
  switchboard_.Post(walkers_[device].host, {Signal::Kind::kDone, device});
}

Crew::Core* Crew::Walker::CoreFor(Work work) {
  if (work == Work::kCompute || work == Work::kBubble) return &tensor_core;
  return work == Work::kSparse ? &sparse_cores : nullptr;
}

bool Crew::GoesThroughHost(NodeId node) const {
  const Op& op = program_.OpOf(node);
  if (op.work != Work::kCollective) return op.work == Work::kInput;
  return IsHostCopy(op.collective) || program_.CrossesDcn(program_.graph().OpOf(node));
}

void Crew::RunHost(std::span<const Signal> signals) {
  for (const Signal& signal : signals) {
    if (signal.kind == Signal::Kind::kStart) {
      switchboard_.PostToTimekeeper(signal);
      continue;
    }
    if (signal.kind == Signal::Kind::kDone) dispatchers_[signal.device].ChoreEnded();
    if (signal.kind == Signal::Kind::kExit) dispatchers_[signal.device].StepEnded();
    Dispatch(signal.device);
  }
}

void Crew::Dispatch(int device) {
  while (const std::optional<Signal::Kind> kind = dispatchers_[device].Next()) {
    if (kind == Signal::Kind::kLaunch) {
      switchboard_.Post(walkers_[device].chip, {*kind, device});
    } else {
      switchboard_.PostToTimekeeper({*kind, device});
    }
  }
}

void Crew::RunChip(std::span<const Signal> signals) {
  for (const auto [kind, device, node] : signals) {
    Walker& walker = walkers_[device];
    if (kind == Signal::Kind::kLaunch) {
      walker.rounds_left = program_.graph().repeat();
      BeginRound(device);
    } else if (--walker.pending[node] == 0) {
      if (Core* core = walker.CoreFor(program_.OpOf(node).work)) core->busy = false;
      ended_.push_back(node);
    }
    Retire(device);
  }
  // Only now, so that the earliest of all nodes that became ready at this instant goes first.
  for (const Signal& signal : signals) {
    Walker& walker = walkers_[signal.device];
    StartNextOn(walker.tensor_core, signal.device);
    StartNextOn(walker.sparse_cores, signal.device);
  }
}

void Crew::StartNextOn(Core& core, int device) {
  if (core.busy || core.ready.empty()) return;
  core.busy = true;
  Request(device, core.ready.top());
  core.ready.pop();
}

void Crew::BeginRound(int device) {
  const OpGraph& graph = program_.graph();
  Walker& walker = walkers_[device];
  if (walker.rounds_left-- == 0 || graph.nodes() == 0) {
    switchboard_.Post(walker.host, {Signal::Kind::kExit, device});
    return;
  }
  walker.nodes_left = graph.nodes();
  walker.pending.resize(graph.nodes());
  for (NodeId node = 0; node < graph.nodes(); ++node) {
    walker.pending[node] = static_cast<int>(graph.After(node).size());
    if (walker.pending[node] == 0) MakeReady(device, node);
  }
}

void Crew::MakeReady(int device, NodeId node) {
  const Op& op = program_.OpOf(node);
  Walker& walker = walkers_[device];
  walker.pending[node] = op.work == Work::kCollective
                             ? static_cast<int>(folding_.groups[op.groups].of_device[device].size())
                             : 1;
  if (Core* core = walker.CoreFor(op.work)) {
    core->ready.push(node);
  } else if (walker.pending[node] > 0) {
    Request(device, node);
  } else {
    ended_.push_back(node);  // The device is in none of its groups.
  }
}

void Crew::Retire(int device) {
  Walker& walker = walkers_[device];
  while (!ended_.empty()) {
    const NodeId node = ended_.back();
    ended_.pop_back();
    for (const NodeId follower : program_.Followers(node)) {
      if (--walker.pending[follower] == 0) MakeReady(device, follower);
    }
    if (--walker.nodes_left == 0) BeginRound(device);
  }
}

void Crew::Request(int device, NodeId node) {
  const Signal signal{Signal::Kind::kStart, device, node};
  if (GoesThroughHost(node)) {
    switchboard_.Post(walkers_[device].host, signal);
  } else {
    switchboard_.PostToTimekeeper(signal);
  }
}

}  // namespace slicesim
