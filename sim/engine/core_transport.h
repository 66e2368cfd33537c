// `folded` and `chips` detail: legs take the time that the core gives them, and share their wires.
#pragma once

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "collectives/wire_sharing.h"
#include "sim/engine/epochs.h"
#include "sim/engine/folding.h"
#include "sim/engine/transport.h"

namespace slicesim {

class CoreTransport : public Transport {
 public:
  CoreTransport(const Epochs& epochs, const Folding& folding, const WireUsage& usage);

  void Start(const LegRun& run, Seconds now) override;
  void Reconfigure(int network, const std::function<bool(int execution)>& halted,
                   Seconds now) override;
  Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended) override;
  void Report(Outcome& outcome) const override;

  // Adds each leg that ran beside another on the same kind of wire. If the folding was made without
  // one of those, the run is void.
  void AddContenders(Contenders& contenders) const;

 private:
  // A stream of `sharing_`, with the cost of its latest buffer: the next is usually as large.
  struct PricedStream {
    int number;
    Bytes size;
    Cost cost;
  };

  const PricedStream& StreamOf(const LegRun& run);
  // Prices the flight on the network as it is now, and starts it unless it cannot move.
  void Launch(Flight flight, Seconds now);

  const Epochs& epochs_;
  const Folding& folding_;
  const WireUsage& usage_;
  int network_ = 0;
  WireSharing sharing_;
  // By leg and class of groups.
  absl::flat_hash_map<std::pair<LegOnNetwork, int>, PricedStream> streams_;
  std::vector<LegRun> runs_;     // By execution.
  std::vector<Flight> stalled_;  // By a host that is down, or for want of a route.
};

}  // namespace slicesim
