#include "sim/engine/core_transport.h"

#include <algorithm>

namespace slicesim {

CoreTransport::CoreTransport(const Epochs& epochs, const WireClasses& wires)
    : epochs_(epochs), wires_(wires), sharing_(wires.count), busy_(wires.count) {}

void CoreTransport::Price(Running& running) const {
  const LegRun& run = running.run;
  running.cost = run.leg->CostOn(epochs_.networks[network_], run.place, run.size);
  running.cost.latency += run.overhead;
  const auto loads = wires_.loads.find({run.leg, network_});
  running.loads =
      loads == wires_.loads.end() ? std::span<const WireLoad>() : loads->second[run.group_class];
}

void CoreTransport::Start(const LegRun& run, Seconds now) {
  Running& running = running_.emplace_back(Running{.run = run});
  Price(running);
  SetPace(running, running.stalled() ? 0 : 1, now);
}

void CoreTransport::Reconfigure(int network, const std::function<bool(int job)>& halted,
                                Seconds now) {
  network_ = network;
  for (Running& running : running_) {
    SetPace(running, 0, now);
    running.run.halted = halted(running.run.job);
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
  if (!running.transferring) return;
  for (const auto [wire, seconds_per_byte] : running.loads) {
    busy_[wire] += Seconds(seconds_per_byte * running.run.size.value() * share);
  }
}

void CoreTransport::Share(Seconds now) {
  std::vector<Running*> active;
  std::vector<WireUser> users;
  for (Running& running : running_) {
    if (!running.transferring || running.stalled() || running.cost.transfer == Seconds(0)) continue;
    active.push_back(&running);
    users.push_back({running.loads, (running.run.size / running.cost.transfer).value()});
  }
  const std::vector<double> paces = sharing_.Paces(users);
  for (size_t i = 0; i < active.size(); ++i) SetPace(*active[i], paces[i], now);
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
        running = {running.run, running.cost, running.loads, /*transferring=*/true};
        SetPace(running, 1, now);
      }
      if (is_due(running)) ended.push_back(running.run.job);
    }
    std::erase_if(running_, is_due);
  }
  return now;
}

void CoreTransport::Report(Outcome& outcome) const {
  for (const auto& [first_slice, slices, classes] : wires_.class_of) {
    std::vector<Seconds> busy(classes.size());
    std::ranges::transform(classes, busy.begin(),
                           [&](int wire_class) { return busy_[wire_class]; });
    outcome.busy.push_back({first_slice, slices, std::move(busy)});
  }
}

}  // namespace slicesim
