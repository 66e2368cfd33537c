#include "sim/run/findings/findings.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/run/findings/notable.h"
#include "sim/run/footprint.h"

namespace slicesim {
namespace {

std::string HowToClose(const Machine& machine, int axis, bool placement_may_help) {
  const proto::Generation& generation = machine.generation();
  if (machine.torus().wraps(axis)) {
    return absl::StrCat("Give the group all of ", kAxisNames[axis],
                        machine.torus().twisted() ? " and of the long axes" : "",
                        placement_may_help ? ", or try mesh.placement: optimized" : "");
  }
  if (generation.torus_axes() == kAxes) return "Slices whose sides are all multiples of 4 wrap";
  if (generation.wraps_only_as_pod())
    return absl::StrCat("On ", generation.name(), " only a full pod wraps");
  return absl::StrCat(
      "On ", generation.name(), " only an axis of ", generation.wrapping_length(), " chips wraps",
      placement_may_help ? "; mesh.placement: optimized can fold a line into a ring" : "");
}

// `no_wraparound`, if the group lies on an open line. In the message, `subject` names the group and
// `stake` says what that costs.
std::optional<Finding> FindOpenLine(const Machine& machine, std::span<const DeviceId> group,
                                    proto::Mesh::Placement placement, absl::string_view subject,
                                    absl::string_view stake) {
  const int slice = machine.Locate(group[0]).slice;
  const auto in_slice = [&](DeviceId device) { return machine.Locate(device).slice == slice; };
  // A group that fills its slice has the same chips wherever its ranks lie.
  const bool placement_may_help =
      placement != proto::Mesh::PLACEMENT_OPTIMIZED &&
      std::ranges::count_if(group, in_slice) < machine.devices_per_slice();
  for (const auto [axis, length, wraps] : FootprintOf(machine, group)) {
    if (wraps || length <= 2) continue;
    return Finding{
        "no_wraparound",
        absl::StrCat(subject, " lies on an open line of ", length, " chips along ",
                     kAxisNames[axis], ", where collectives take up to twice as long as on a ring",
                     stake, ". ", HowToClose(machine, axis, placement_may_help), ".")};
  }
  return std::nullopt;
}

std::vector<DeviceId> DevicesOf(std::span<const int> ranks, const Mesh& mesh) {
  std::vector<DeviceId> devices(ranks.size());
  std::ranges::transform(ranks, devices.begin(), [&](int rank) { return mesh.devices()[rank]; });
  return devices;
}

}  // namespace

void AddFindings(std::span<const Finding> findings,
                 google::protobuf::RepeatedPtrField<proto::Finding>& into) {
  for (const Finding& finding : findings) {
    proto::Finding& added = *into.Add();
    added.set_code(finding.code);
    added.set_message(finding.message);
  }
}

std::vector<Finding> FindOpenAxes(const Machine& machine, const Mesh& mesh,
                                  proto::Mesh::Placement placement) {
  std::vector<Finding> findings;
  for (int axis = 0; axis < mesh.axes().size(); ++axis) {
    const std::string subject = "Mesh axis " + Quoted(mesh.axes()[axis].name);
    if (auto finding = FindOpenLine(machine, mesh.FirstGroupOver(axis), placement, subject, ""))
      findings.push_back(*finding);
  }
  return findings;
}

std::vector<Finding> FindOpenGroups(const Scenario& scenario, const Outcome& outcome,
                                    proto::Mesh::Placement placement) {
  struct Use {
    Seconds time;
    Seconds exposed;
    int slowest_group = 0;
  };
  const OpGraph& graph = scenario.workload.graph;
  const std::vector<int64_t> executions = graph.Executions();
  std::map<GroupSetId, Use> uses;
  for (OpId op = 0; op < executions.size(); ++op) {
    // A shift loses nothing on an open line: its one long transfer goes back over links that it
    // leaves idle otherwise.
    if (outcome.ops[op].legs.empty() || graph.ops()[op].collective == Collective::kShift) continue;
    Use& use = uses[graph.ops()[op].groups];
    use.time += outcome.ops[op].mean * executions[op];
    use.exposed += outcome.ops[op].exposed;
    use.slowest_group = outcome.ops[op].slowest_group;
  }
  std::vector<Finding> findings;
  std::set<std::vector<std::string>> named;
  for (const auto& [id, use] : uses) {
    if (!IsNotable(use.exposed, outcome.total)) continue;
    const GroupSet& set = graph.group_sets()[id];
    const auto finding =
        FindOpenLine(scenario.machine, DevicesOf(set.ranks[use.slowest_group], scenario.mesh),
                     placement, absl::StrCat("A group over ", absl::StrJoin(set.over, ", ")),
                     absl::StrCat("; here they take ", Format(use.time)));
    if (finding && named.insert(set.over).second) findings.push_back(*finding);
  }
  return findings;
}

std::vector<Finding> FindReplacedAlgorithms(const OpGraph& graph, const Outcome& outcome) {
  for (OpId id = 0; id < graph.ops().size(); ++id) {
    const Op& op = graph.ops()[id];
    const std::vector<LegOutcome>& legs = outcome.ops[id].legs;
    // An algorithm that ran in some legs needs no finding, since the report names each leg's.
    if (op.algorithm.empty() || legs.empty() ||
        std::ranges::count(legs, op.algorithm, &LegOutcome::algorithm) > 0)
      continue;
    return {{"algorithm_not_applicable",
             absl::StrCat(
                 Quoted(op.name), " ran ", legs[0].algorithm, ", because ", op.algorithm,
                 " needs a box of chips within a slice. Remove algorithm, or change the groups.")}};
  }
  return {};
}

}  // namespace slicesim
