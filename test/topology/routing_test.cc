// Each shortcut of the routers against the slow, plain way to the same answer.
#include <map>

#include "test/support/catch.h"
#include "test/support/random_cases.h"
#include "topology/farthest_pair.h"
#include "topology/slice_router.h"

namespace slicesim {
namespace {

Torus PickTorus() {
  return {{PickInt(3, 7), PickInt(2, 6), PickInt(1, 3)},
          {PickInt(0, 1) == 1, PickInt(0, 1) == 1, PickInt(0, 1) == 1}};
}

std::vector<int> PickChips(const Torus& torus) {
  std::vector<int> chips(PickInt(2, 8));
  for (int& chip : chips) chip = PickInt(0, torus.chips() - 1);
  return chips;
}

// The cable from `chip` towards +x is down.
std::vector<double> SharesWithout(const Torus& torus, int chip) {
  std::vector<double> shares(torus.link_slots(), 1);
  const int link = torus.Link(chip, 0);
  if (torus.Target(link) != kNoChip) shares[link] = shares[torus.Reverse(link)] = 0;
  return shares;
}

std::map<int, double> TotalsByLink(const WireLoads& loads) {
  std::map<int, double> totals;
  for (const auto [link, amount] : loads) totals[link] += amount;
  return totals;
}

TEST_CASE("Routing: the farthest pair is that of a search over all pairs") {
  CHECK(rc::check([] {
    const Torus torus = PickTorus();
    const std::vector<int> chips = PickChips(torus);
    int farthest = 0;
    for (const int from : chips) {
      for (const int to : chips) farthest = std::max(farthest, torus.Distance(from, to));
    }
    RC_ASSERT(FarthestPair(torus, chips) == farthest);
  }));
}

TEST_CASE("Routing: an all-to-all round a dead link is the sum of its pairs") {
  CHECK(rc::check([] {
    const Torus torus = PickTorus();
    const std::vector<int> chips = PickChips(torus);
    SliceRouter router(torus, SharesWithout(torus, chips[0]));
    WireLoads difference;
    const int hops = router.RouteAllPairs(chips, difference);
    int longest = 0;
    for (const int from : chips) {
      for (const int to : chips)
        longest = std::max(longest,
                           router.Route(from, to, -1, difference, router.WeightsOfAllPairs(chips)));
    }
    RC_ASSERT(hops == longest);
    for (const auto& [link, amount] : TotalsByLink(difference)) {
      RC_ASSERT(std::abs(amount) < 1e-9);
      RC_ASSERT(!router.IsDown(link));
    }
  }));
}

TEST_CASE("Routing: only the half of a tie that meets a dead link is rerouted") {
  // From [0, 0] to [2, 1] on 4x4. The half that goes towards -x keeps its route. The other half is
  // spread over the four shortest paths that are left, of which two start towards -x.
  const Torus torus({4, 4, 1}, {true, true, false});
  WireLoads loads;
  CHECK(SliceRouter(torus, SharesWithout(torus, 0)).Route(0, torus.ChipAt({2, 1, 0}), 1, loads) ==
        3);
  CHECK(TotalsByLink(loads)[torus.Link(0, Direction(0, false))] == Near(0.5 + 0.5 * 2 / 4));
}

}  // namespace
}  // namespace slicesim
