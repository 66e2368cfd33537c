#pragma once

#include <span>

#include "topology/network.h"

namespace slicesim {

// The devices for which an algorithm makes a schedule. The schedule then moves the right data for
// any team of that size; where they are decides only how fast it is.
class Team {
 public:
  Team(const Network& network, std::span<const DeviceId> devices)
      : network_(&network), devices_(devices) {}

  int size() const { return static_cast<int>(devices_.size()); }
  const Torus& torus() const { return network_->machine().torus(); }
  int devices_per_chip() const { return network_->machine().devices_per_chip(); }
  const Location& Locate(int member) const { return network_->machine().Locate(devices_[member]); }

  bool InOneSlice() const;
  // Hops on the healthy torus. All other slices are equally far, and farther than any chip.
  int Distance(int a, int b) const;
  // Whether a link joins the two members' chips, and is down.
  bool DeadLinkBetween(int a, int b) const;

 private:
  const Network* network_;
  std::span<const DeviceId> devices_;
};

}  // namespace slicesim
