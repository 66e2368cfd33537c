#include "sim/engine/deadlock.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/spelling.h"
#include "topology/link_graph.h"

namespace slicesim {
namespace {

class DeadlockReport {
 public:
  DeadlockReport(const Program& program, const Folding& folding, std::span<const Fault> faults,
                 Seconds now)
      : program_(program), folding_(folding), faults_(faults), now_(now) {}

  // "host 11 is down from 5 ms". Dead hosts come first, since a dead link alone rarely stops a job.
  std::string Causes() const {
    constexpr size_t kMostNamed = 3;
    std::vector<const Fault*> dead;
    for (const Fault& fault : faults_) {
      if (fault.factor == 0 && fault.ActiveAt(now_)) dead.push_back(&fault);
    }
    const auto links = std::ranges::stable_partition(
        dead, [](const Fault* fault) { return fault->host.has_value(); });
    if (links.size() < dead.size()) dead.erase(links.begin(), links.end());
    std::vector<std::string> causes;
    for (const Fault* fault : std::span(dead).first(std::min(dead.size(), kMostNamed))) {
      causes.push_back(absl::StrCat(fault->part, " is down from ", Format(fault->at)));
    }
    if (dead.size() > kMostNamed)
      causes.push_back(absl::StrCat("so are ", dead.size() - kMostNamed, " more"));
    return causes.empty() ? "its devices wait for each other" : absl::StrJoin(causes, ", and ");
  }

  // Empty if no living device waits in it.
  std::string WhoWaits(const StuckCollective& stuck) const {
    const Op& op = program_.OpOf(stuck.node);
    const int first_group = folding_.FirstGroup(op.groups, stuck.group_class);
    const std::span<const DeviceId> group = program_.device_groups()[op.groups][first_group];
    const auto waits = [&](DeviceId device) {
      return std::ranges::count(stuck.joined, folding_.devices.class_of[device]) > 0 &&
             !IsDown(device);
    };
    const auto waiter = std::ranges::find_if(group, waits);
    if (waiter == group.end()) return "";
    const std::string waiting =
        absl::StrCat(Name(*waiter), " waits in ", KindName(op), " ", Quoted(op.name));
    auto awaited = std::ranges::find_if(group, [&](DeviceId device) { return IsDown(device); });
    if (awaited == group.end()) awaited = std::ranges::find_if_not(group, waits);
    if (awaited != group.end()) return absl::StrCat(waiting, " for ", Name(*awaited));
    return absl::StrCat(waiting, ", and the torus is cut: ", CutOff(group));
  }

 private:
  bool IsDown(DeviceId device) const {
    return HealthAt(now_, program_.machine().Locate(device), faults_).down();
  }

  std::string Name(DeviceId device) const {
    const Machine& machine = program_.machine();
    const Location& at = machine.Locate(device);
    return absl::StrCat("chip ", machine.torus().ChipText(at.chip), " on host ", at.host,
                        machine.slices() > 1 ? absl::StrCat(" of slice ", at.slice) : "");
  }

  std::string CutOff(std::span<const DeviceId> group) const {
    const Machine& machine = program_.machine();
    std::map<int, std::pair<DeviceId, std::vector<int>>> hops_by_slice;
    for (const DeviceId device : group) {
      const Location& at = machine.Locate(device);
      auto& [first, hops] = hops_by_slice[at.slice];
      if (hops.empty())
        std::tie(first, hops) =
            std::pair(device, HopsFrom(machine.torus(), at.chip, LinksUp(at.slice)));
      if (hops[at.chip] == kUnreachable)
        return absl::StrCat("no route joins ", Name(first), " and ", Name(device));
    }
    return "no route is left";
  }

  std::vector<double> LinksUp(int slice) const {
    std::vector<double> shares(program_.machine().torus().link_slots(), 1);
    for (const Fault& fault : faults_) {
      if (fault.slice != slice || !fault.ActiveAt(now_)) continue;
      for (const int link : fault.links) shares[link] *= fault.factor;
    }
    return shares;
  }

  const Program& program_;
  const Folding& folding_;
  std::span<const Fault> faults_;
  Seconds now_;
};

}  // namespace

absl::Status ExplainDeadlock(const Program& program, const Folding& folding,
                             std::span<const Fault> faults, std::vector<StuckCollective> stuck,
                             Seconds now) {
  const DeadlockReport report(program, folding, faults, now);
  std::ranges::sort(
      stuck, {}, [](const StuckCollective& one) { return std::pair(one.node, one.group_class); });
  std::string cause = "the job cannot finish: " + report.Causes();
  for (const StuckCollective& one : stuck) {
    const std::string waits = report.WhoWaits(one);
    if (waits.empty()) continue;
    absl::StrAppend(&cause, "\n  ", waits);
    break;
  }
  return Blame(
      "faults",
      CannotFinish(cause,
                   "end the fault with until, or remove it; job: models failures with restarts"));
}

}  // namespace slicesim
