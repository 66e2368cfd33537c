#include "sim/evidence/check.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/evidence/baseline.h"
#include "sim/evidence/time_parts.h"
#include "sim/run/serve/stated_latencies.h"

namespace slicesim {
namespace {

using StoredOp = proto::Baseline::Op;
using Difference = proto::CheckReport::Difference;

// A thing as it was and as it is. One side may be null.
template <typename Thing>
struct Match {
  std::string name;
  const Thing* before = nullptr;
  const Thing* now = nullptr;
};

template <typename Thing>
using Labelled = std::vector<std::pair<std::string, const Thing*>>;

// In the present order, and then what is gone.
template <typename Thing>
std::vector<Match<Thing>> MatchByLabel(const Labelled<Thing>& before, const Labelled<Thing>& now) {
  std::vector<Match<Thing>> matches;
  std::multimap<std::string, size_t> unmatched;
  for (const auto& [name, thing] : now) {
    unmatched.emplace(name, matches.size());
    matches.push_back({name, nullptr, thing});
  }
  for (const auto& [name, thing] : before) {
    const auto [first, end] = unmatched.equal_range(name);
    if (first == end) {
      matches.push_back({name, thing, nullptr});
    } else {
      matches[unmatched.extract(first).mapped()].before = thing;
    }
  }
  return matches;
}

// "gradients", or "all_reduce over data #2".
Labelled<StoredOp> LabelOps(const proto::Baseline::Timings& timings) {
  Labelled<StoredOp> labelled;
  std::map<std::string, int> occurrences;
  for (const StoredOp& op : timings.ops()) {
    const std::string kind =
        absl::StrCat(op.op(), op.over().empty() ? "" : " over ", absl::StrJoin(op.over(), ","));
    labelled.emplace_back(
        op.name().empty() ? absl::StrCat(kind, " #", ++occurrences[kind]) : op.name(), &op);
  }
  return labelled;
}

Labelled<proto::Baseline::Timings> LabelScenarios(const proto::Baseline& baseline) {
  Labelled<proto::Baseline::Timings> labelled;
  for (const proto::Baseline::Scenario& scenario : baseline.scenarios())
    labelled.emplace_back(scenario.name(), &scenario.timings());
  return labelled;
}

int64_t ExecutionsOf(const StoredOp& op) { return op.has_count() ? op.count() : 1; }

std::vector<std::string> ChangesBetween(const StoredOp& before, const StoredOp& now) {
  std::vector<std::string> changes;
  const auto note = [&](const char* what, const auto& text_of) {
    const std::string was = text_of(before);
    const std::string is = text_of(now);
    if (was != is) {
      changes.push_back(
          absl::StrCat(what, " ", was.empty() ? "none" : was, " -> ", is.empty() ? "none" : is));
    }
  };
  note("op", [](const StoredOp& op) { return op.op(); });
  note("over", [](const StoredOp& op) { return absl::StrJoin(op.over(), ","); });
  note("size", [](const StoredOp& op) { return Format(Bytes(op.size())); });
  note("count", [](const StoredOp& op) { return absl::StrCat(ExecutionsOf(op)); });
  note("network", [](const StoredOp& op) { return op.crosses_dcn() ? "DCN" : "ICI"; });
  note("algorithm", [](const StoredOp& op) { return op.algorithm(); });
  note("bottleneck", [](const StoredOp& op) { return op.bottleneck(); });
  return changes;
}

// Its kind is empty if both times are there, and agree.
Difference CompareTimes(const std::string& subject, std::optional<double> before,
                        std::optional<double> now, double tolerance) {
  Difference difference;
  difference.set_subject(subject);
  if (before) difference.set_baseline_seconds(*before);
  if (now) difference.set_seconds(*now);
  if (!before || !now) {
    difference.set_kind(now ? "new" : "missing");
  } else if (std::abs(*now - *before) > tolerance * *before) {
    difference.set_kind(*now > *before ? "slower" : "faster");
  }
  return difference;
}

Difference CompareOps(const Match<StoredOp>& match, double tolerance) {
  const auto& [name, before, now] = match;
  const auto time = [](const StoredOp* op) {
    return op ? std::optional(op->time()) : std::nullopt;
  };
  Difference difference = CompareTimes(name, time(before), time(now), tolerance);
  difference.set_source((now ? now : before)->source());
  if (!before && now->crosses_dcn()) difference.add_changes("over DCN");
  if (!before || !now) return difference;
  for (const std::string& change : ChangesBetween(*before, *now)) difference.add_changes(change);
  if (now->crosses_dcn() && !before->crosses_dcn()) difference.set_kind("crosses_dcn");
  if (difference.kind().empty() && !difference.changes().empty())
    difference.set_kind(ExecutionsOf(*before) == ExecutionsOf(*now) ? "changed" : "count");
  return difference;
}

Difference CompareTotals(const Match<proto::Baseline::Timings>& match, double tolerance) {
  const auto& [name, before, now] = match;
  const auto total = [](const proto::Baseline::Timings* timings) {
    return timings ? std::optional(timings->total()) : std::nullopt;
  };
  Difference difference =
      CompareTimes(before && now ? "total" : "scenario", total(before), total(now), tolerance);
  if (!before || !now || before->out_of_memory() == now->out_of_memory()) return difference;
  difference.add_changes(now->out_of_memory() ? "no longer fits in HBM" : "now fits in HBM");
  if (now->out_of_memory()) difference.set_kind("out_of_memory");
  if (difference.kind().empty()) difference.set_kind("changed");
  return difference;
}

// Nothing for a baseline that has no parts.
std::vector<proto::Cause> WhyTheTotalMoved(const proto::Baseline::Timings& before,
                                           const proto::Baseline::Timings& now) {
  if (before.parts().empty()) return {};
  const auto parts_of = [](const proto::Baseline::Timings& timings) {
    std::vector<TimePart> parts;
    for (const proto::Baseline::Part& part : timings.parts())
      parts.push_back({part.name(), part.time()});
    return parts;
  };
  return CausesBetween(parts_of(before), parts_of(now));
}

std::vector<Difference> CompareLatencies(const Match<proto::Baseline::Timings>& match,
                                         double tolerance) {
  const std::vector<NamedLatency> before = StatedLatenciesOf(*match.before);
  const std::vector<NamedLatency> now = StatedLatenciesOf(*match.now);
  std::vector<Difference> differences;
  for (int i = 0; i < now.size(); ++i) {
    if (before[i].seconds > 0 && now[i].seconds > 0)
      differences.push_back(
          CompareTimes(now[i].name, before[i].seconds, now[i].seconds, tolerance));
  }
  return differences;
}

proto::CheckReport::Scenario CompareScenarios(const Match<proto::Baseline::Timings>& match,
                                              double tolerance) {
  proto::CheckReport::Scenario scenario;
  const auto add = [&](Difference difference) {
    difference.set_fails(difference.kind() != "changed");
    if (!difference.kind().empty()) *scenario.add_differences() = std::move(difference);
  };
  add(CompareTotals(match, tolerance));
  if (match.before && match.now) {
    if (std::abs(match.now->total() - match.before->total()) > tolerance * match.before->total()) {
      for (proto::Cause& cause : WhyTheTotalMoved(*match.before, *match.now))
        *scenario.add_causes() = std::move(cause);
    }
    for (Difference& latency : CompareLatencies(match, tolerance)) add(std::move(latency));
    for (const Match<StoredOp>& op : MatchByLabel(LabelOps(*match.before), LabelOps(*match.now)))
      add(CompareOps(op, tolerance));
  }
  scenario.set_name(match.name);
  scenario.set_passed(std::ranges::none_of(scenario.differences(), &Difference::fails));
  return scenario;
}

}  // namespace

absl::StatusOr<proto::Baseline> TimeScenarios(std::span<const NamedScenario> scenarios,
                                              const OnProgress& on_progress) {
  proto::Baseline now = NewBaseline();
  for (const NamedScenario& scenario : scenarios) {
    ASSIGN_OR_RETURN(const proto::Result result, RunNamedScenario(scenario));
    proto::Baseline::Scenario& timed = *now.add_scenarios();
    timed.set_name(scenario.name);
    ASSIGN_OR_RETURN(const std::vector<TimePart> parts, TimePartsOf(scenario.file, result));
    *timed.mutable_timings() = TimingsOf(result, parts);
    on_progress(1.0 * now.scenarios_size() / scenarios.size());
  }
  return now;
}

proto::CheckReport Compare(const proto::Baseline& baseline, const proto::Baseline& now,
                           double tolerance) {
  proto::CheckReport report;
  report.set_slicesim_version(now.slicesim_version());
  report.set_baseline_slicesim_version(baseline.slicesim_version());
  report.set_tolerance(tolerance);
  for (const auto& match : MatchByLabel(LabelScenarios(baseline), LabelScenarios(now)))
    *report.add_scenarios() = CompareScenarios(match, tolerance);
  report.set_passed(std::ranges::all_of(report.scenarios(), &proto::CheckReport::Scenario::passed));
  return report;
}

}  // namespace slicesim
