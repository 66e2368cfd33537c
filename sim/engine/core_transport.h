#pragma once

#include <vector>

#include "collectives/max_min.h"
#include "sim/engine/epochs.h"
#include "sim/engine/transport.h"
#include "sim/engine/wire_classes.h"

namespace slicesim {

// A leg waits out its latency and then transfers, at the core's speed or at the pace that max-min
// sharing of its wires allows.
class CoreTransport : public Transport {
 public:
  CoreTransport(const Epochs& epochs, const WireClasses& wires);

  void Start(const LegRun& run, Seconds now) override;
  void Reconfigure(int network, const std::function<bool(int job)>& halted, Seconds now) override;
  Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended) override;
  void Report(Outcome& outcome) const override;

 private:
  struct Running {
    LegRun run;
    Cost cost;
    std::span<const WireLoad> loads;
    bool transferring = false;
    // Of the latency, or of the transfer: the share that was left at `since`.
    double left = 1;
    Seconds since;
    double pace = 0;
    Seconds end = Seconds::Infinite();

    bool stalled() const { return run.halted || cost.latency == Seconds::Infinite(); }
    Seconds duration() const { return transferring ? cost.transfer : cost.latency; }
  };

  void Price(Running& running) const;
  void SetPace(Running& running, double pace, Seconds now);
  void BookProgress(Running& running, double share);
  void Share(Seconds now);

  const Epochs& epochs_;
  const WireClasses& wires_;
  int network_ = 0;
  std::vector<Running> running_;
  bool shares_are_stale_ = false;
  MaxMinSharing sharing_;
  std::vector<Seconds> busy_;  // By class of wires.
};

}  // namespace slicesim
