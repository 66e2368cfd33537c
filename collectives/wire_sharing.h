// Legs that run at the same time. Each waits out its latency, and then transfers at the pace that
// max-min sharing of its wires allows.
#pragma once

#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "collectives/leg.h"
#include "collectives/max_min.h"

namespace slicesim {

// The traffic of one group, or of one class of alike groups, on one leg. All its flights advance at
// one pace, so an event costs the same however many of them there are.
struct Stream {
  const Leg* leg;
  std::span<const WireLoad> loads;  // In seconds per byte of the collective's buffer.
  WireKinds kinds;                  // That any group of the leg uses.
};

// One buffer on its way along a stream.
struct Flight {
  int id;  // Small, and unique among running flights.
  // Flights of one node on one leg do not slow each other: their costs count each other's traffic.
  int node;
  int stream;
  Bytes size;
  Cost cost;  // With the wires to itself; finite.
  bool transferring = false;
  double left = 1;  // The share that remains of the transfer or, before that, of the latency.
};

class WireSharing {
 public:
  explicit WireSharing(int wires) : max_min_(wires) {}

  int AddStream(const Stream& stream);
  void Start(const Flight& flight, Seconds now);

  // Runs until some flights end or until `limit`, and returns that time. Appends their ids.
  Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended);

  // Stops all flights, and returns them with what they have left.
  std::vector<Flight> Recall(Seconds now);

  // The bytes of buffer that the stream has carried for flights that ended or were recalled.
  Bytes Carried(int stream) const { return streams_[stream].carried; }
  // Whether the stream ever ran beside other traffic on one of its kinds of wire.
  bool Contended(int stream) const { return streams_[stream].contended; }

 private:
  // Flights' ids, each with the reading of some clock at which it is due. The earliest is on top.
  using DueQueue = std::priority_queue<std::pair<Seconds, int>,
                                       std::vector<std::pair<Seconds, int>>, std::greater<>>;

  // A stream has a clock of its own, which runs at its pace.
  struct StreamState {
    Stream stream;
    DueQueue transfers;
    double bytes_per_second = 0;  // Of one flight at full pace.
    double pace = 1;
    Seconds clock;  // At `since`.
    Seconds since;
    Bytes carried;
    bool contended = false;

    Seconds NextEnd() const { return since + (transfers.top().first - clock) / pace; }
    void MoveClockTo(Seconds now) { clock += (now - std::exchange(since, now)) * pace; }
    void SetPace(double new_pace, Seconds now);
  };

  void BeginTransfer(const Flight& flight, Seconds now);
  void EndLatencies(Seconds now, std::vector<int>& ended);
  void EndTransfers(Seconds now, std::vector<int>& ended);
  WireKinds ContestedKinds() const;
  void Share(Seconds now);

  std::vector<Flight> flights_;  // By id.
  DueQueue latencies_;
  std::vector<StreamState> streams_;
  std::vector<int> active_;  // The streams that have transfers.
  bool paces_are_stale_ = false;
  MaxMinSharing max_min_;
  // The streams that shared wires last time, and the demands for which their paces were found.
  std::vector<int> sharing_;
  std::vector<WireUser> users_;
  std::vector<WireUser> last_users_;
  std::vector<double> paces_;
};

}  // namespace slicesim
