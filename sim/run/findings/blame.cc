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

absl::StatusOr<std::vector<Finding>> FindStraggler(const Scenario& scenario, Seconds damaged) {
  ASSIGN_OR_RETURN(const Seconds healthy, TimeWith(scenario, {}));
  if (!IsNotable(damaged - healthy, healthy)) return std::vector<Finding>();
  const std::vector<Suspect> suspects = SuspectsAmong(scenario.faults);
  ASSIGN_OR_RETURN(const auto worst, WorstOf(scenario, suspects, damaged));
  const auto& [suspect, alone] = worst;
  std::string message =
      absl::StrCat("The run is held back by ", suspect[0].part, ", which is ", StateOf(suspect),
                   ": it takes ", Format(damaged), " against ", Format(healthy), " when healthy");
  if (healthy > Seconds(0))
    absl::StrAppend(&message, " (+", FormatPercent(damaged / healthy - 1), ")");
  if (suspects.size() > 1) {
    absl::StrAppend(&message, "; of the ", suspects.size(), " faulty parts, this one alone costs ",
                    Format(alone - healthy));
  }
  return std::vector{
      Finding{"straggler", message + ". Have it replaced, or move to another slice."}};
}

}  // namespace slicesim
