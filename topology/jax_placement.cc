#include "topology/jax_placement.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <ranges>
#include <tuple>

#include "base/numbers.h"

namespace slicesim {
namespace {

constexpr int kPhysicalAxes = kAxes + 1;
constexpr PhysicalShare kNoShare = {1, 1, 1, 1};

// Walks 2x2 tiles, as jax.devices() does.
std::vector<DeviceId> HostOrder(const Machine& machine) {
  std::vector<DeviceId> order = FirstNumbers(machine.devices_per_slice());
  std::ranges::stable_sort(order, {}, [&](DeviceId device) {
    const auto [x, y, z] = machine.torus().CoordinatesOf(machine.Locate(device).chip);
    return std::tuple(z, y / 2, x / 2);
  });
  return order;
}

// Within each block of the pattern's length, place i gets the block's device pattern[i].
std::vector<DeviceId> Pick(const std::vector<DeviceId>& order, const std::vector<int>& pattern) {
  std::vector<DeviceId> picked(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    picked[i] = order[i - i % pattern.size() + pattern[i % pattern.size()]];
  }
  return picked;
}

// The orders that JAX spells out for old generations and small slices, whatever the mesh.
std::optional<std::vector<DeviceId>> FixedOrder(const Machine& machine,
                                                const std::vector<int>& sizes) {
  const std::string& generation = machine.generation().name();
  const Coordinates& shape = machine.torus().shape();
  const int devices = machine.devices_per_slice();
  const std::vector<int> tray_ring = {0, 1, 2, 3, 6, 7, 4, 5};
  if (generation == "v2" || generation == "v3") {
    return devices == 8 || sizes.back() == 8 ? Pick(HostOrder(machine), tray_ring)
                                             : HostOrder(machine);
  }
  if (generation == "v5e" || generation == "v6e") {
    if (shape == Coordinates{2, 2, 1}) return {{0, 1, 3, 2}};
    if (devices == 8) return {{0, 1, 2, 3, 7, 6, 5, 4}};
    if (shape == Coordinates{4, 4, 1} && std::ranges::count(sizes, 16) > 0) {
      return {{0, 1, 2, 3, 7, 6, 5, 9, 10, 11, 15, 14, 13, 12, 8, 4}};
    }
  }
  if (generation == "v5p" && shape == Coordinates{2, 2, 2}) return {{0, 1, 3, 2, 6, 7, 5, 4}};
  if (generation == "tpu7x" && devices % 8 == 0 && devices <= 32 && shape[0] <= 2 &&
      shape[1] <= 2) {
    return Pick(HostOrder(machine), tray_ring);
  }
  return std::nullopt;
}

// Subsets of the physical axes, with x as the highest bit: larger ones first, then in dictionary
// order. A core axis of 1 changes nothing by being in them.
std::vector<unsigned> SubsetsInJaxOrder() {
  std::vector<unsigned> subsets(1 << kPhysicalAxes);
  std::iota(subsets.begin(), subsets.end(), 0);
  std::ranges::sort(subsets, std::greater(),
                    [](unsigned subset) { return std::pair(std::popcount(subset), subset); });
  return subsets;
}

// Each mesh axis, the last first, claims whole physical axes. There is no backtracking.
std::optional<std::vector<PhysicalShare>> WholeAxes(const PhysicalShare& physical,
                                                    const std::vector<int>& sizes) {
  const auto share_of = [&](unsigned subset) {
    PhysicalShare share = kNoShare;
    for (int axis = 0; axis < kPhysicalAxes; ++axis) {
      if ((subset >> (kPhysicalAxes - 1 - axis) & 1U) != 0) share[axis] = physical[axis];
    }
    return share;
  };
  const std::vector<unsigned> subsets = SubsetsInJaxOrder();
  std::vector<PhysicalShare> shares(sizes.size());
  unsigned claimed = 0;
  for (int axis = static_cast<int>(sizes.size()) - 1; axis >= 0; --axis) {
    const auto chosen = std::ranges::find_if(subsets, [&](unsigned subset) {
      const auto [x, y, z, core] = share_of(subset);
      return (subset & claimed) == 0 && x * y * z * core == sizes[axis];
    });
    if (chosen == subsets.end()) return std::nullopt;
    claimed |= *chosen;
    shares[axis] = share_of(*chosen);
  }
  return shares;
}

// JAX takes the share with the largest key. The third part prefers axes that are already in use,
// although JAX's comment says the opposite.
auto SplitPreference(const PhysicalShare& share, const PhysicalShare& physical,
                     const PhysicalShare& left) {
  int whole_product = 1;
  int whole_count = 0;
  int used_product = 1;
  for (int axis = 0; axis < kPhysicalAxes; ++axis) {
    if (share[axis] == physical[axis] && share[axis] > 1) {
      whole_product *= share[axis];
      ++whole_count;
    }
    if (left[axis] < physical[axis]) used_product *= share[axis];
  }
  return std::tuple(whole_product, whole_count, used_product, share);
}

std::vector<PhysicalShare> SplitAxes(const PhysicalShare& physical, const std::vector<int>& sizes) {
  std::vector<PhysicalShare> shares(sizes.size());
  PhysicalShare left = physical;
  for (int axis = static_cast<int>(sizes.size()) - 1; axis >= 0; --axis) {
    shares[axis] = std::ranges::max(
        SharesOfSize(left, sizes[axis]), {},
        [&](const PhysicalShare& share) { return SplitPreference(share, physical, left); });
    for (int p = 0; p < kPhysicalAxes; ++p) left[p] /= shares[axis][p];
  }
  return shares;
}

}  // namespace

std::optional<std::vector<DeviceId>> JaxOrder(const Machine& machine, const std::vector<int>& sizes,
                                              bool allow_split_physical_axes) {
  if (std::optional<std::vector<DeviceId>> order = FixedOrder(machine, sizes)) return order;
  const auto [x, y, z] = machine.torus().shape();
  const PhysicalShare physical = {x, y, z, machine.devices_per_chip()};
  if (const auto shares = WholeAxes(physical, sizes)) return OrderFromShares(machine, *shares);
  if (!allow_split_physical_axes) return std::nullopt;
  return OrderFromShares(machine, SplitAxes(physical, sizes));
}

std::vector<DeviceId> OrderFromShares(const Machine& machine,
                                      const std::vector<PhysicalShare>& shares) {
  const auto [x, y, z] = machine.torus().shape();
  const int cores = machine.devices_per_chip();
  PhysicalShare stride = {cores, cores * x, cores * x * y, 1};
  std::vector<DeviceId> order = {0};
  for (const PhysicalShare& share : std::views::reverse(shares)) {
    for (int axis = kPhysicalAxes - 1; axis >= 0; --axis) {
      const size_t inner = order.size();
      order.resize(inner * share[axis]);
      for (size_t i = inner; i < order.size(); ++i) order[i] = order[i - inner] + stride[axis];
      stride[axis] *= share[axis];
    }
  }
  return order;
}

std::vector<PhysicalShare> SharesOfSize(const PhysicalShare& left, int size) {
  std::vector<PhysicalShare> shares;
  for (int x = 1; x <= left[0]; ++x) {
    if (left[0] % x != 0 || size % x != 0) continue;
    for (int y = 1; y <= left[1]; ++y) {
      if (left[1] % y != 0 || size / x % y != 0) continue;
      for (int core = 1; core <= left[3]; ++core) {
        const int z = size / (x * y * core);
        if (x * y * z * core == size && left[2] % z == 0) shares.push_back({x, y, z, core});
      }
    }
  }
  return shares;
}

}  // namespace slicesim
