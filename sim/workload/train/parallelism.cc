#include "sim/workload/train/parallelism.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"

namespace slicesim {

absl::StatusOr<Degrees> DegreesOf(const Mesh& mesh) {
  const std::vector<std::string> names(std::begin(kRoleNames), std::end(kRoleNames));
  Degrees degrees = kOneDevice;
  for (const MeshAxis& axis : mesh.axes()) {
    const auto role = std::ranges::find(names, axis.name);
    if (role == names.end()) {
      return BadKey("mesh.axes",
                    absl::StrCat("the axis ", Quoted(axis.name), " has no role in a training step"),
                    SuggestFrom(axis.name, names));
    }
    degrees[role - names.begin()] = axis.size();
  }
  return degrees;
}

double Ways(const Degrees& degrees, std::span<const Role> roles) {
  double ways = 1;
  for (const Role role : roles) ways *= degrees[role];
  return ways;
}

}  // namespace slicesim
