#include "sim/workload/hlo/replica_groups.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {
namespace {

constexpr int64_t kMostIds = int64_t{2} * kMaxChips;

using Sizes = std::vector<int64_t>;

// One direction through a row-major array.
struct Stride {
  int64_t size;
  int64_t step;
};

// Every sum of one multiple of each step, the first stride slowest.
std::vector<int> Walk(const std::vector<Stride>& strides) {
  std::vector<int> offsets = {0};
  for (const auto [size, step] : strides) {
    if (size == 1) continue;
    std::vector<int> longer;
    for (const int offset : offsets) {
      for (int i = 0; i < size; ++i) longer.push_back(offset + i * step);
    }
    offsets = std::move(longer);
  }
  return offsets;
}

// Of a row-major array; none after a failure.
std::vector<Stride> StridesOf(const Sizes& sizes, Scanner& in) {
  std::vector<Stride> strides(sizes.size());
  int64_t step = 1;
  for (int axis = static_cast<int>(sizes.size()) - 1; axis >= 0 && in.ok(); --axis) {
    strides[axis] = {sizes[axis], step};
    if (sizes[axis] >= 1 && sizes[axis] <= kMostIds / step) {
      step *= sizes[axis];
    } else {
      in.Fail(absl::StrCat("sizes from 1, within the limit of ", Count(kMostIds, "device")));
    }
  }
  return in.ok() ? strides : std::vector<Stride>();
}

int ReadId(Scanner& in) {
  const int64_t id = in.Integer();
  if (id < 0 || id >= kMostIds) in.Fail("a device's number");
  return static_cast<int>(id);
}

std::vector<int> ReadIdsUntil(absl::string_view close, Scanner& in) {
  std::vector<int> ids;
  in.ListUntil(close, [&] { ids.push_back(ReadId(in)); });
  if (ids.empty()) in.Fail("at least one device");
  return ids;
}

// "[4,2]T(1,0)".
std::vector<int> ReadIota(Scanner& in) {
  const std::vector<Stride> strides = StridesOf(in.Integers("[", "]"), in);
  if (!in.Take("T")) return Walk(strides);
  const Sizes order = in.Integers("(", ")");
  Sizes sorted = order;
  std::ranges::sort(sorted);
  Sizes axes(strides.size());
  std::iota(axes.begin(), axes.end(), 0);
  if (sorted != axes) {
    in.Fail("a transpose that lists each axis once");
    return {};
  }
  std::vector<Stride> transposed;
  for (const int64_t axis : order) transposed.push_back(strides[axis]);
  return Walk(transposed);
}

// Groups of `ids`, each with the given offsets from its first member.
Groups Collect(const std::vector<int>& ids, const std::vector<int>& offsets, Scanner& in) {
  Groups groups;
  std::vector<bool> taken(ids.size());
  for (size_t first = 0; first < ids.size(); ++first) {
    if (taken[first]) continue;
    std::vector<int> group;
    for (const int offset : offsets) {
      if (first + offset >= ids.size() || taken[first + offset]) {
        in.Fail("groups that hold each device once");
        return {};
      }
      taken[first + offset] = true;
      group.push_back(ids[first + offset]);
    }
    groups.Add(group);
  }
  return groups;
}

Groups ReadListedGroups(Scanner& in) {
  Groups groups;
  in.ListUntil("}", [&] {
    in.Expect("{");
    groups.Add(ReadIdsUntil("}", in));
  });
  return groups;
}

Groups ReadIotaGroups(Scanner& in) {
  const std::vector<Stride> cut = StridesOf(in.Integers("[", "]"), in);
  in.Expect("<=");
  const std::vector<int> ids = ReadIota(in);
  if (cut.size() != 2 || cut[0].size * cut[1].size != ids.size()) {
    in.Fail("[groups,size] with as many devices as follow");
  }
  return in.ok() ? Collect(ids, Walk({cut[1]}), in) : Groups();
}

absl::string_view ReadAxisName(Scanner& in) {
  const bool quoted = in.Take("'");
  const absl::string_view name = in.Word();
  if (quoted) in.Expect("'");
  return name;
}

// ":(2)4" sees an axis as 2 x 4 x the rest, and takes the middle.
Stride ReadSubAxis(Stride axis, Scanner& in) {
  in.Expect("(");
  const int64_t before = ReadId(in);
  in.Expect(")");
  const int64_t size = ReadId(in);
  if (in.ok() && before * size > 0 && axis.size % (before * size) == 0) {
    return {size, axis.step * axis.size / (before * size)};
  }
  in.Fail("a part that divides its axis");
  return axis;
}

// "{'a','b':(2)4}".
std::vector<Stride> ReadVariedAxes(const std::vector<absl::string_view>& names,
                                   const std::vector<Stride>& mesh, int64_t devices, Scanner& in) {
  std::vector<Stride> varied;
  int64_t members = 1;
  in.Expect("{");
  in.ListUntil("}", [&] {
    const size_t axis = std::ranges::find(names, ReadAxisName(in)) - names.begin();
    if (axis >= mesh.size()) return in.Fail("an axis of the mesh");
    members *= varied.emplace_back(in.Take(":") ? ReadSubAxis(mesh[axis], in) : mesh[axis]).size;
    if (members > devices) in.Fail("each axis once");
  });
  return varied;
}

Groups ReadMeshGroups(Scanner& in) {
  std::vector<absl::string_view> names;
  Sizes sizes;
  in.ListUntil("]", [&] {
    names.push_back(ReadAxisName(in));
    in.Expect("=");
    sizes.push_back(in.Integer());
  });
  const std::vector<Stride> mesh = StridesOf(sizes, in);
  std::vector<int> ids = Walk(mesh);
  const size_t devices = ids.size();
  if (in.Take(",")) {
    for (const char* token : {"device_ids", "=", "("}) in.Expect(token);
    const bool iota = in.Sees("[");
    ids = iota ? ReadIota(in) : ReadIdsUntil(")", in);
    if (iota) in.Expect(")");
    if (ids.size() != devices) in.Fail("as many device_ids as the mesh has places");
  }
  const std::vector<Stride> varied = ReadVariedAxes(names, mesh, devices, in);
  return in.ok() ? Collect(ids, Walk(varied), in) : Groups();
}

}  // namespace

absl::StatusOr<Groups> ParseReplicaGroups(absl::string_view text) {
  Scanner in(text);
  Groups groups = in.Take("{")       ? ReadListedGroups(in)
                  : in.Take("mesh[") ? ReadMeshGroups(in)
                                     : ReadIotaGroups(in);
  if (!in.AtEnd()) in.Fail("nothing after the groups");
  if (in.ok()) return groups;
  return BadInput(
      absl::StrCat("in the groups ", Quoted(AsUtf8(text)), ", expected ", in.expected()),
      "use the dump as XLA printed it");
}

}  // namespace slicesim::hlo
