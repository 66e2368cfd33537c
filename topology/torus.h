// The ICI wiring of one slice.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace slicesim {

inline constexpr int kAxes = 3;
inline constexpr int kDirections = 2 * kAxes;  // +x, -x, +y, -y, +z, -z
inline constexpr std::array<const char*, kAxes> kAxisNames = {"x", "y", "z"};
inline constexpr int kNoChip = -1;
// Large 3D slices are built from cubes of this side, joined by optical switches.
inline constexpr int kCubeSide = 4;

// A position, or a shape. 2D slices have z = 0 and a third length of 1.
using Coordinates = std::array<int, kAxes>;

constexpr int Direction(int axis, bool positive) { return 2 * axis + (positive ? 0 : 1); }
constexpr int Opposite(int direction) { return direction ^ 1; }
constexpr int Volume(const Coordinates& shape) { return shape[0] * shape[1] * shape[2]; }

// Whether the shape is k x k x 2k or k x 2k x 2k, with k a multiple of 4.
bool CanTwist(const Coordinates& shape);

// Chips are numbered with x fastest. A link is one direction of a cable. An axis of length 2 has
// one cable, wrapped or not. When twisted, the wrap link of a short axis also moves half-way along
// every long axis.
class Torus {
 public:
  // `axes` is 2 or 3. A twisted torus needs CanTwist(shape) and wraps on every axis.
  Torus(const Coordinates& shape, std::array<bool, kAxes> wrap, bool twisted = false,
        int axes = kAxes);

  const Coordinates& shape() const { return shape_; }
  int axes() const { return axes_; }
  bool wraps(int axis) const { return wrap_[axis]; }
  bool twisted() const { return twisted_; }
  int chips() const { return static_cast<int>(coordinates_.size()); }

  const Coordinates& CoordinatesOf(int chip) const { return coordinates_[chip]; }
  int ChipAt(const Coordinates& at) const {
    return at[0] + shape_[0] * (at[1] + shape_[1] * at[2]);
  }
  bool Contains(const Coordinates& at) const;

  // Link numbers run below link_slots(); one that would leave an open edge has no Target.
  int link_slots() const { return kDirections * chips(); }
  int Link(int chip, int direction) const { return direction * chips() + chip; }
  int Source(int link) const { return link % chips(); }
  int Target(int link) const { return target_[link]; }
  int DirectionOf(int link) const { return link / chips(); }
  int Reverse(int link) const { return Link(Target(link), Opposite(DirectionOf(link))); }
  int Neighbour(int chip, int direction) const { return target_[Link(chip, direction)]; }

  // Hops on a shortest path.
  int Distance(int from, int to) const;

  std::string ShapeText() const;         // "4x4x8", or "16x16" in 2D
  std::string ChipText(int chip) const;  // "[0, 1, 2]"

  bool operator==(const Torus&) const = default;

 private:
  int FindNeighbour(Coordinates at, int direction) const;
  int TwistedDistance(const Coordinates& from, const Coordinates& to) const;

  Coordinates shape_;
  std::array<bool, kAxes> wrap_;
  bool twisted_;
  int axes_;
  std::vector<Coordinates> coordinates_;
  std::vector<int> target_;
};

std::string ShapeText(const Coordinates& shape, int axes);

}  // namespace slicesim
