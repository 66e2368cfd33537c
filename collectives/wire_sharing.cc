#include "collectives/wire_sharing.h"

#include <algorithm>
#include <array>

#include "collectives/instant.h"

namespace slicesim {

void WireSharing::StreamState::SetPace(double new_pace, Seconds now) {
  if (new_pace == pace) return;
  MoveClockTo(now);
  pace = new_pace;
}

int WireSharing::AddStream(const Stream& stream) {
  streams_.push_back({.stream = stream});
  return static_cast<int>(streams_.size()) - 1;
}

void WireSharing::Start(const Flight& flight, Seconds now) {
  if (flights_.size() <= flight.id) flights_.resize(flight.id + 1);
  flights_[flight.id] = flight;
  if (flight.transferring && flight.cost.transfer > Seconds(0)) return BeginTransfer(flight, now);
  latencies_.emplace(now + flight.cost.latency * (flight.transferring ? 0 : flight.left),
                     flight.id);
}

void WireSharing::BeginTransfer(const Flight& flight, Seconds now) {
  StreamState& state = streams_[flight.stream];
  if (state.transfers.empty()) {
    active_.push_back(flight.stream);
    state.bytes_per_second = (flight.size / flight.cost.transfer).value();
    state.clock = Seconds(0);
    state.since = now;
  }
  state.MoveClockTo(now);
  state.transfers.emplace(state.clock + flight.cost.transfer * flight.left, flight.id);
  paces_are_stale_ = true;
}

void WireSharing::EndLatencies(Seconds now, std::vector<int>& ended) {
  for (; !latencies_.empty() && latencies_.top().first <= EndOfInstant(now); latencies_.pop()) {
    Flight& flight = flights_[latencies_.top().second];
    if (!std::exchange(flight.transferring, true)) flight.left = 1;
    if (now + flight.cost.transfer > EndOfInstant(now)) {
      BeginTransfer(flight, now);
    } else {
      streams_[flight.stream].carried += flight.size * flight.left;
      ended.push_back(flight.id);
    }
  }
}

void WireSharing::EndTransfers(Seconds now, std::vector<int>& ended) {
  const size_t before = ended.size();
  for (const int stream : active_) {
    StreamState& state = streams_[stream];
    for (; !state.transfers.empty() && state.NextEnd() <= EndOfInstant(now);
         state.transfers.pop()) {
      const Flight& flight = flights_[state.transfers.top().second];
      state.carried += flight.size * flight.left;
      ended.push_back(flight.id);
    }
  }
  if (ended.size() == before) return;
  std::erase_if(active_, [&](int stream) { return streams_[stream].transfers.empty(); });
  paces_are_stale_ = true;
}

// The kinds of wire that carry more than one leg, or one leg for more than one node.
WireKinds WireSharing::ContestedKinds() const {
  using LegOfNode = std::pair<const Leg*, int>;
  std::array<LegOfNode, kWireKinds> first = {};
  LegOfNode last = {};
  WireKinds contested;
  for (const int stream : active_) {
    const StreamState& state = streams_[stream];
    if (state.transfers.size() > 1) contested |= state.stream.kinds;
    const LegOfNode user = {state.stream.leg, flights_[state.transfers.top().second].node};
    if (active_.size() == 1 || std::exchange(last, user) == user) continue;
    for (int kind = 0; kind < kWireKinds; ++kind) {
      if (!state.stream.kinds[kind]) continue;
      if (first[kind].first == nullptr) first[kind] = user;
      if (first[kind] != user) contested[kind] = true;
    }
  }
  return contested;
}

void WireSharing::Share(Seconds now) {
  const WireKinds contested = ContestedKinds();
  sharing_.clear();
  users_.clear();
  for (const int stream : active_) {
    StreamState& state = streams_[stream];
    if ((state.stream.kinds & contested).none()) {
      state.SetPace(1, now);
      continue;
    }
    state.contended = true;
    sharing_.push_back(stream);
    users_.push_back({state.stream.loads, state.bytes_per_second * state.transfers.size()});
  }
  if (users_.empty()) return;
  const auto same = [](const WireUser& a, const WireUser& b) {
    return a.loads.data() == b.loads.data() && a.scale == b.scale;
  };
  if (!std::ranges::equal(users_, last_users_, same)) {
    paces_ = max_min_.Paces(users_);
    users_.swap(last_users_);
  }
  for (size_t i = 0; i < sharing_.size(); ++i) streams_[sharing_[i]].SetPace(paces_[i], now);
}

Seconds WireSharing::Advance(Seconds now, Seconds limit, std::vector<int>& ended) {
  while (ended.empty()) {
    if (std::exchange(paces_are_stale_, false)) Share(now);
    Seconds next = latencies_.empty() ? Seconds::Infinite() : latencies_.top().first;
    for (const int stream : active_) next = std::min(next, streams_[stream].NextEnd());
    if (next == Seconds::Infinite() || next > EndOfInstant(limit)) return limit;
    now = std::clamp(next, now, limit);
    EndTransfers(now, ended);
    EndLatencies(now, ended);
  }
  return now;
}

std::vector<Flight> WireSharing::Recall(Seconds now) {
  const auto share_of = [](Seconds left, Seconds whole) {
    return left > Seconds(0) ? left / whole : 0;
  };
  std::vector<Flight> recalled;
  for (; !latencies_.empty(); latencies_.pop()) {
    Flight& flight = recalled.emplace_back(flights_[latencies_.top().second]);
    if (!flight.transferring && flight.cost.latency > Seconds(0))
      flight.left = share_of(latencies_.top().first - now, flight.cost.latency);
  }
  for (const int stream : active_) {
    StreamState& state = streams_[stream];
    for (state.MoveClockTo(now); !state.transfers.empty(); state.transfers.pop()) {
      Flight& flight = recalled.emplace_back(flights_[state.transfers.top().second]);
      const double left = share_of(state.transfers.top().first - state.clock, flight.cost.transfer);
      state.carried += flight.size * (std::exchange(flight.left, left) - left);
    }
  }
  active_.clear();
  return recalled;
}

}  // namespace slicesim
