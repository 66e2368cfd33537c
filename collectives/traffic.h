// From a schedule's patterns to loads on wires.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "collectives/schedule.h"
#include "topology/groups.h"
#include "topology/network.h"

namespace slicesim {

// Teams of one size that run a schedule in step with each other.
struct Fleet {
  const Network& network;
  const Groups& teams;  // Of devices.
  Efficiency efficiency;
  // Whether each member of a team is in a slice of its own.
  bool scattered = false;
};

// By member, then Way: the bytes that it sends and receives. That is all that the wires see of a
// scattered team, since DCN has no wire that belongs to one pair of slices.
using Turnover = std::vector<std::array<double, 2>>;

// Loads, team by team.
struct Traffic {
  WireLoads loads;
  std::vector<size_t> ends;        // Of each team's loads.
  std::vector<Seconds> latencies;  // Of each team's slowest route.

  std::span<const WireLoad> Of(int team) const {
    const size_t begin = team == 0 ? 0 : ends[team - 1];
    return std::span(loads).subspan(begin, ends[team] - begin);
  }
};

// Whether the run's transfers go the other way from its pattern's.
inline bool IsFlipped(const Run& run) { return run.backwards && !run.pattern->symmetric; }

// Of one step of a run, if the fleet is scattered. Steps of equal turnover have equal traffic.
std::optional<Turnover> TurnoverOf(const Fleet& fleet, const Run& run, int step);

// Replaces `traffic` by that of one step of a run, with one byte for a transfer of weight 1.
// Where one line of chips stands for all, it has only that line, as its one team.
void RouteStep(const Fleet& fleet, const Run& run, int step, Traffic& traffic);

// The bytes that whole phases put on each wire, per byte of the buffer. A team has one load for
// each wire, and no latency. `scratch` is clear before and after.
Traffic RoutePhases(const Fleet& fleet, std::span<const Phase> phases, LoadTally& scratch);

}  // namespace slicesim
