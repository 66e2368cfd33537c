// A machine's wires in one state of repair, and the routes over them.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/units.h"
#include "topology/machine.h"
#include "topology/slice_router.h"
#include "topology/wire_load.h"
#include "topology/wires.h"

namespace slicesim {

// The share of its rate that each damaged wire keeps, by its number across the machine. Only an ICI
// link may keep none.
using Damage = std::map<int, double>;

// In place of a device: the host of the device at a transfer's other end.
inline constexpr DeviceId kOwnHost = -1;

// The shares of their rates that wires give to one collective's payload.
struct Efficiency {
  double neighbours = 1;  // ICI, one hop.
  double routed = 1;      // ICI, through other chips.
  double dcn = 1;
};

// The routing methods append loads on wires, numbered across the machine and enlarged by the
// inefficiency; free wires are left out. They return the latency, which is infinite if no route is
// left.
class Network {
 public:
  Network(const Machine& machine, Damage damage);

  const Machine& machine() const { return *machine_; }
  const Wires& wires() const { return wires_; }
  // By wire. 0 for one that is free or down.
  const std::vector<double>& seconds_per_byte() const { return seconds_per_byte_; }
  bool IsDamaged(int slice) const;
  bool is_damaged() const { return !damage_.empty(); }
  bool has_dead_links() const { return has_dead_links_; }
  // Whether traffic may leave its x-y-z route, and arrive over any link.
  bool SpreadsTraffic() const { return has_dead_links_ || machine_->torus().twisted(); }
  // Healthy slices share one router.
  SliceRouter& RouterOf(int slice) const { return *routers_[slice]; }

  // By slice: the links' weights with which an all-to-all among the devices balances its detours.
  std::vector<std::span<const double>> WeightsOfAllToAll(std::span<const DeviceId> devices) const;

  // `weights` is for one pair of such an all-to-all.
  Seconds Route(DeviceId from, DeviceId to, double bytes, const Efficiency& efficiency,
                WireLoads& loads, std::span<const double> weights = {}) const;

  // One byte from each device to each other one.
  Seconds RouteAllPairs(std::span<const DeviceId> devices, const Efficiency& efficiency,
                        WireLoads& loads) const;

  // One end of traffic between slices: what the device sends, or what it receives.
  void LoadDcn(const Location& end, Way way, double bytes, const Efficiency& efficiency,
               WireLoads& loads) const;

  // Of one step whose longest route has `hops`, which may be kUnreachable.
  Seconds IciLatency(int hops) const;
  Seconds dcn_latency() const { return dcn_latency_; }

 private:
  void Load(int slice, int wire, double bytes, WireLoads& loads) const;
  Seconds RouteAllPairsInSlice(std::span<const DeviceId> devices, const Efficiency& efficiency,
                               WireLoads& loads) const;

  const Machine* machine_;
  Wires wires_;
  Damage damage_;
  bool has_dead_links_ = false;
  Seconds step_latency_;
  Seconds dcn_latency_;
  std::vector<double> seconds_per_byte_;
  std::vector<std::shared_ptr<SliceRouter>> routers_;
};

}  // namespace slicesim
