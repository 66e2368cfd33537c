#include "topology/mesh.h"

#include <algorithm>

namespace slicesim {

Mesh::Mesh(std::vector<MeshAxis> axes, std::vector<DeviceId> slice_order)
    : axes_(std::move(axes)), strides_(axes_.size()), slice_order_(std::move(slice_order)) {
  // Built from the last axis outwards: each rank as slice * slice size + place in the slice.
  const int slice_size = static_cast<int>(slice_order_.size());
  devices_ = {0};
  int ici_stride = 1;
  int dcn_stride = slice_size;
  for (int axis = static_cast<int>(axes_.size()) - 1; axis >= 0; --axis) {
    const auto& [name, ici, dcn] = axes_[axis];
    const int inner = strides_[axis] = ranks();
    devices_.resize(inner * ici * dcn);
    for (int index = 1; index < ici * dcn; ++index) {
      const int offset = index / ici * dcn_stride + index % ici * ici_stride;
      for (int i = 0; i < inner; ++i) devices_[index * inner + i] = devices_[i] + offset;
    }
    ici_stride *= ici;
    dcn_stride *= dcn;
  }
  for (DeviceId& device : devices_) {
    const int place = device % slice_size;
    device += slice_order_[place] - place;
  }
}

std::vector<std::string> Mesh::AxisNames() const {
  std::vector<std::string> names;
  names.reserve(axes_.size());
  for (const MeshAxis& axis : axes_) names.push_back(axis.name);
  return names;
}

std::optional<int> Mesh::FindAxis(absl::string_view name) const {
  const auto found = std::ranges::find(axes_, name, &MeshAxis::name);
  if (found == axes_.end()) return std::nullopt;
  return found - axes_.begin();
}

std::vector<int> Mesh::Offsets(std::span<const int> axes) const {
  std::vector<int> offsets = {0};
  for (const int axis : axes) {
    std::vector<int> longer;
    longer.reserve(offsets.size() * axes_[axis].size());
    for (const int offset : offsets) {
      for (int i = 0; i < axes_[axis].size(); ++i) longer.push_back(offset + i * strides_[axis]);
    }
    offsets = std::move(longer);
  }
  return offsets;
}

Groups Mesh::GroupsOver(std::span<const int> axes) const {
  std::vector<int> others;
  for (int axis = 0; axis < axes_.size(); ++axis) {
    if (std::ranges::count(axes, axis) == 0) others.push_back(axis);
  }
  const std::vector<int> offsets = Offsets(axes);
  std::vector<int> group(offsets.size());
  Groups groups;
  for (const int first : Offsets(others)) {
    std::ranges::transform(offsets, group.begin(), [&](int offset) { return first + offset; });
    groups.Add(group);
  }
  return groups;
}

std::vector<DeviceId> Mesh::FirstGroupOver(int axis) const {
  std::vector<DeviceId> group = Offsets({&axis, 1});
  for (int& member : group) member = devices_[member];
  return group;
}

std::vector<int> Mesh::AxesSpanned(const Groups& ranks) const {
  std::vector<int> spanned;
  for (int axis = 0; axis < axes_.size(); ++axis) {
    const auto index = [&](int rank) { return rank / strides_[axis] % axes_[axis].size(); };
    bool varies = false;
    for (int group = 0; group < ranks.size() && !varies && axes_[axis].size() > 1; ++group) {
      varies = std::ranges::any_of(ranks[group],
                                   [&](int rank) { return index(rank) != index(ranks[group][0]); });
    }
    if (varies) spanned.push_back(axis);
  }
  return spanned;
}

}  // namespace slicesim
