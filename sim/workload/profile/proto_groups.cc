// The field numbers are those of XLA's xla_data.proto.
#include "sim/workload/profile/proto_groups.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace slicesim::profile {
namespace {

// Two fields of a message, either of which is left out if it is 0.
std::pair<int64_t, int64_t> ReadTwo(WireReader& in) {
  std::pair<int64_t, int64_t> two;
  in.Message([&](int field) {
    if (field == 1) two.first = in.Integer();
    if (field == 2) two.second = in.Integer();
  });
  return two;
}

// "[2,4]T(1,0)".
std::string Transposed(const Numbers& reshape, const Numbers& permutation) {
  return absl::StrCat("[", absl::StrJoin(reshape, ","), "]",
                      permutation.empty() ? "" : "T(" + absl::StrJoin(permutation, ",") + ")");
}

std::string ReadIotaTransform(WireReader& in) {
  enum { kReshape = 1, kPermutation = 2 };
  Numbers reshape;
  Numbers permutation;
  in.Message([&](int field) {
    if (field == kReshape) in.Integers(reshape);
    if (field == kPermutation) in.Integers(permutation);
  });
  return Transposed(reshape, permutation);
}

std::string ReadMeshAxis(WireReader& in, size_t index) {
  enum { kSize = 2 };
  int64_t size = 0;
  in.Message([&](int field) {
    if (field == kSize) size = in.Integer();
  });
  return absl::StrCat("'a", index, "'=", size);
}

std::string ReadMesh(WireReader& in) {
  enum { kAxes = 1, kDeviceIds = 2, kIotaTransform = 3 };
  std::vector<std::string> axes;
  Numbers ids;
  std::string order;
  in.Message([&](int field) {
    if (field == kAxes) axes.push_back(ReadMeshAxis(in, axes.size()));
    if (field == kDeviceIds) in.Integers(ids);
    if (field == kIotaTransform) order = ReadIotaTransform(in);
  });
  if (!ids.empty()) order = absl::StrJoin(ids, ",");
  return absl::StrCat("mesh[", absl::StrJoin(axes, ","), "]",
                      order.empty() ? "" : ", device_ids=(" + order + ")");
}

std::string ReadVariedAxis(WireReader& in) {
  enum { kIndex = 1, kPart = 2 };
  int64_t index = 0;
  std::string part;
  in.Message([&](int field) {
    if (field == kIndex) index = in.Integer();
    if (field != kPart) return;
    const auto [before, size] = ReadTwo(in);
    part = absl::StrCat(":(", before, ")", size);
  });
  return absl::StrCat("'a", index, "'", part);
}

}  // namespace

Numbers ReadNumbers(WireReader& in) {
  Numbers numbers;
  in.Message([&](int) { in.Integers(numbers); });
  return numbers;
}

std::string ReadListedGroup(WireReader& in) {
  return "{" + absl::StrJoin(ReadNumbers(in), ",") + "}";
}

std::string ReadPair(WireReader& in) {
  const auto [source, target] = ReadTwo(in);
  return absl::StrCat("{", source, ",", target, "}");
}

std::string ReadIotaGroups(WireReader& in) {
  enum { kGroups = 1, kMembers = 2, kReshape = 3, kPermutation = 4 };
  Numbers sizes;
  Numbers reshape;
  Numbers permutation;
  in.Message([&](int field) {
    if (field == kGroups || field == kMembers) in.Integers(sizes);
    if (field == kReshape) in.Integers(reshape);
    if (field == kPermutation) in.Integers(permutation);
  });
  return absl::StrCat("[", absl::StrJoin(sizes, ","), "]<=", Transposed(reshape, permutation));
}

std::string ReadMeshGroups(WireReader& in) {
  enum { kMesh = 1, kAxes = 2 };
  std::string mesh;
  std::vector<std::string> varied;
  in.Message([&](int field) {
    if (field == kMesh) mesh = ReadMesh(in);
    if (field == kAxes) varied.push_back(ReadVariedAxis(in));
  });
  return absl::StrCat(mesh, " {", absl::StrJoin(varied, ","), "}");
}

}  // namespace slicesim::profile
