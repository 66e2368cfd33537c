#include "sim/workload/ops/op_groups.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/numbers.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

absl::StatusOr<std::vector<int>> AxesOfOp(const proto::Op& spec, const std::string& key,
                                          const Mesh& mesh) {
  if (spec.has_over() && spec.over().values().empty())
    return BadKey(key + ".over", "over is empty", "name mesh axes, or remove it to use them all");
  std::vector<int> axes = FirstNumbers(spec.has_over() ? 0 : mesh.axes().size());
  for (const std::string& name : spec.over().values()) {
    const std::optional<int> axis = mesh.FindAxis(name);
    if (!axis) {
      return BadKey(key + ".over", absl::StrCat("the mesh has no axis ", Quoted(name)),
                    SuggestFrom(name, mesh.AxisNames()));
    }
    if (std::ranges::count(axes, *axis) > 0) {
      return BadKey(key + ".over", absl::StrCat("over names ", Quoted(name), " twice"),
                    "name it once");
    }
    axes.push_back(*axis);
  }
  return axes;
}

// `taken` has a flag for each rank of the mesh.
absl::Status TakeRank(int rank, const std::string& key, absl::string_view role,
                      std::vector<bool>& taken) {
  if (rank >= taken.size()) {
    return BadKey(
        key, absl::StrCat("rank ", rank, " is not in the mesh, which has ", taken.size(), " ranks"),
        absl::StrCat("use ranks from 0 to ", taken.size() - 1));
  }
  if (taken[rank]) {
    return BadKey(key, absl::StrCat("rank ", rank, " is ", role, " twice"),
                  "list it once, or use two ops");
  }
  taken[rank] = true;
  return absl::OkStatus();
}

absl::StatusOr<Groups> ListedRanks(const proto::Op& spec, const std::string& key,
                                   const Mesh& mesh) {
  Groups groups;
  std::vector<bool> taken(mesh.ranks());
  for (const proto::IntList& group : spec.groups()) {
    const std::string group_key = absl::StrCat(key, ".groups[", groups.size(), "]");
    if (group.values().empty()) return BadKey(group_key, "this group is empty", "remove it");
    for (const int rank : group.values())
      RETURN_IF_ERROR(TakeRank(rank, group_key, "in a group", taken));
    groups.Add(std::vector(group.values().begin(), group.values().end()));
  }
  return groups;
}

absl::StatusOr<Groups> ListedPairs(const proto::Op& spec, const std::string& key,
                                   const Mesh& mesh) {
  Groups pairs;
  std::vector<bool> sends(mesh.ranks());
  std::vector<bool> receives(mesh.ranks());
  for (int index = 0; index < spec.pairs_size(); ++index) {
    const std::string pair_key = absl::StrCat(key, ".pairs[", index, "]");
    const auto& pair = spec.pairs(index).values();
    if (pair.size() != 2) return BadKey(pair_key, "a pair has two ranks", "write [source, target]");
    RETURN_IF_ERROR(TakeRank(pair[0], pair_key, "a source", sends));
    RETURN_IF_ERROR(TakeRank(pair[1], pair_key, "a target", receives));
    if (pair[0] != pair[1]) pairs.Add(std::array{pair[0], pair[1]});
  }
  return pairs;
}

}  // namespace

absl::StatusOr<GroupSetId> GroupsOfListedOp(const proto::Op& spec, const std::string& key,
                                            const Mesh& mesh, OpGraph& graph) {
  const bool permutes = spec.op() == proto::Op::KIND_PERMUTE;
  const int shift = spec.has_shift() ? spec.shift() : 1;
  if (!spec.pairs().empty()) {
    if (spec.has_over() || !spec.groups().empty() || spec.has_shift()) {
      return BadKey(key + ".pairs", "pairs already says who sends to whom",
                    "remove over, groups and shift");
    }
    ASSIGN_OR_RETURN(Groups pairs, ListedPairs(spec, key, mesh));
    return graph.ListedGroups(mesh, std::move(pairs));
  }
  if (!spec.groups().empty()) {
    if (spec.has_over())
      return BadKey(key + ".groups", "this op has both over and groups", "keep one of them");
    ASSIGN_OR_RETURN(Groups groups, ListedRanks(spec, key, mesh));
    return graph.ListedGroups(mesh, permutes ? ShiftPairs(groups, shift) : std::move(groups));
  }
  ASSIGN_OR_RETURN(const std::vector<int> axes, AxesOfOp(spec, key, mesh));
  return permutes ? graph.ShiftOver(mesh, axes, shift) : graph.GroupsOver(mesh, axes);
}

}  // namespace slicesim
