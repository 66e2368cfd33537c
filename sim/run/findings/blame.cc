#include "sim/run/findings/blame.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/engine/engine.h"
#include "sim/run/findings/notable.h"

namespace slicesim {
namespace {

// The faults of one part, such as each outage of a flapping link.
using Suspect = std::vector<Fault>;

std::vector<Suspect> SuspectsAmong(std::span<const Fault> faults) {
  std::vector<Suspect> suspects;
  for (const Fault& fault : faults) {
    const auto same = std::ranges::find(suspects, fault.part,
                                        [](const Suspect& suspect) { return suspect[0].part; });
    (same == suspects.end() ? suspects.emplace_back() : *same).push_back(fault);
  }
  return suspects;
}

absl::StatusOr<Seconds> TimeWith(const Scenario& scenario, std::span<const Suspect> suspects) {
  std::vector<Fault> faults;
  for (const Suspect& suspect : suspects)
    faults.insert(faults.end(), suspect.begin(), suspect.end());
  ASSIGN_OR_RETURN(const Outcome outcome, Simulate(scenario, faults, {}));
  return outcome.total;
}

// Finds the costliest suspect by bisection: it simulates each half of the list alone, and keeps the
// slower. Returns that suspect, and the run's time with it alone.
absl::StatusOr<std::pair<Suspect, Seconds>> WorstOf(const Scenario& scenario,
                                                    std::span<const Suspect> suspects,
                                                    Seconds time) {
  while (suspects.size() > 1) {
    const std::span<const Suspect> first = suspects.first(suspects.size() / 2);
    const std::span<const Suspect> second = suspects.subspan(first.size());
    ASSIGN_OR_RETURN(const Seconds with_first, TimeWith(scenario, first));
    ASSIGN_OR_RETURN(const Seconds with_second, TimeWith(scenario, second));
    suspects = with_first >= with_second ? first : second;
    time = std::max(with_first, with_second);
  }
  return std::pair(suspects[0], time);
}

std::string StateOf(const Suspect& suspect) {
  const double least = std::ranges::min(suspect, {}, &Fault::factor).factor;
  return least == 0 ? "down" : absl::StrCat("at ", FormatPercent(least), " of its speed");
}

// "takes 1.2 s against 1 s when healthy (+20.0%)".
std::string AgainstHealthy(Seconds damaged, Seconds healthy) {
  const std::string times =
      absl::StrCat("takes ", Format(damaged), " against ", Format(healthy), " when healthy");
  return healthy == Seconds(0) ? times
                               : absl::StrCat(times, damaged > healthy ? " (+" : " (",
                                              FormatPercent(damaged / healthy - 1), ")");
}

absl::StatusOr<Finding> Straggler(const Scenario& scenario, Seconds damaged, Seconds healthy) {
  const std::vector<Suspect> suspects = SuspectsAmong(scenario.faults);
  ASSIGN_OR_RETURN(const auto worst, WorstOf(scenario, suspects, damaged));
  const auto& [suspect, alone] = worst;
  std::string message = absl::StrCat("The run is held back by ", suspect[0].part, ", which is ",
                                     StateOf(suspect), ": it ", AgainstHealthy(damaged, healthy));
  if (suspects.size() > 1) {
    absl::StrAppend(
        &message, "; of the ", suspects.size(), " faulty parts, this one alone costs ",
        IsNotable(alone - healthy, healthy) ? Format(alone - healthy) : "next to nothing");
  }
  return Finding{"straggler", message + ". Have it replaced, or move to another slice."};
}

// Neither routes nor the order of ops are optimal, so a fault can stumble on better ones.
Finding FasterWithFaults(std::span<const Fault> faults, Seconds damaged, Seconds healthy) {
  const bool reroutes = std::ranges::any_of(
      faults, [&](const Fault& fault) { return !fault.links.empty() && fault.at < damaged; });
  return {"faster_with_faults",
          absl::StrCat("With its faults the run ", AgainstHealthy(damaged, healthy), ". ",
                       reroutes ? "Routes and schedules that avoid the faulty link take load off "
                                  "the busiest one. Another placement or algorithm may gain as much"
                                : "The delay makes ops that share a chip or a link take turns in a "
                                  "better order. Ordering them that way may gain as much",
                       " on a healthy machine.")};
}

}  // namespace

proto::FaultResult DescribeFault(const Fault& fault, const Machine& machine) {
  const Torus& torus = machine.torus();
  proto::FaultResult described;
  described.set_kind(fault.kind);
  described.set_part(fault.part);
  described.set_slice(fault.slice);
  described.set_at_seconds(fault.at.value());
  if (fault.until < Seconds::Infinite()) described.set_until_seconds(fault.until.value());
  const auto add_chip = [&](int chip) {
    described.add_chips()->mutable_at()->Add(torus.CoordinatesOf(chip).begin(),
                                             torus.CoordinatesOf(chip).end());
  };
  for (const int link : fault.links) add_chip(torus.Source(link));
  for (int chip = 0; chip < torus.chips(); ++chip) {
    if (fault.chip == chip || fault.host == machine.Locate(machine.DeviceAt(0, chip)).host)
      add_chip(chip);
  }
  return described;
}

absl::StatusOr<std::vector<Finding>> FindEffectOfFaults(const Scenario& scenario, Seconds damaged) {
  ASSIGN_OR_RETURN(const Seconds healthy, TimeWith(scenario, {}));
  if (IsNotable(healthy - damaged, healthy))
    return std::vector{FasterWithFaults(scenario.faults, damaged, healthy)};
  if (!IsNotable(damaged - healthy, healthy)) return std::vector<Finding>();
  ASSIGN_OR_RETURN(const Finding straggler, Straggler(scenario, damaged, healthy));
  return std::vector{straggler};
}

}  // namespace slicesim
