// Finds the devices, groups and wires that must behave alike, so that one can stand for all.
//
// Signatures start from what is known to differ: faults and prices. Then each device takes on the
// signatures of its groups, each group those of its devices and wires, and each wire those of its
// groups, until no class splits. Members of a class then meet the same events at the same times.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/engine/partition.h"

#include "sim/engine/program.h"
#include "sim/engine/wire_classes.h"

namespace slicesim {

// Which classes of devices are in which classes of one group set's groups.
struct Memberships {
  Groups members;    // By class of groups: its distinct classes of devices.
  Groups of_device;  // By class of devices: the distinct classes of groups that it is in.
};

struct Folding {
  Partition devices;
  std::vector<Partition> group_classes;  // By group set.
  std::vector<Memberships> groups;       // By group set.
  WireClasses wires;

  int FirstGroup(GroupSetId set, int group_class) const {
    return group_classes[set].first_member[group_class];
  }
};

// Nothing if the devices fall into more than `most_classes`.
std::optional<Folding> Fold(const Program& program, std::span<const Fault> faults,
                            const WireUsage& usage, const Contenders& contenders, int most_classes);

// Every class has one member. Without `wires` there are no classes of wires.
Folding KeepApart(const Program& program, const WireSigner* wires);

}  // namespace slicesim
