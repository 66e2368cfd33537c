#include "collectives/algorithm_table.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "collectives/algorithms/breadth_first.h"
#include "collectives/algorithms/colours.h"
#include "collectives/algorithms/direct.h"
#include "collectives/algorithms/halving_doubling.h"
#include "collectives/algorithms/rings.h"

namespace slicesim {
namespace {

constexpr int HalfWayRound(int members) { return members / 2; }
constexpr int AllTheWayRound(int members) { return members - 1; }

constexpr Algorithm kAlgorithms[] = {
    {.name = "torus",
     .all_gather = TorusAllGather,
     .scatter = TorusScatter,
     .inbound_links = kDirections},
    // Each of two senders may be half-way round a ring, and so use two links.
    {.name = "bidirectional_ring",
     .all_gather = BidirectionalAllGather,
     .inbound_links = 4,
     .least_steps = HalfWayRound},
    {.name = "ring",
     .all_gather = RingAllGather,
     .reduce_scatter = RingReduceScatter,
     .least_steps = AllTheWayRound},
    {.name = "snake_ring",
     .all_gather = SnakeAllGather,
     .inbound_links = 4,
     .least_steps = HalfWayRound},
    {.name = "halving_doubling", .all_gather = HalvingDoublingAllGather},
    {.name = "cut_ring",
     .all_gather = CutSnakeAllGather,
     .inbound_links = 4,
     .least_steps = AllTheWayRound,
     .adapts_to_damage = true,
     .only_for_damage = true},
    // It shows what the wires could do. XLA has nothing like it.
    {.name = "breadth_first",
     .all_gather = BreadthFirstAllGather,
     .scatter = TorusScatter,
     .inbound_links = kDirections,
     .check = CheckBreadthFirst,
     .tried_by_auto = false,
     .adapts_to_damage = true},
};

Schedule ScatterBy(const Algorithm& algorithm, const Team& team) {
  std::optional<Schedule> own =
      algorithm.scatter == nullptr ? std::nullopt : algorithm.scatter(team);
  return own ? *std::move(own) : DirectSchedule(Collective::kScatter, team.size());
}

}  // namespace

std::span<const Algorithm> Algorithms() { return kAlgorithms; }

absl::StatusOr<const Algorithm*> FindAlgorithm(absl::string_view name) {
  const std::string wanted = Canonical(name);
  if (wanted.empty() || wanted == "auto") return nullptr;
  std::vector<std::string> names = {"auto"};
  for (const Algorithm& algorithm : kAlgorithms) {
    if (algorithm.only_for_damage) continue;
    if (wanted == algorithm.name) return &algorithm;
    names.emplace_back(algorithm.name);
  }
  return BadInput(absl::StrCat("there is no algorithm ", Quoted(name)), SuggestFrom(name, names));
}

bool IsDirect(Collective collective) {
  return collective == Collective::kAllToAll || collective == Collective::kPermute ||
         collective == Collective::kShift || IsHostCopy(collective);
}

std::optional<Schedule> BuildSchedule(const Algorithm& algorithm, Collective collective,
                                      const Team& team) {
  std::optional<Schedule> gather = algorithm.all_gather(team);
  if (!gather) return std::nullopt;
  const auto reduce_scatter = [&] {
    return algorithm.reduce_scatter == nullptr ? Backwards(*gather)
                                               : algorithm.reduce_scatter(team);
  };
  switch (collective) {
    case Collective::kReduceScatter:
      return reduce_scatter();
    case Collective::kAllReduce:
      return Then(reduce_scatter(), *gather);
    case Collective::kScatter:
      return ScatterBy(algorithm, team);
    case Collective::kBroadcast:
      return Then(ScatterBy(algorithm, team), *gather);
    case Collective::kAllGather:
    case Collective::kAllToAll:
    case Collective::kPermute:
    case Collective::kShift:
    case Collective::kOffload:
    case Collective::kReload:
      break;
  }
  return gather;
}

}  // namespace slicesim
