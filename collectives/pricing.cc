#include "collectives/pricing.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"

namespace slicesim {
namespace {

// By team.
using Fares = std::vector<Fare>;

// Adds `steps` steps that each carry `share` of the buffer.
void AddSteps(const Fares& step, int steps, double share, Fares& total) {
  for (size_t team = 0; team < total.size(); ++team) {
    const double added = step[team].seconds_per_byte * steps * share;
    if (added > total[team].seconds_per_byte) total[team].bottleneck = step[team].bottleneck;
    total[team].latency += step[team].latency * steps;
    total[team].seconds_per_byte += added;
  }
}

// One vectorised pass over per-wire arrays.
double LargestProduct(const double* bytes, const double* seconds_per_byte, int wires) {
  double largest = 0;
#pragma omp simd reduction(max : largest)
  for (int wire = 0; wire < wires; ++wire) {
    const double seconds = bytes[wire] * seconds_per_byte[wire];
    largest = seconds > largest ? seconds : largest;
  }
  return largest;
}

class Pricer {
 public:
  Pricer(const Fleet& fleet, LoadTally& tally) : fleet_(fleet), tally_(tally) {}

  // By strand, then by team.
  std::vector<Fares> PricePhase(const Phase& phase) {
    std::vector<Fares> strands;
    for (const Strand& strand : phase) {
      Fares& fares = strands.emplace_back(fleet_.teams.size());
      for (const Run& run : strand) AddRun(run, fares);
    }
    if (phase.size() > 1 && RoutesLeaveTheirAxes()) strands.push_back(PriceAsOne(phase, strands));
    for (Fare& fare : strands.back()) fare.ends_phase = true;
    return strands;
  }

 private:
  void AddRun(const Run& run, Fares& total) {
    const bool steady = run.steps == 1 || run.steps <= SteadySteps(*run.pattern);
    AddStepRange(run, 0, steady ? 0 : run.steps - 1, steady ? run.steps : 1, total);
  }

  // Until the first transfer drops out.
  int SteadySteps(const Pattern& pattern) {
    int& steps = steady_steps_[&pattern];
    if (steps == 0) steps = std::ranges::min(pattern.transfers, {}, &Transfer::steps).steps;
    return steps;
  }

  // Transfers only drop out of a run, so its steps only get cheaper. If the two ends of a range
  // cost the same, so does every step between them.
  void AddStepRange(const Run& run, int first, int last, int times, Fares& total) {
    if (PriceStep(run, first) == PriceStep(run, last)) {
      AddSteps(PriceStep(run, first), (last - first + 1) * times, run.share, total);
      return;
    }
    AddStepRange(run, first, (first + last) / 2, times, total);
    AddStepRange(run, (first + last) / 2 + 1, last, times, total);
  }

  const Fares& PriceStep(const Run& run, int step) {
    std::optional<Turnover> turnover = TurnoverOf(fleet_, run, step);
    Fares& fares = turnover ? by_turnover_[*std::move(turnover)]
                            : by_step_[{run.pattern.get(), IsFlipped(run), step}];
    if (!fares.empty()) return fares;
    RouteStep(fleet_, run, step, traffic_);
    fares = FullestWires(traffic_);
    for (size_t team = 0; team < fares.size(); ++team)
      fares[team].latency = traffic_.latencies[team];
    fares.resize(fleet_.teams.size(), fares.front());
    return fares;
  }

  bool RoutesLeaveTheirAxes() const {
    const Machine& machine = fleet_.network.machine();
    return machine.torus().twisted() ||
           fleet_.network.RouterOf(machine.Locate(fleet_.teams[0][0]).slice).has_dead_links();
  }

  // Where strands meet on a link, the phase lasts at least as long as all of them keep it busy.
  Fares PriceAsOne(const Phase& phase, const std::vector<Fares>& strands) {
    Fares fares = FullestWires(RoutePhases(fleet_, {&phase, 1}, tally_));
    for (size_t team = 0; team < fares.size(); ++team) {
      fares[team].latency = Seconds::Infinite();
      for (const Fares& strand : strands)
        fares[team].latency = std::min(fares[team].latency, strand[team].latency);
    }
    return fares;
  }

  Fares FullestWires(const Traffic& traffic) {
    Fares fares(traffic.ends.size());
    const bool one_fills_machine =
        fares.size() == 1 && traffic.loads.size() * 8 > fleet_.network.wires().total();
    tally_.WithTotalsOf(traffic.loads, [&](std::span<const double> totals) {
      for (int team = 0; team < fares.size(); ++team)
        fares[team] =
            one_fills_machine ? FullestOfAll(totals) : FullestOf(traffic.Of(team), totals);
    });
    return fares;
  }

  // Of equally full wires, both of these name the first kind.
  Fare FullestOf(std::span<const WireLoad> loads, std::span<const double> totals) const {
    const Wires& wires = fleet_.network.wires();
    double largest = 0;
    int fullest = 0;
    for (const WireLoad& load : loads) {
      const double seconds = totals[load.wire] * fleet_.network.seconds_per_byte()[load.wire];
      if (seconds > largest || (seconds == largest && load.wire < fullest)) {
        std::tie(largest, fullest) = std::pair(seconds, load.wire);
      }
    }
    return {.seconds_per_byte = largest, .bottleneck = wires.KindOf(fullest % wires.per_slice())};
  }

  Fare FullestOfAll(std::span<const double> totals) const {
    const Wires& wires = fleet_.network.wires();
    Fare fullest;
    for (int slice_start = 0; slice_start < wires.total(); slice_start += wires.per_slice()) {
      for (int index = 0; index < kWireKinds; ++index) {
        const auto kind = static_cast<WireKind>(index);
        const int first = slice_start + wires.Begin(kind);
        const double seconds =
            LargestProduct(&totals[first], &fleet_.network.seconds_per_byte()[first],
                           wires.End(kind) - wires.Begin(kind));
        if (seconds > fullest.seconds_per_byte)
          fullest = {.seconds_per_byte = seconds, .bottleneck = kind};
      }
    }
    return fullest;
  }

  const Fleet& fleet_;
  LoadTally& tally_;
  Traffic traffic_;
  std::map<const Pattern*, int> steady_steps_;
  std::map<std::tuple<const Pattern*, bool, int>, Fares> by_step_;
  std::map<Turnover, Fares> by_turnover_;
};

}  // namespace

TeamTariffs PriceSchedule(const Fleet& fleet, const Schedule& schedule, LoadTally& scratch) {
  Pricer pricer(fleet, scratch);
  std::vector<Fares> strands;
  for (const Phase& phase : schedule) {
    for (Fares& strand : pricer.PricePhase(phase)) strands.push_back(std::move(strand));
  }
  TeamTariffs tariffs;
  absl::flat_hash_map<Tariff, int> numbers;
  Tariff tariff(strands.size());
  for (int team = 0, number = 0; team < fleet.teams.size(); ++team) {
    std::ranges::transform(strands, tariff.begin(),
                           [&](const Fares& strand) { return strand[team]; });
    if (team == 0 || tariff != tariffs.distinct[number]) {
      number = numbers.try_emplace(tariff, tariffs.distinct.size()).first->second;
      if (number == tariffs.distinct.size()) tariffs.distinct.push_back(tariff);
    }
    tariffs.of_team.push_back(number);
  }
  return tariffs;
}

}  // namespace slicesim
