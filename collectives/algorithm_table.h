// Every algorithm that a scenario can name or that `auto` can choose.
#pragma once

#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "collectives/algorithms/team.h"
#include "collectives/collective.h"
#include "collectives/schedule.h"

namespace slicesim {

// An algorithm is an all-gather. Played backwards it is a reduce-scatter, the two together are an
// all-reduce, and after a scatter it is a broadcast.
struct Algorithm {
  const char* name;
  // Nothing if the algorithm does not apply to the team.
  std::optional<Schedule> (*all_gather)(const Team&);
  // Optional; by default the all-gather backwards.
  Schedule (*reduce_scatter)(const Team&) = nullptr;
  // Optional; by default the root sends each shard directly.
  std::optional<Schedule> (*scatter)(const Team&) = nullptr;
  // For floors.h: the most links of a plain, healthy torus that bring data to one member at once,
  // and optionally the fewest steps of an all-gather.
  int inbound_links = 2;
  int (*least_steps)(int members) = nullptr;
  // Optional: refuses a team whose schedule would take too long to build.
  absl::Status (*check)(const Team&) = nullptr;
  bool tried_by_auto = true;
  // Its schedule changes when links are down.
  bool adapts_to_damage = false;
  // It differs from another row only when links are down, and scenarios cannot name it.
  bool only_for_damage = false;
};

// Of equally fast algorithms, `auto` takes the first.
std::span<const Algorithm> Algorithms();

// Null for "auto" or an empty name.
absl::StatusOr<const Algorithm*> FindAlgorithm(absl::string_view name);

// Whether the collective is routed traffic, and has no choice of algorithm.
bool IsDirect(Collective collective);

// For a team of two or more, and a collective that is not direct.
std::optional<Schedule> BuildSchedule(const Algorithm& algorithm, Collective collective,
                                      const Team& team);

}  // namespace slicesim
