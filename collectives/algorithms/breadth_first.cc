#include "collectives/algorithms/breadth_first.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/numbers.h"
#include "collectives/algorithms/box.h"
#include "collectives/algorithms/link_balance.h"

namespace slicesim {
namespace {

// By member: the members that it exchanges data with. Their order numbers its links.
using Neighbours = std::vector<std::vector<int>>;

Neighbours NeighboursInGrid(const Team& team, const Grid& grid) {
  Neighbours neighbours(team.size());
  for (int axis = 0; axis < kAxes; ++axis) {
    for (int member = 0; member < team.size() && grid.lanes(axis) != nullptr; ++member) {
      for (const int other : {grid.lanes(axis)->next[member], grid.lanes(axis)->previous[member]}) {
        if (other != kLaneEnd && !team.DeadLinkBetween(member, other))
          neighbours[member].push_back(other);
      }
    }
  }
  return neighbours;
}

// A chip's other device, and the same core of the chips one link away.
Neighbours PhysicalNeighbours(const Team& team) {
  Neighbours neighbours(team.size());
  for (int a = 0; a < team.size(); ++a) {
    for (int b = 0; b < team.size(); ++b) {
      const int cores_apart = std::abs(team.Locate(a).core - team.Locate(b).core);
      if (team.Distance(a, b) + cores_apart == 1 && !team.DeadLinkBetween(a, b))
        neighbours[a].push_back(b);
    }
  }
  return neighbours;
}

// Joins members that follow each other in `order` until all of them are connected.
void Connect(std::span<const int> order, Neighbours& neighbours) {
  boost::disjoint_sets_with_storage<> connected(neighbours.size());
  for (const int member : order) {
    for (const int other : neighbours[member]) connected.union_set(member, other);
  }
  for (size_t i = 1; i < order.size(); ++i) {
    if (connected.find_set(order[i - 1]) == connected.find_set(order[i])) continue;
    connected.union_set(order[i - 1], order[i]);
    neighbours[order[i - 1]].push_back(order[i]);
    neighbours[order[i]].push_back(order[i - 1]);
  }
}

struct Origin {
  int shard;
  LinkSet links;  // Those of the receiver on which a shortest path from the shard's owner ends.
};

// By step: where the shards that reach `receiver` in that step come from.
std::vector<std::vector<Origin>> OriginsByStep(const Neighbours& neighbours, int receiver) {
  std::vector<std::vector<Origin>> steps(1);
  // By member: its step and its place in that step.
  std::vector<std::pair<int, int>> found(neighbours.size(), {-1, 0});
  found[receiver] = {0, 0};
  for (const int neighbour : neighbours[receiver]) {
    found[neighbour] = {0, 0};
    steps[0].push_back({neighbour, 1U << steps[0].size()});
  }
  for (int step = 1; !steps.back().empty(); ++step) {
    std::vector<Origin> farther;
    for (const Origin& origin : steps.back()) {
      for (const int member : neighbours[origin.shard]) {
        if (found[member].first < 0) {
          found[member] = {step, farther.size()};
          farther.push_back({member, 0});
        }
        if (found[member].first == step) farther[found[member].second].links |= origin.links;
      }
    }
    steps.push_back(std::move(farther));
  }
  steps.pop_back();
  return steps;
}

std::map<LinkSet, int> Census(const std::vector<Origin>& origins) {
  std::map<LinkSet, int> shards;
  for (const Origin& origin : origins) ++shards[origin.links];
  return shards;
}

// By step and link: the shards that come over it.
using Intake = std::vector<std::vector<double>>;
using IntakeMemo = std::map<std::pair<std::map<LinkSet, int>, int>, std::vector<double>>;

Intake IntakeOf(const Neighbours& neighbours, int receiver, IntakeMemo& memo) {
  const int links = static_cast<int>(neighbours[receiver].size());
  Intake intake;
  for (const std::vector<Origin>& origins : OriginsByStep(neighbours, receiver)) {
    const std::map<LinkSet, int> shards = Census(origins);
    const auto [known, is_new] = memo.try_emplace({shards, links}, links);
    if (is_new) {
      for (const auto& [set, shares] : BalanceOverLinks(shards, links)) {
        for (int link = 0; link < links; ++link)
          known->second[link] += shares[link] * shards.at(set);
      }
    }
    intake.push_back(known->second);
  }
  return intake;
}

std::vector<Part> BreadthFirstCargo(const Neighbours& neighbours, const Transfer& transfer,
                                    int step) {
  const std::vector<int>& senders = neighbours[transfer.to];
  const auto link = std::ranges::find(senders, transfer.from) - senders.begin();
  const std::vector<Origin> origins = OriginsByStep(neighbours, transfer.to)[step];
  const auto shares = BalanceOverLinks(Census(origins), static_cast<int>(senders.size()));
  std::vector<Part> parts;
  for (const Origin& origin : origins) {
    const std::vector<double>& share = shares.at(origin.links);
    const double begin = std::accumulate(share.begin(), share.begin() + link, 0.0);
    if (share[link] > 0) parts.push_back({origin.shard, {begin, begin + share[link]}});
  }
  return parts;
}

// If `all_alike`, the graph looks the same from every member, link by link.
Schedule GatherOver(Neighbours graph, bool all_alike) {
  const auto neighbours = std::make_shared<const Neighbours>(std::move(graph));
  const int members = static_cast<int>(neighbours->size());
  std::vector<Pattern> patterns;
  IntakeMemo memo;
  Intake intake;
  for (int receiver = 0; receiver < members; ++receiver) {
    if (receiver == 0 || !all_alike) intake = IntakeOf(*neighbours, receiver, memo);
    patterns.resize(std::max(patterns.size(), intake.size()));
    for (size_t step = 0; step < intake.size(); ++step) {
      for (size_t link = 0; link < intake[step].size(); ++link) {
        if (intake[step][link] == 0) continue;
        patterns[step].transfers.push_back(
            {(*neighbours)[receiver][link], receiver, intake[step][link]});
      }
    }
  }
  Strand strand;
  for (int step = 0; step < patterns.size(); ++step) {
    const CargoRule cargo = [neighbours, step](const Transfer& transfer, int, int) {
      return BreadthFirstCargo(*neighbours, transfer, step);
    };
    strand.push_back(
        {std::make_shared<const Pattern>(std::move(patterns[step])), 1, 1.0 / members, cargo});
  }
  return strand.empty() ? Schedule() : Schedule{{strand}};
}

bool HasEveryLink(const Neighbours& neighbours, const ChipBox& box) {
  const size_t every_link = 2 * box.LongAxes().size();
  return std::ranges::all_of(neighbours,
                             [&](const auto& links) { return links.size() == every_link; });
}

}  // namespace

absl::Status CheckBreadthFirst(const Team& team) {
  constexpr int kMostUnlikeMembers = 12'288;
  if (team.size() <= kMostUnlikeMembers || !team.InOneSlice()) return absl::OkStatus();
  const std::optional<ChipBox> box = AsBox(team);
  if (box && HasEveryLink(NeighboursInGrid(team, Grid(team, *box)), *box)) return absl::OkStatus();
  return BadInput(absl::StrCat("breadth_first on ", Count(team.size(), "device"),
                               " that are not a whole torus is past the limit of ",
                               Count(kMostUnlikeMembers, "device")),
                  "use algorithm: torus, or smaller groups");
}

std::optional<Schedule> BreadthFirstAllGather(const Team& team) {
  if (!team.InOneSlice()) return std::nullopt;
  const std::optional<ChipBox> box = AsBox(team);
  if (!box) {
    Neighbours neighbours = PhysicalNeighbours(team);
    std::vector<int> everyone = FirstNumbers(team.size());
    Connect(everyone, neighbours);
    return GatherOver(std::move(neighbours), /*all_alike=*/false);
  }
  const Grid grid(team, *box);
  Neighbours neighbours = NeighboursInGrid(team, grid);
  const bool all_alike = HasEveryLink(neighbours, *box);
  const int chips = team.size() / box->lengths[kCoreAxis];
  for (int first = 0; first < team.size(); first += chips) {
    Connect(std::span(box->members).subspan(first, chips), neighbours);
  }
  return Then(GatherOver(std::move(neighbours), all_alike), grid.SwapBetweenCores());
}

}  // namespace slicesim
