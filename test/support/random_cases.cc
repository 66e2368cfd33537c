#include "test/support/random_cases.h"

#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace slicesim {
namespace {

template <typename T>
void Shuffle(std::vector<T>& items) {
  for (int i = static_cast<int>(items.size()) - 1; i > 0; --i)
    std::swap(items[i], items[PickInt(0, i)]);
}

const char* PickFlag() { return PickInt(0, 1) == 1 ? "true" : "false"; }

}  // namespace

int PickInt(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

RandomSlice PickSlice(int most_slices) {
  const bool twisted = PickInt(0, 19) == 19;
  const int cores = twisted ? 1 : PickOne<int>({1, 1, 2});
  const int slices = twisted ? 1 : PickInt(1, most_slices);
  const int x = twisted ? 4 : PickInt(1, 5);
  const int y = twisted ? 4 : PickInt(1, 4);
  const int z = twisted ? 8 : PickInt(1, std::clamp(48 / (x * y * cores * slices), 1, 4));
  const std::string wiring =
      twisted ? "twisted: true"
              : "wrap: [" + absl::StrJoin({PickFlag(), PickFlag(), PickFlag()}, ", ") + "]";
  return {absl::StrFormat("{generation: %s, topology: %dx%dx%d, %s, node_count: %d}",
                          cores == 1 ? "v5p" : "tpu7x", x, y, z, wiring, slices),
          absl::StrFormat("{axes: [s, z, y, x, c], ici: [1, %d, %d, %d, %d], dcn: [-1, 1, 1, 1, "
                          "1], placement: raster}",
                          z, y, x, cores),
          x * y * z * cores * slices, twisted};
}

Groups PickGroups(int devices) {
  std::vector<int> ranks(devices);
  std::iota(ranks.begin(), ranks.end(), 0);
  if (PickInt(0, 1) == 1) Shuffle(ranks);
  Groups groups;
  for (std::span<const int> rest = ranks; !rest.empty() && groups.size() < 6;) {
    const int size = PickInt(1, std::min<int>(rest.size(), 24));
    groups.Add(rest.first(size));
    rest = rest.subspan(size);
  }
  return groups;
}

std::string PickAxes() {
  std::vector<std::string> axes = {"s", "z", "y", "x", "c"};
  Shuffle(axes);
  axes.resize(PickInt(1, 5));
  return absl::StrCat("over: [", absl::StrJoin(axes, ", "), "]");
}

std::string PickParticipants(int devices) {
  if (PickInt(0, 1) == 0) return PickAxes();
  const Groups groups = PickGroups(devices);
  std::string yaml = "groups: [";
  for (int group = 0; group < groups.size(); ++group)
    absl::StrAppend(&yaml, "[", absl::StrJoin(groups[group], ", "), "], ");
  return yaml + "]";
}

std::string PickCollective() {
  const auto op = PickOne<std::string>(
      {"all_gather", "reduce_scatter", "all_reduce", "broadcast", "all_to_all", "permute"});
  if (op == "all_to_all" || op == "permute") return "op: " + op;
  return absl::StrCat(
      "op: ", op, ", algorithm: ",
      PickOne<std::string>({"auto", "auto", "ring", "bidirectional_ring", "snake_ring", "torus",
                            "breadth_first", "halving_doubling"}));
}

}  // namespace slicesim
