// Finds the devices, groups and wires that must behave alike, so that one can stand for all.
//
// Colours start from what is known to differ: faults and prices. Then each device takes on the
// colours of its groups, each group those of its devices and wires, and each wire those of its
// groups, until no class splits. Members of a class then meet the same events at the same times.
#pragma once

#include <span>
#include <vector>

#include "sim/engine/colouring.h"
#include "sim/engine/engine.h"
#include "sim/engine/program.h"
#include "sim/engine/wire_classes.h"

namespace slicesim {

// The classes of one group set's groups.
struct GroupClasses {
  std::vector<int> first_group;  // By class of groups.
  Groups members;                // By class of groups: its distinct classes of devices.
  Groups of_device;  // By class of devices: the distinct classes of groups that it is in.
};

struct Folding {
  Partition devices;
  std::vector<GroupClasses> groups;  // By group set.
  WireClasses wires;                 // Empty at `links` detail, which has its own wires.
};

// At any detail but `folded`, every class has one member.
Folding Fold(const Program& program, std::span<const Fault> faults, Detail detail);

}  // namespace slicesim
