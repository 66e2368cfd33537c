#pragma once

#include <vector>

#include "collectives/max_min.h"
#include "sim/engine/epochs.h"
#include "sim/engine/folding.h"
#include "sim/engine/transport.h"

namespace slicesim {

// A leg waits out its latency and then transfers, at the core's speed or at the pace that max-min
// sharing of its wires allows.
class CoreTransport : public Transport {
 public:
  // Adds to `contenders` each leg that meets another. If `folding` was made without one of those,
  // the run is void.
  CoreTransport(const Epochs& epochs, const Folding& folding, const WireUsage& usage,
                Contenders& contenders);

  void Start(const LegRun& run, Seconds now) override;
  void Reconfigure(int network, const std::function<bool(int execution)>& halted,
                   Seconds now) override;
  Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended) override;
  void Report(Outcome& outcome) const override;

 private:
  struct Running {
    LegRun run;
    Cost cost;
    std::span<const WireLoad> loads;
    WireKinds kinds;
    std::vector<Bytes>* carried;
    bool transferring = false;
    // Of the latency, or of the transfer: the share that was left at `since`.
    double left = 1;
    Seconds since;
    double pace = 0;
    Seconds end = Seconds::Infinite();

    bool stalled() const { return run.halted || cost.latency == Seconds::Infinite(); }
    bool needs_wires() const { return transferring && !stalled() && cost.transfer > Seconds(0); }
    Seconds duration() const { return transferring ? cost.transfer : cost.latency; }
  };

  void Price(Running& running);
  static void SetPace(Running& running, double pace, Seconds now);
  static void BookProgress(Running& running, double share);
  WireKinds ContestedKinds() const;
  void Share(Seconds now);

  const Epochs& epochs_;
  const Folding& folding_;
  const WireUsage& usage_;
  Contenders& contenders_;
  int network_ = 0;
  std::vector<Running> running_;
  bool shares_are_stale_ = false;
  MaxMinSharing sharing_;
  std::map<LegOnNetwork, std::vector<Bytes>> carried_;  // By class of groups.
};

}  // namespace slicesim
