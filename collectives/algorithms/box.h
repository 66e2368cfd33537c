// A team seen as a box: every combination of some x, some y, some z and some cores.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "collectives/algorithms/lanes.h"
#include "collectives/algorithms/team.h"

namespace slicesim {

inline constexpr int kCoreAxis = kAxes;
inline constexpr int kBoxAxes = kAxes + 1;

struct ChipBox {
  std::array<int, kBoxAxes> lengths;
  std::vector<int> members;  // With x fastest, then y, z and core.

  // The members of one line along `axis` after another.
  std::vector<int> LinesAlong(int axis) const;
  // Those of x, y and z that are longer than 1.
  std::vector<int> LongAxes() const;
};

// Nothing if the team is not a box within one slice.
std::optional<ChipBox> AsBox(const Team& team);

// The lanes of a box along each axis that is longer than 1.
class Grid {
 public:
  Grid(const Team& team, const ChipBox& box);

  // Null for an axis of length 1.
  const std::shared_ptr<const Lanes>& lanes(int axis) const { return lanes_[axis]; }
  // Whether the lanes follow twisted links, and so leave the lines of the box.
  bool twisted() const { return twisted_; }

  // The members that `member` reaches along the given axes, itself first.
  std::vector<int> Reach(int member, std::span<const int> axes) const;

  // How many different holdings lie on a lane along `axis`, once `gathered` have been gathered.
  int Period(int axis, std::span<const int> gathered) const;

  // The last phase of an all-gather, if the box has both devices of its chips: each has gathered
  // half of the buffer over ICI, and they swap halves.
  Schedule SwapBetweenCores() const;

 private:
  int members_;
  std::array<int, kBoxAxes> lengths_;
  std::array<std::shared_ptr<const Lanes>, kBoxAxes> lanes_;
  bool twisted_ = false;
};

}  // namespace slicesim
