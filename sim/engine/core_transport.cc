#include "sim/engine/core_transport.h"

#include <algorithm>
#include <map>

namespace slicesim {

CoreTransport::CoreTransport(const Epochs& epochs, const Folding& folding, const WireUsage& usage)
    : epochs_(epochs), folding_(folding), usage_(usage), sharing_(folding.wires.count) {}

const CoreTransport::PricedStream& CoreTransport::StreamOf(const LegRun& run) {
  const LegOnNetwork leg = {run.leg, network_};
  const auto [entry, is_new] = streams_.try_emplace({leg, run.group_class});
  PricedStream& stream = entry->second;
  if (is_new) {
    const auto loads = folding_.wires.loads.find(leg);
    stream.number =
        sharing_.AddStream({run.leg,
                            loads == folding_.wires.loads.end() ? std::span<const WireLoad>()
                                                                : loads->second[run.group_class],
                            usage_.KindsOf(leg)});
  }
  if (is_new || stream.size != run.size) {
    stream.size = run.size;
    stream.cost = run.leg->CostOn(epochs_.networks[network_], run.place, run.size);
  }
  return stream;
}

void CoreTransport::Launch(Flight flight, Seconds now) {
  const LegRun& run = runs_[flight.id];
  const PricedStream& stream = StreamOf(run);
  flight.stream = stream.number;
  flight.cost = stream.cost;
  flight.cost.latency += run.overhead;
  if (run.halted || flight.cost.latency == Seconds::Infinite()) {
    stalled_.push_back(flight);
  } else {
    sharing_.Start(flight, now);
  }
}

void CoreTransport::Start(const LegRun& run, Seconds now) {
  if (runs_.size() <= run.execution) runs_.resize(run.execution + 1);
  runs_[run.execution] = run;
  Launch({.id = run.execution, .node = run.node, .size = run.size}, now);
}

void CoreTransport::Reconfigure(int network, const std::function<bool(int execution)>& halted,
                                Seconds now) {
  network_ = network;
  std::vector<Flight> flights = sharing_.Recall(now);
  flights.insert(flights.end(), stalled_.begin(), stalled_.end());
  stalled_.clear();
  for (const Flight& flight : flights) {
    runs_[flight.id].halted = halted(flight.id);
    Launch(flight, now);
  }
}

Seconds CoreTransport::Advance(Seconds now, Seconds limit, std::vector<int>& ended) {
  return sharing_.Advance(now, limit, ended);
}

void CoreTransport::AddContenders(Contenders& contenders) const {
  for (const auto& [key, stream] : streams_) {
    if (sharing_.Contended(stream.number)) contenders.insert(key.first.first);
  }
}

void CoreTransport::Report(Outcome& outcome) const {
  std::map<LegOnNetwork, std::vector<Bytes>> carried;
  for (const auto& [key, stream] : streams_) {
    const auto& [leg, group_class] = key;
    std::vector<Bytes>& by_class = carried[leg];
    by_class.resize(std::max<size_t>(by_class.size(), group_class + 1));
    by_class[group_class] = sharing_.Carried(stream.number);
  }
  outcome.busy = usage_.BusyTimes(carried, folding_.group_classes);
}

}  // namespace slicesim
