// Expected times are the textbook formulas of docs/timing-model.md, on links of 100 GB/s and 1 us.
#include <numeric>

#include "collectives/max_min.h"
#include "collectives/plan.h"
#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {
namespace {

// S = 9.6 MB, so S/W = 96 us.
constexpr Bytes kBuffer(9.6e6);
constexpr double kWhole = 96;

struct Priced {
  double microseconds;
  double bound;
};

Priced PriceOverAll(const std::string& slice, Collective collective,
                    const std::string& algorithm = "auto") {
  const Machine machine = MachineFrom(slice);
  const Network network(machine, {});
  LoadTally scratch(network.wires().total());
  std::vector<DeviceId> devices(machine.devices());
  std::iota(devices.begin(), devices.end(), 0);
  Plan plan(collective, Ok(FindAlgorithm(algorithm)), {devices}, machine, scratch);
  return {plan.TimeAlone(network, kBuffer).value() * 1e6,
          plan.LowerBoundFor(kBuffer).value() * 1e6};
}

double GatherTime(const std::string& slice, const std::string& algorithm) {
  return PriceOverAll(slice, Collective::kAllGather, algorithm).microseconds;
}

std::string LineOf(int chips, bool wraps) {
  return "{generation: v5e, topology: " + std::to_string(chips) + "x1, wrap: [" +
         (wraps ? "true" : "false") + ", false]}";
}

TEST_CASE("Rings and lines cost what their formulas say") {
  const int n = GENERATE(3, 4, 5, 16);
  const int half = n / 2;
  CHECK(GatherTime(LineOf(n, true), "ring") == Near((n - 1) * (1 + kWhole / n)));
  CHECK(GatherTime(LineOf(n, true), "bidirectional_ring") ==
        Near(half + (n - 1) * kWhole / (2 * n)));
  CHECK(GatherTime(LineOf(n, false), "bidirectional_ring") == Near((n - 1) * (1 + kWhole / n)));
}

TEST_CASE("A torus uses all its axes at once") {
  const double gather = 3 * 2 + 63 * kWhole / (2 * 3 * 64);
  CHECK(GatherTime("{accelerator_type: v5p-128}", "torus") == Near(gather));
  CHECK(PriceOverAll("{accelerator_type: v5p-128}", Collective::kReduceScatter).microseconds ==
        Near(gather));
  const Priced reduce = PriceOverAll("{accelerator_type: v5p-128}", Collective::kAllReduce);
  CHECK(reduce.microseconds == Near(2 * gather));
  CHECK(reduce.bound == Near(2 * 63 * kWhole / (6 * 64)));
}

TEST_CASE("Breadth-first meets the bandwidth bound on unequal axes") {
  CHECK(GatherTime("{generation: v5p, topology: 4x4x8}", "breadth_first") ==
        Near(2 + 2 + 4 + 127 * kWhole / (6 * 128)));
}

TEST_CASE("A 2x4 box behaves as one bidirectional ring") {
  CHECK(GatherTime("{generation: v5e, topology: 2x4}", "snake_ring") == Near(4 + 7 * kWhole / 16));
}

TEST_CASE("An all-to-all is limited by the bisection") {
  // nS/(8W) with wrap and twice that without, after the longest route.
  const Priced wrapped = PriceOverAll("{generation: v5p, topology: 4x4x8}", Collective::kAllToAll);
  CHECK(wrapped.microseconds == Near(8 + 8 * kWhole / 8));
  CHECK(wrapped.bound == Near(8 * kWhole / 8));
  CHECK(PriceOverAll(LineOf(8, false), Collective::kAllToAll).microseconds ==
        Near(7 + 8 * kWhole / 4));
}

TEST_CASE("An all-reduce across slices sends only shards through the NICs") {
  // Over ICI, twice a ring of 4: 2 (2 + 3/8 S/W). Each host then sends S at a quarter of W.
  CHECK(PriceOverAll("{generation: v5e, topology: 2x2, node_count: 2}", Collective::kAllReduce)
            .microseconds == Near(2 * (2 + 3 * kWhole / 8) + 4 * kWhole));
}

TEST_CASE("Max-min sharing gives what one wire leaves to the users of another") {
  // Users 0, 1 and 2 share wire 0. User 3 shares wire 1 with user 0 alone, and user 4 has wire 2.
  const WireLoads both = {{0, 1}, {1, 1}};
  const WireLoads first = {{0, 1}};
  const WireLoads second = {{1, 1}};
  const WireLoads light = {{2, 0.5}};
  const std::vector<double> paces = MaxMinSharing(3).Paces(
      std::vector<WireUser>{{both, 1}, {first, 1}, {first, 1}, {second, 1}, {light, 1}});
  CHECK_THAT(paces, Catch::Matchers::Approx(std::vector{1.0 / 3, 1.0 / 3, 1.0 / 3, 2.0 / 3, 1.0}));
}

}  // namespace
}  // namespace slicesim
