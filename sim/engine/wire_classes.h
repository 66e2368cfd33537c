// The wires' side of folding: wires are alike if the same kinds of groups load them equally.
#pragma once

#include <map>
#include <vector>

#include "sim/engine/colouring.h"
#include "sim/engine/outcome.h"
#include "sim/engine/program.h"

namespace slicesim {

// By group set, then group.
using GroupColours = std::vector<std::vector<Colour>>;

struct WireClasses {
  int count = 0;
  std::vector<SliceWires<int>> class_of;
  // By leg and network, then class of groups: the seconds per byte that all groups of the class put
  // on one wire of each class.
  std::map<std::pair<const Leg*, int>, std::vector<WireLoads>> loads;
};

// What every leg of a program puts on every wire, in every state of the network.
class WireUsage {
 public:
  // With `keep_apart`, no two wires are alike.
  WireUsage(const Program& program, bool keep_apart);

  // Mixes into each group's colour the colours of the wires that it loads.
  void Refine(GroupColours& groups) const;

  // `groups` must be stable under Refine.
  WireClasses Classify(const GroupColours& groups,
                       const std::vector<Partition>& group_classes) const;

 private:
  struct Loading {
    Program::UsedLeg used;
    int network;
    Colour colour;  // Of the leg and the network.
    SliceLoad load;
  };

  // The slices, partitioned so that the wires of one class have the same colours, wire by wire.
  Partition AlikeSlices(const GroupColours& groups) const;
  std::vector<Colour> ColourWires(int slice, const GroupColours& groups) const;

  int wires_per_slice_;
  bool keep_apart_;
  std::vector<std::vector<Loading>> by_slice_;
};

}  // namespace slicesim
