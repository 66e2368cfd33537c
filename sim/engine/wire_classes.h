// The wires' side of folding: wires are alike if the same kinds of groups load them equally.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/engine/wire_usage.h"

namespace slicesim {

// The legs that may run beside others on the same kind of wire. The rest run at the core's speed,
// so where their traffic goes sets no groups apart.
using Contenders = std::set<const Leg*>;

struct WireClasses {
  int count = 0;
  // For contenders, by class of groups: the seconds per byte that all groups of the class put on
  // one wire of each class.
  std::map<LegOnNetwork, std::vector<WireLoads>> loads;
};

class WireSigner {
 public:
  // With `keep_apart`, no two wires are alike.
  WireSigner(const WireUsage& usage, const Contenders& contenders, bool keep_apart);

  // Mixes into each group's signature the signatures of the wires that it loads.
  void Refine(GroupSignatures& groups) const;

  // `groups` must be stable under Refine.
  WireClasses Classify(const GroupSignatures& groups,
                       const std::vector<Partition>& group_classes) const;

 private:
  Partition AlikeSlices(const GroupSignatures& groups) const;
  std::vector<Signature> SignWires(int slice, const GroupSignatures& groups) const;

  const WireUsage& usage_;
  bool keep_apart_;
  std::vector<std::vector<const Loading*>> by_slice_;  // Of the contenders.
};

}  // namespace slicesim
