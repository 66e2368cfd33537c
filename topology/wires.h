// Everything that traffic can fill, numbered: ICI links, the link between a chip's two devices,
// PCIe, NICs and the DCN fabric. Each direction is a wire of its own.
#pragma once

#include <array>
#include <bitset>
#include <string>

#include "base/units.h"
#include "topology/machine.h"

namespace slicesim {

enum class WireKind { kIciX, kIciY, kIciZ, kOnChip, kPcie, kNic, kDcnFabric };
inline constexpr int kWireKinds = 7;
using WireKinds = std::bitset<kWireKinds>;

// "ici_x", "nic".
const char* NameOf(WireKind kind);

enum class Way { kOut, kIn };

// Numbers count within a slice, kind by kind, and an ICI link keeps its number in the torus. Across
// the machine, wire w of slice s is s * per_slice() + w.
class Wires {
 public:
  explicit Wires(const Machine& machine);

  int per_slice() const { return first_.back(); }
  int total() const { return per_slice() * machine_->slices(); }
  int Begin(WireKind kind) const { return first_[static_cast<int>(kind)]; }
  int End(WireKind kind) const { return first_[static_cast<int>(kind) + 1]; }

  int OnChip(int chip, int sending_core) const {
    return Begin(WireKind::kOnChip) + 2 * chip + sending_core;
  }
  int Pcie(int chip, Way way) const {
    return Begin(WireKind::kPcie) + 2 * chip + static_cast<int>(way);
  }
  int Nic(int host, Way way) const {
    return Begin(WireKind::kNic) + 2 * host + static_cast<int>(way);
  }
  int Fabric(Way way) const { return Begin(WireKind::kDcnFabric) + static_cast<int>(way); }

  WireKind KindOf(int wire) const;
  // When healthy.
  BytesPerSecond Rate(WireKind kind) const;
  // "[0, 0, 0] -> [1, 0, 0]", "host 3 out".
  std::string Name(int wire) const;

 private:
  const Machine* machine_;
  std::array<int, kWireKinds + 1> first_{};
};

}  // namespace slicesim
