// A logical mesh laid on a machine. A rank is a position in the row-major flattened mesh.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "topology/groups.h"
#include "topology/machine.h"

namespace slicesim {

// DCN is the outer part of an axis.
struct MeshAxis {
  std::string name;
  int ici = 1;
  int dcn = 1;

  int size() const { return ici * dcn; }
};

class Mesh {
 public:
  // `slice_order` has the devices of slice 0 in row-major order of the ICI sizes. Every slice is
  // laid out like it.
  Mesh(std::vector<MeshAxis> axes, std::vector<DeviceId> slice_order);

  const std::vector<MeshAxis>& axes() const { return axes_; }
  std::vector<std::string> AxisNames() const;
  std::optional<int> FindAxis(absl::string_view name) const;

  int ranks() const { return static_cast<int>(devices_.size()); }
  // By rank.
  const std::vector<DeviceId>& devices() const { return devices_; }
  const std::vector<DeviceId>& slice_order() const { return slice_order_; }

  // The ranks that differ only along the given distinct axes. As in JAX, the first axis listed
  // varies slowest within a group.
  Groups GroupsOver(std::span<const int> axes) const;

  // The devices of the first group along one axis.
  std::vector<DeviceId> FirstGroupOver(int axis) const;

  // The axes along which two ranks of some group differ, in mesh order.
  std::vector<int> AxesSpanned(const Groups& ranks) const;

 private:
  // Every rank that is 0 on all axes but these, the last axis fastest.
  std::vector<int> Offsets(std::span<const int> axes) const;

  std::vector<MeshAxis> axes_;
  std::vector<int> strides_;
  std::vector<DeviceId> slice_order_;
  std::vector<DeviceId> devices_;
};

}  // namespace slicesim
