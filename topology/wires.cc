#include "topology/wires.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"

namespace slicesim {

const char* NameOf(WireKind kind) {
  static constexpr std::array kNames = {"ici_x", "ici_y", "ici_z",     "on_chip",
                                        "pcie",  "nic",   "dcn_fabric"};
  return kNames.at(static_cast<int>(kind));
}

Wires::Wires(const Machine& machine) : machine_(&machine) {
  const int both_ways = 2 * machine.torus().chips();
  const std::array<int, kWireKinds> counts = {
      both_ways, both_ways, both_ways, both_ways, both_ways, 2 * machine.hosts_per_slice(), 2};
  std::partial_sum(counts.begin(), counts.end(), first_.begin() + 1);
}

WireKind Wires::KindOf(int wire) const {
  return static_cast<WireKind>(std::ranges::upper_bound(first_, wire) - first_.begin() - 1);
}

BytesPerSecond Wires::Rate(WireKind kind) const {
  const Hardware& hardware = machine_->hardware();
  switch (kind) {
    case WireKind::kOnChip:
      return hardware.core_bandwidth;
    case WireKind::kPcie:
      return hardware.pcie_bandwidth;
    case WireKind::kNic:
      return hardware.nic_bandwidth;
    case WireKind::kDcnFabric:
      if (hardware.dcn_oversubscription <= 1) return BytesPerSecond::Infinite();
      return hardware.nic_bandwidth * machine_->hosts_per_slice() / hardware.dcn_oversubscription;
    case WireKind::kIciX:
    case WireKind::kIciY:
    case WireKind::kIciZ:
      break;
  }
  return hardware.ici_bandwidth;
}

std::string Wires::Name(int wire) const {
  const Torus& torus = machine_->torus();
  const WireKind kind = KindOf(wire);
  const int owner = (wire - Begin(kind)) / 2;
  const int side = (wire - Begin(kind)) % 2;
  const char* way = side == 0 ? " out" : " in";
  switch (kind) {
    case WireKind::kOnChip:
      return absl::StrCat("chip ", torus.ChipText(owner), " core ", side, " -> ", 1 - side);
    case WireKind::kPcie:
      return absl::StrCat("chip ", torus.ChipText(owner), " PCIe", way);
    case WireKind::kNic:
      return absl::StrCat("host ", owner, " NIC", way);
    case WireKind::kDcnFabric:
      return absl::StrCat("DCN fabric", way);
    case WireKind::kIciX:
    case WireKind::kIciY:
    case WireKind::kIciZ:
      break;
  }
  return absl::StrCat(torus.ChipText(torus.Source(wire)), " -> ",
                      torus.ChipText(torus.Target(wire)));
}

}  // namespace slicesim
