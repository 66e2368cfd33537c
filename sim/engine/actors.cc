#include "sim/engine/actors.h"

#include <map>

#include "absl/strings/str_cat.h"

namespace slicesim {

Crew::Crew(const Program& program, const Folding& folding, Platform& platform,
           Switchboard& switchboard)
    : program_(program), folding_(folding), switchboard_(switchboard) {
  std::map<std::pair<int, int>, Inbox*> hosts;
  std::pair<int, int> last_chip = {-1, -1};
  for (const DeviceId device : folding.devices.first_member) {
    const Location& at = program.machine().Locate(device);
    Inbox*& host = hosts[{at.slice, at.host}];
    if (host == nullptr) {
      host = &hosts_.emplace_back();
      platform.AddActor(absl::StrCat("host ", at.slice, ".", at.host), [this, inbox = host] {
        switchboard_.Serve(*inbox, std::bind_front(&Crew::RunHost, this));
      });
    }
    if (std::exchange(last_chip, {at.slice, at.chip}) != std::pair(at.slice, at.chip)) {
      platform.AddActor(absl::StrCat("chip ", at.slice, ".", at.chip),
                        [this, inbox = &chips_.emplace_back()] {
                          switchboard_.Serve(*inbox, std::bind_front(&Crew::RunChip, this));
                        });
    }
    walkers_.push_back(
        {.chip = &chips_.back(), .host = host, .rounds_left = program.graph().repeat()});
  }
}

void Crew::Launch() {
  for (int device = 0; device < walkers_.size(); ++device) {
    switchboard_.Post(*walkers_[device].host, {Signal::Kind::kLaunch, device});
  }
}

void Crew::NodeEnded(int device, NodeId node) {
  const Walker& walker = walkers_[device];
  // Only the loader answers through its host, so that no chip hears of one instant in two batches
  // merely because one of its collectives crossed DCN.
  const bool loaded = program_.OpOf(node).work == Work::kInput;
  switchboard_.Post(loaded ? *walker.host : *walker.chip, {Signal::Kind::kDone, device, node});
}

void Crew::Dismiss() {
  std::vector<Inbox*> inboxes;
  for (std::deque<Inbox>* actors : {&chips_, &hosts_}) {
    for (Inbox& inbox : *actors) inboxes.push_back(&inbox);
  }
  switchboard_.Close(inboxes);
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
    } else {
      switchboard_.Post(*walkers_[signal.device].chip, signal);
    }
  }
}

void Crew::RunChip(std::span<const Signal> signals) {
  std::vector<NodeId> ended;
  for (const auto [kind, device, node] : signals) {
    Walker& walker = walkers_[device];
    if (kind == Signal::Kind::kLaunch) {
      BeginRound(device, ended);
    } else if (--walker.pending[node] == 0) {
      const Work work = program_.OpOf(node).work;
      if (work == Work::kCompute || work == Work::kBubble) walker.computing = false;
      ended.push_back(node);
    }
    Retire(device, ended);
  }
  // Only now, so that the earliest of all nodes that became ready at this instant goes first.
  for (const Signal& signal : signals) {
    Walker& walker = walkers_[signal.device];
    if (walker.computing || walker.ready_to_compute.empty()) continue;
    walker.computing = true;
    Request(signal.device, walker.ready_to_compute.top());
    walker.ready_to_compute.pop();
  }
}

void Crew::BeginRound(int device, std::vector<NodeId>& ended) {
  const OpGraph& graph = program_.graph();
  Walker& walker = walkers_[device];
  if (walker.rounds_left-- == 0 || graph.nodes() == 0) {
    switchboard_.PostToTimekeeper({Signal::Kind::kExit, device});
    return;
  }
  walker.nodes_left = graph.nodes();
  walker.pending.resize(graph.nodes());
  for (NodeId node = 0; node < graph.nodes(); ++node) {
    walker.pending[node] = static_cast<int>(graph.After(node).size());
    if (walker.pending[node] == 0) MakeReady(device, node, ended);
  }
}

void Crew::MakeReady(int device, NodeId node, std::vector<NodeId>& ended) {
  const Op& op = program_.OpOf(node);
  Walker& walker = walkers_[device];
  walker.pending[node] = op.work == Work::kCollective
                             ? static_cast<int>(folding_.groups[op.groups].of_device[device].size())
                             : 1;
  if (op.work == Work::kCompute || op.work == Work::kBubble) {
    walker.ready_to_compute.push(node);
  } else if (walker.pending[node] > 0) {
    Request(device, node);
  } else {
    ended.push_back(node);  // The device is in none of its groups.
  }
}

void Crew::Retire(int device, std::vector<NodeId>& ended) {
  Walker& walker = walkers_[device];
  while (!ended.empty()) {
    const NodeId node = ended.back();
    ended.pop_back();
    for (const NodeId follower : program_.Followers(node)) {
      if (--walker.pending[follower] == 0) MakeReady(device, follower, ended);
    }
    if (--walker.nodes_left == 0) BeginRound(device, ended);
  }
}

void Crew::Request(int device, NodeId node) {
  const Signal signal{Signal::Kind::kStart, device, node};
  if (GoesThroughHost(node)) {
    switchboard_.Post(*walkers_[device].host, signal);
  } else {
    switchboard_.PostToTimekeeper(signal);
  }
}

}  // namespace slicesim
