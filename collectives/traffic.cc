#include "collectives/traffic.h"

#include <algorithm>

namespace slicesim {
namespace {

// Routes each transfer of a pattern for one team, with the bytes that `bytes_of` gives it, if any.
template <typename BytesOf>
Seconds RouteTeam(const Fleet& fleet, std::span<const DeviceId> team, const Run& run,
                  BytesOf bytes_of, WireLoads& loads) {
  if (run.pattern->all_pairs) {
    const size_t before = loads.size();
    const Seconds latency = fleet.network.RouteAllPairs(team, fleet.efficiency, loads);
    const double bytes = bytes_of(Transfer{0, 1});
    for (WireLoad& load : std::span(loads).subspan(before)) load.amount *= bytes;
    return latency;
  }
  const bool flipped = IsFlipped(run);
  Seconds latency;
  for (const Transfer& transfer : run.pattern->transfers) {
    const double bytes = bytes_of(transfer);
    if (bytes == 0) continue;
    DeviceId from = transfer.from == kHostMember ? kOwnHost : team[transfer.from];
    DeviceId to = transfer.to == kHostMember ? kOwnHost : team[transfer.to];
    if (flipped) std::swap(from, to);
    latency = std::max(latency, fleet.network.Route(from, to, bytes, fleet.efficiency, loads));
  }
  return latency;
}

template <typename BytesOf>
void AddTurnover(const Run& run, BytesOf bytes_of, Turnover& turnover) {
  const auto [leaves, enters] =
      IsFlipped(run) ? std::pair(Way::kIn, Way::kOut) : std::pair(Way::kOut, Way::kIn);
  for (const Transfer& transfer : run.pattern->transfers) {
    turnover[transfer.from][static_cast<int>(leaves)] += bytes_of(transfer);
    turnover[transfer.to][static_cast<int>(enters)] += bytes_of(transfer);
  }
  if (!run.pattern->all_pairs) return;
  for (auto& member : turnover) {
    for (double& bytes : member) bytes += bytes_of(Transfer{0, 1}) * (turnover.size() - 1);
  }
}

void RouteTurnover(const Fleet& fleet, const Turnover& turnover, Traffic& traffic) {
  const Network& network = fleet.network;
  for (int team = 0; team < fleet.teams.size(); ++team) {
    for (size_t member = 0; member < turnover.size(); ++member) {
      const Location& end = network.machine().Locate(fleet.teams[team][member]);
      for (const Way way : {Way::kOut, Way::kIn}) {
        const double bytes = turnover[member][static_cast<int>(way)];
        if (bytes > 0) network.LoadDcn(end, way, bytes, fleet.efficiency, traffic.loads);
      }
    }
    traffic.ends.push_back(traffic.loads.size());
  }
}

auto BytesInStep(int step) {
  return [step](const Transfer& transfer) { return step < transfer.steps ? transfer.weight : 0; };
}

// For runs of one pattern, per byte of the buffer.
auto BytesInRuns(std::span<const Run* const> runs) {
  return [runs](const Transfer& transfer) {
    double share = 0;
    for (const Run* run : runs) share += run->share * std::min(run->steps, transfer.steps);
    return share * transfer.weight;
  };
}

// Routes the first team's transfers on the line of chips through its first member.
void RouteOneLine(const Fleet& fleet, const Run& run, int step, Traffic& traffic) {
  const Machine& machine = fleet.network.machine();
  const std::span<const DeviceId> team = fleet.teams[0];
  const auto line_of = [&](int member) {
    const Coordinates& at = machine.torus().CoordinatesOf(machine.Locate(team[member]).chip);
    const int axis = *run.pattern->whole_lines_along;
    return std::pair(at[(axis + 1) % kAxes], at[(axis + 2) % kAxes]);
  };
  const auto bytes_of = [&, first = line_of(0)](const Transfer& transfer) {
    return line_of(transfer.from) == first ? BytesInStep(step)(transfer) : 0;
  };
  traffic.latencies.push_back(RouteTeam(fleet, team, run, bytes_of, traffic.loads));
  traffic.ends.push_back(traffic.loads.size());
}

// The runs, gathered by the routes that they take.
std::vector<std::vector<const Run*>> RunsByRoute(std::span<const Phase> phases) {
  std::vector<std::vector<const Run*>> sets;
  for (const Phase& phase : phases) {
    for (const Strand& strand : phase) {
      for (const Run& run : strand) {
        const auto set = std::ranges::find_if(sets, [&](const std::vector<const Run*>& runs) {
          return runs[0]->pattern == run.pattern && IsFlipped(*runs[0]) == IsFlipped(run);
        });
        (set == sets.end() ? sets.emplace_back() : *set).push_back(&run);
      }
    }
  }
  return sets;
}

}  // namespace

std::optional<Turnover> TurnoverOf(const Fleet& fleet, const Run& run, int step) {
  if (!fleet.scattered) return std::nullopt;
  Turnover turnover(fleet.teams[0].size());
  AddTurnover(run, BytesInStep(step), turnover);
  return turnover;
}

void RouteStep(const Fleet& fleet, const Run& run, int step, Traffic& traffic) {
  traffic.loads.clear();
  traffic.ends.clear();
  traffic.latencies.clear();
  if (const std::optional<Turnover> turnover = TurnoverOf(fleet, run, step)) {
    traffic.latencies.resize(fleet.teams.size(), fleet.network.dcn_latency());
    return RouteTurnover(fleet, *turnover, traffic);
  }
  const int slice = fleet.network.machine().Locate(fleet.teams[0][0]).slice;
  if (run.pattern->whole_lines_along && !fleet.network.IsDamaged(slice))
    return RouteOneLine(fleet, run, step, traffic);
  for (int team = 0; team < fleet.teams.size(); ++team) {
    traffic.latencies.push_back(
        RouteTeam(fleet, fleet.teams[team], run, BytesInStep(step), traffic.loads));
    traffic.ends.push_back(traffic.loads.size());
  }
}

Traffic RoutePhases(const Fleet& fleet, std::span<const Phase> phases, LoadTally& scratch) {
  const std::vector<std::vector<const Run*>> sets = RunsByRoute(phases);
  Traffic traffic;
  if (fleet.scattered) {
    Turnover turnover(fleet.teams[0].size());
    for (const std::vector<const Run*>& runs : sets)
      AddTurnover(*runs[0], BytesInRuns(runs), turnover);
    RouteTurnover(fleet, turnover, traffic);
    return traffic;
  }
  WireLoads loads;
  for (int team = 0; team < fleet.teams.size(); ++team) {
    for (const std::vector<const Run*>& runs : sets) {
      loads.clear();
      RouteTeam(fleet, fleet.teams[team], *runs[0], BytesInRuns(runs), loads);
      for (const auto [wire, amount] : loads) scratch.Add(wire, amount);
    }
    scratch.Drain(traffic.loads);
    traffic.ends.push_back(traffic.loads.size());
  }
  return traffic;
}

}  // namespace slicesim
