// What every leg of a program puts on every wire, in every state of the network.
#pragma once

#include <map>
#include <vector>

#include "sim/engine/outcome.h"
#include "sim/engine/partition.h"
#include "sim/engine/program.h"

namespace slicesim {

// A leg, and the index of a state of the network.
using LegOnNetwork = std::pair<const Leg*, int>;

// One leg's load on one slice.
struct Loading {
  GroupSetId groups;
  LegOnNetwork leg;
  Signature signature;  // Of the leg and the network.
  const SliceLoad& load;
};

// By group set, then group.
using GroupSignatures = std::vector<std::vector<Signature>>;

class WireUsage {
 public:
  explicit WireUsage(const Program& program);

  int wires_per_slice() const { return wires_per_slice_; }
  const std::vector<std::vector<Loading>>& by_slice() const { return by_slice_; }
  WireKinds KindsOf(const LegOnNetwork& leg) const { return kinds_.at(leg); }

  // Slices of one class are loaded alike, wire by wire, by groups of the same signatures.
  Partition AlikeSlices(const GroupSignatures& groups) const;

  // `carried` has, by class of groups, the bytes of the buffers for which one group ran the leg.
  std::vector<SliceWires<Seconds>> BusyTimes(
      const std::map<LegOnNetwork, std::vector<Bytes>>& carried,
      const std::vector<Partition>& group_classes) const;

 private:
  int wires_per_slice_;
  std::vector<std::vector<Loading>> by_slice_;
  std::map<LegOnNetwork, WireKinds> kinds_;
};

}  // namespace slicesim
