#include "sim/evidence/support.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/format.h"
#include "sim/run/trust/traits.h"

namespace slicesim {
namespace {

constexpr double kNineInTen = 0.9;

std::vector<const Measurement*> TimedMembersOf(const ValidationGroup& group,
                                               const MeasurementSet& set) {
  std::vector<const Measurement*> members;
  for (const Measurement& measurement : set.measurements) {
    if (std::ranges::count(measurement.timings(), &group, &Timing::group) > 0)
      members.push_back(&measurement);
  }
  return members;
}

proto::GroupSupport SupportOf(const char* group, std::span<const SourcedError> errors,
                              double share = kNineInTen) {
  proto::GroupSupport entry;
  entry.set_group(group);
  entry.mutable_support()->set_measurements(static_cast<int>(errors.size()));
  entry.mutable_support()->set_factor(RoundToDigits(FactorHolding(share, errors), 3));
  return entry;
}

proto::GroupSupport SupportOf(const ValidationGroup& group,
                              std::span<const Measurement* const> members,
                              double share = kNineInTen) {
  std::vector<SourcedError> errors;
  for (const Measurement* member : members) {
    for (const Timing& timing : member->timings()) {
      if (timing.group == &group) errors.push_back({member->project(), timing.ratio() - 1});
    }
  }
  proto::GroupSupport entry = SupportOf(group.name, errors, share);
  for (const Measurement* member : members)
    Cover(TraitsOf(group, member->scenario.file.spec, member->result), *entry.mutable_support());
  return entry;
}

void DescribeSources(std::span<const Measurement* const> members, proto::Support& support) {
  std::map<std::string, std::set<std::string>> projects_by_generation;
  std::set<std::string> projects;
  for (const Measurement* member : members) {
    projects_by_generation[member->generation()].insert(member->project());
    projects.insert(member->project());
  }
  for (const auto& entry : projects_by_generation) support.add_generations(entry.first);
  const auto alone = std::ranges::count_if(members, [&](const Measurement* member) {
    return projects_by_generation[member->generation()].size() == 1;
  });
  support.set_sources(static_cast<int>(projects.size()));
  support.set_alone(RoundToDigits(1.0 * alone / members.size(), 2));
}

}  // namespace

double FactorHolding(double share, std::span<const SourcedError> errors) {
  constexpr double kRoundingSlack = 1e-9;
  constexpr double kLeastRatio = 1e-9;
  std::map<std::string, int> counts;
  for (const SourcedError& one : errors) ++counts[one.project];
  std::vector<std::pair<double, double>> weighted;
  weighted.reserve(errors.size());
  for (const auto& [project, error] : errors) {
    weighted.emplace_back(std::max(1 + error, 1 / std::max(1 + error, kLeastRatio)),
                          1.0 / counts[project] / counts.size());
  }
  std::ranges::sort(weighted);
  double held = 0;
  for (const auto& [factor, weight] : weighted) {
    held += weight;
    if (held >= share - kRoundingSlack) return factor;
  }
  return 1;
}

void ReportSupport(const MeasurementSet& left_out, proto::AccuracyReport& report) {
  for (const ValidationGroup& group : ValidationGroups()) {
    const std::vector<const Measurement*> members = TimedMembersOf(group, left_out);
    if (members.empty()) continue;
    // Where each source is one draw, even the worst of n holds only n in n + 1 of the next.
    const double share = group.open_ended ? 1 : kNineInTen;
    proto::GroupSupport& entry = *report.add_support() = SupportOf(group, members, share);
    DescribeSources(members, *entry.mutable_support());
  }
  std::vector<SourcedError> pairs;
  for (const auto& pair : report.pairs()) pairs.push_back({pair.project(), pair.error()});
  if (!pairs.empty()) *report.add_support() = SupportOf("pairs", pairs);
}

std::vector<proto::GroupSupport> OwnSupportOf(const MeasurementSet& left_out,
                                              const std::string& generation) {
  constexpr int kFewestMeasurements = 5;
  std::vector<proto::GroupSupport> entries;
  for (const ValidationGroup& group : ValidationGroups()) {
    std::vector<const Measurement*> members = TimedMembersOf(group, left_out);
    std::erase_if(members, [&](const Measurement* one) { return one->generation() != generation; });
    if (members.size() >= kFewestMeasurements) entries.push_back(SupportOf(group, members));
  }
  return entries;
}

}  // namespace slicesim
