// `links` detail: replays each schedule step by step, with every message a SimGrid flow. It shares
// the schedules and the routes with the core, and none of its costs, so that each checks the other.
#pragma once

#include <functional>
#include <list>
#include <vector>

#include "sim/engine/platform.h"
#include "sim/engine/program.h"
#include "sim/engine/transport.h"

namespace slicesim {

struct MessageCount {
  double total = 0;
  double largest_step = 0;  // Of one leg, over all its groups.
};

// What replaying the program takes, if the network stays as it starts.
MessageCount CountMessages(const Program& program);

// About how many flows the largest all-to-all starts at once, in any state of the network. A
// message is one flow for each of the paths over which it is spread.
double MostAllToAllFlows(const Program& program);

class FlowTransport : public Transport {
 public:
  FlowTransport(const Program& program, Platform& platform,
                std::function<void(double)> on_progress);
  ~FlowTransport() override;

  void Start(const LegRun& run, Seconds now) override;
  void Reconfigure(int network_index, const std::function<bool(int execution)>& halted,
                   Seconds now) override;
  Seconds Advance(Seconds now, Seconds limit, std::vector<int>& ended) override;
  void Report(Outcome& outcome) const override;

 private:
  struct Delivery;
  struct Flow;
  struct LegReplay;
  struct TeamReplay;
  struct StrandReplay;

  const Network& network() const { return program_.epochs().networks[network_]; }
  void BeginPhase(const std::shared_ptr<TeamReplay>& team, Seconds start, std::vector<int>& ended);
  // Returns false if the strand has no step left.
  bool BeginStep(StrandReplay& strand, Seconds start);
  Seconds RouteDelivery(const StrandReplay& strand, const Delivery& delivery,
                        WireLoads& loads) const;
  void PlanLaunch(StrandReplay& strand, Seconds start) const;
  void LaunchFlows(StrandReplay& strand);
  void Recall(StrandReplay& strand);
  void MoveOn(Seconds now, std::vector<int>& ended);

  const Program& program_;
  Platform& platform_;
  std::function<void(double)> on_progress_;
  double messages_expected_;
  double messages_sent_ = 0;
  int64_t flows_ = 0;
  int network_ = 0;
  std::vector<simgrid::s4u::Link*> links_;  // By wire; null for a free one.
  std::vector<Seconds> busy_;               // By wire.
  std::list<StrandReplay> strands_;
};

}  // namespace slicesim
