#include "sim/engine/core_transport.h"

#include <algorithm>

namespace slicesim {

CoreTransport::CoreTransport(const Epochs& epochs, const Folding& folding, const WireUsage& usage,
                             Contenders& contenders)
    : epochs_(epochs),
      folding_(folding),
      usage_(usage),
      contenders_(contenders),
      sharing_(folding.wires.count) {}

void CoreTransport::Price(Running& running) {
  const LegRun& run = running.run;
  const LegOnNetwork leg = {run.leg, network_};
  running.cost = run.leg->CostOn(epochs_.networks[network_], run.place, run.size);
  running.cost.latency += run.overhead;
  const auto loads = folding_.wires.loads.find(leg);
  running.loads = loads == folding_.wires.loads.end() ? std::span<const WireLoad>()
                                                      : loads->second[run.group_class];
  running.kinds = usage_.KindsOf(leg);
  running.carried = &carried_[leg];
  if (running.carried->size() <= run.group_class) running.carried->resize(run.group_class + 1);
}

void CoreTransport::Start(const LegRun& run, Seconds now) {
  Running& running = running_.emplace_back(Running{.run = run});
  Price(running);
  SetPace(running, running.stalled() ? 0 : 1, now);
}

void CoreTransport::Reconfigure(int network, const std::function<bool(int execution)>& halted,
                                Seconds now) {
  network_ = network;
  for (Running& running : running_) {
    SetPace(running, 0, now);
    running.run.halted = halted(running.run.execution);
    Price(running);
    SetPace(running, running.stalled() ? 0 : 1, now);
  }
  shares_are_stale_ = true;
}

void CoreTransport::SetPace(Running& running, double pace, Seconds now) {
  if (pace == running.pace) return;
  if (running.pace > 0 && now > running.since) {
    BookProgress(running,
                 std::min(running.left, running.pace * (now - running.since) / running.duration()));
  }
  running.since = now;
  running.pace = pace;
  running.end = pace == 0 ? Seconds::Infinite() : now + running.duration() * running.left / pace;
}

void CoreTransport::BookProgress(Running& running, double share) {
  running.left -= share;
  if (running.transferring) (*running.carried)[running.run.group_class] += running.run.size * share;
}

// The groups that run one leg of one node do not contend: their prices count each other's traffic.
WireKinds CoreTransport::ContestedKinds() const {
  std::array<const LegRun*, kWireKinds> first = {};
  WireKinds contested;
  const LegRun* last = nullptr;
  const auto in_step = [](const LegRun* a, const LegRun& b) {
    return a->leg == b.leg && a->node == b.node;
  };
  for (const Running& running : running_) {
    if (!running.needs_wires() || (last != nullptr && in_step(last, running.run))) continue;
    last = &running.run;
    for (int kind = 0; kind < kWireKinds; ++kind) {
      if (!running.kinds[kind]) continue;
      if (first[kind] == nullptr) first[kind] = &running.run;
      if (!in_step(first[kind], running.run)) contested[kind] = true;
    }
  }
  return contested;
}

void CoreTransport::Share(Seconds now) {
  const WireKinds contested = ContestedKinds();
  std::vector<Running*> sharing;
  std::vector<WireUser> users;
  for (Running& running : running_) {
    if (!running.needs_wires()) continue;
    if ((running.kinds & contested).none()) {
      SetPace(running, 1, now);
      continue;
    }
    if (running.loads.empty()) contenders_.insert(running.run.leg);
    sharing.push_back(&running);
    users.push_back({running.loads, (running.run.size / running.cost.transfer).value()});
  }
  const std::vector<double> paces = sharing_.Paces(users);
  for (size_t i = 0; i < sharing.size(); ++i) SetPace(*sharing[i], paces[i], now);
}

Seconds CoreTransport::Advance(Seconds now, Seconds limit, std::vector<int>& ended) {
  while (ended.empty()) {
    if (std::exchange(shares_are_stale_, false)) Share(now);
    Seconds next = Seconds::Infinite();
    for (const Running& running : running_) next = std::min(next, running.end);
    if (next == Seconds::Infinite() || next > EndOfInstant(limit)) return limit;
    now = std::min(next, limit);
    shares_are_stale_ = true;
    const auto is_due = [&](const Running& running) { return running.end <= EndOfInstant(now); };
    for (Running& running : running_) {
      if (!is_due(running)) continue;
      BookProgress(running, running.left);
      if (!running.transferring) {
        running = {running.run,   running.cost,    running.loads,
                   running.kinds, running.carried, /*transferring=*/true};
        SetPace(running, 1, now);
      }
      if (is_due(running)) ended.push_back(running.run.execution);
    }
    std::erase_if(running_, is_due);
  }
  return now;
}

void CoreTransport::Report(Outcome& outcome) const {
  outcome.busy = usage_.BusyTimes(carried_, folding_.group_classes);
}

}  // namespace slicesim
