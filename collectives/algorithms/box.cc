#include "collectives/algorithms/box.h"

#include <algorithm>
#include <numeric>

namespace slicesim {
namespace {

std::array<int, kBoxAxes> PlaceOf(const Team& team, int member) {
  const Location& location = team.Locate(member);
  const auto [x, y, z] = team.torus().CoordinatesOf(location.chip);
  return {x, y, z, location.core};
}

// For each of `axes`, the member that follows each member over the torus's own link. Empty if some
// such link leaves the team.
std::vector<std::vector<int>> FollowLinks(const Team& team, const std::vector<int>& axes) {
  std::vector<int> member_at(2 * team.torus().chips(), kLaneEnd);
  for (int member = 0; member < team.size(); ++member) {
    member_at[2 * team.Locate(member).chip + team.Locate(member).core] = member;
  }
  std::vector<std::vector<int>> followers;
  for (const int axis : axes) {
    std::vector<int>& next = followers.emplace_back(team.size());
    for (int member = 0; member < team.size(); ++member) {
      const Location& at = team.Locate(member);
      next[member] =
          member_at[2 * team.torus().Neighbour(at.chip, Direction(axis, true)) + at.core];
      if (next[member] == kLaneEnd) return {};
    }
  }
  return followers;
}

}  // namespace

std::vector<int> ChipBox::LinesAlong(int axis) const {
  const int stride = std::accumulate(lengths.begin(), lengths.begin() + axis, 1, std::multiplies());
  std::vector<int> order(members.size());
  auto out = order.begin();
  for (size_t outer = 0; outer < members.size(); outer += stride * lengths[axis]) {
    for (int inner = 0; inner < stride; ++inner) {
      for (int i = 0; i < lengths[axis]; ++i) *out++ = members[outer + inner + i * stride];
    }
  }
  return order;
}

std::vector<int> ChipBox::LongAxes() const {
  std::vector<int> axes;
  for (int axis = 0; axis < kAxes; ++axis) {
    if (lengths[axis] > 1) axes.push_back(axis);
  }
  return axes;
}

std::optional<ChipBox> AsBox(const Team& team) {
  if (!team.InOneSlice()) return std::nullopt;
  // By axis and coordinate: first whether it is used, then its offset in the box.
  std::array<std::vector<int>, kBoxAxes> offsets;
  for (int axis = 0; axis < kBoxAxes; ++axis) {
    offsets[axis].resize(axis == kCoreAxis ? 2 : team.torus().shape()[axis]);
  }
  for (int member = 0; member < team.size(); ++member) {
    const auto place = PlaceOf(team, member);
    for (int axis = 0; axis < kBoxAxes; ++axis) offsets[axis][place[axis]] = 1;
  }
  ChipBox box{};
  int volume = 1;
  for (int axis = 0; axis < kBoxAxes; ++axis) {
    for (int& offset : offsets[axis]) offset = offset == 0 ? 0 : volume * box.lengths[axis]++;
    volume *= box.lengths[axis];
  }
  if (volume != team.size()) return std::nullopt;
  box.members.resize(volume);
  for (int member = 0; member < team.size(); ++member) {
    const auto [x, y, z, core] = PlaceOf(team, member);
    box.members[offsets[0][x] + offsets[1][y] + offsets[2][z] + offsets[3][core]] = member;
  }
  return box;
}

Grid::Grid(const Team& team, const ChipBox& box) : members_(team.size()), lengths_(box.lengths) {
  if (team.torus().twisted()) {
    const std::vector<int> axes = box.LongAxes();
    std::vector<std::vector<int>> followers = FollowLinks(team, axes);
    twisted_ = !followers.empty();
    for (size_t i = 0; i < followers.size(); ++i)
      lanes_[axes[i]] = MakeRings(std::move(followers[i]));
  }
  for (int axis = 0; axis < kBoxAxes; ++axis) {
    if (lengths_[axis] == 1 || lanes_[axis] != nullptr) continue;
    const std::vector<int> order = box.LinesAlong(axis);
    const bool whole_lines = axis != kCoreAxis && !team.torus().twisted() &&
                             lengths_[axis] == team.torus().shape()[axis] &&
                             lengths_[kCoreAxis] == team.devices_per_chip();
    lanes_[axis] = MakeLanes(order, lengths_[axis],
                             ClosesIntoRing(team, std::span(order).first(lengths_[axis])),
                             whole_lines ? std::optional(axis) : std::nullopt);
  }
}

std::vector<int> Grid::Reach(int member, std::span<const int> axes) const {
  std::vector<int> reached = {member};
  std::vector<bool> seen(members_);
  seen[member] = true;
  for (size_t i = 0; i < reached.size(); ++i) {
    for (const int axis : axes) {
      if (lanes_[axis] == nullptr) continue;
      for (const int neighbour :
           {lanes_[axis]->next[reached[i]], lanes_[axis]->previous[reached[i]]}) {
        if (neighbour == kLaneEnd || seen[neighbour]) continue;
        seen[neighbour] = true;
        reached.push_back(neighbour);
      }
    }
  }
  return reached;
}

int Grid::Period(int axis, std::span<const int> gathered) const {
  if (!twisted_) return lengths_[axis];
  const std::vector<int> alike = Reach(0, gathered);
  int period = 1;
  for (int at = lanes_[axis]->next[0]; std::ranges::count(alike, at) == 0;
       at = lanes_[axis]->next[at]) {
    ++period;
  }
  return period;
}

Schedule Grid::SwapBetweenCores() const {
  if (lanes_[kCoreAxis] == nullptr) return {};
  const auto same_core = [grid = *this](int member) {
    return grid.Reach(member, std::array{0, 1, 2});
  };
  return {{GatherAlong(lanes_[kCoreAxis], 2, {same_core, Piece(), 0.5})}};
}

}  // namespace slicesim
