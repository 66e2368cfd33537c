// Hand-made schedules on a ring of 8, with links of 100 GB/s and 1 us. A whole buffer of 1 MB takes
// 10 us on one link.
#include "collectives/pricing.h"

#include <numeric>

#include "collectives/plan.h"
#include "collectives/wire_sharing.h"
#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {
namespace {

Run RunOf(std::vector<Transfer> transfers, int steps = 1) {
  return {std::make_shared<const Pattern>(Pattern{std::move(transfers)}), steps, 1};
}

// By team, in microseconds.
std::vector<double> PricesOnRing(const Groups& teams, const Schedule& schedule,
                                 const Damage& damage = {}) {
  const Machine machine = MachineFrom("{generation: v5e, topology: 8x1, wrap: [true, false]}");
  const Network network(machine, damage);
  LoadTally scratch(network.wires().total());
  const TeamTariffs tariffs = PriceSchedule({network, teams}, schedule, scratch);
  std::vector<double> prices;
  prices.reserve(tariffs.of_team.size());
  for (const int tariff : tariffs.of_team)
    prices.push_back(CostOf(tariffs.distinct[tariff], Bytes(1e6)).total().value() * 1e6);
  return prices;
}

auto Prices(const std::vector<double>& microseconds) {
  return Catch::Matchers::Approx(microseconds);
}

TEST_CASE("Pricing: a step costs its longest route and its fullest wire, counting all teams") {
  const Schedule send = {{{RunOf({{0, 1}})}}};
  // The first two teams both cross the link from 1 to 2. The last is a tie, and goes both ways.
  CHECK_THAT(PricesOnRing({{0, 2}, {1, 4}, {5, 6}}, send), Prices({22, 23, 11}));
  CHECK_THAT(PricesOnRing({{0, 4}}, send), Prices({4 + 5}));
  CHECK_THAT(PricesOnRing({{0, 1}, {2, 3}}, send, {{0, 0.25}}), Prices({41, 11}));
}

TEST_CASE("Pricing: phases add up, and a phase ends with its slowest strand") {
  const Strand near = {RunOf({{0, 1}}, 3)};
  const Strand far = {RunOf({{0, 2}})};
  CHECK_THAT(PricesOnRing({{0, 1, 5}}, {{near, far}}), Prices({33}));
  CHECK_THAT(PricesOnRing({{0, 1, 5}}, {{near}, {far}}), Prices({33 + 13}));
}

TEST_CASE("Pricing: steps get cheaper as transfers drop out") {
  // Two steps with both transfers on the first link, then three with one.
  CHECK_THAT(PricesOnRing({{0, 1, 2}}, {{{RunOf({{0, 1}, {0, 2, 1, 2}}, 5)}}}),
             Prices({2 * 22 + 3 * 11}));
}

TEST_CASE("Pricing: flights of one stream share it equally") {
  // 1, 2 and 3 s of work: the first ends at 3 s, the second 2 s later, and the last 1 s after that.
  const WireLoads loads = {{0, 1}};
  WireSharing sharing(1);
  const int stream = sharing.AddStream({nullptr, loads, WireKinds(1)});
  for (const int id : {0, 1, 2})
    sharing.Start({id, id, stream, Bytes(id + 1), {.transfer = Seconds(id + 1)}}, Seconds(0));
  Seconds now;
  for (const auto& [id, end] : {std::pair{0, 3}, {1, 5}, {2, 6}}) {
    std::vector<int> ended;
    now = sharing.Advance(now, Seconds::Infinite(), ended);
    CHECK(ended == std::vector{id});
    CHECK(now.value() == Near(end));
  }
  CHECK(sharing.Carried(stream) == Bytes(6));
}

TEST_CASE("Pricing: what would take too long to work out is refused") {
  const auto refusal = [](const std::string& slice, const char* algorithm, Bytes size) {
    const Machine machine = MachineFrom(slice);
    const Network network(machine, {});
    LoadTally scratch(network.wires().total());
    std::vector<DeviceId> devices(machine.devices());
    std::iota(devices.begin(), devices.end(), 0);
    Plan plan(Collective::kAllGather, Ok(FindAlgorithm(algorithm)), {devices}, machine, scratch);
    return ErrorOf(plan.Choose(network, size).status());
  };
  CHECK_THAT(refusal("{generation: v5e, topology: 2x16384}", "halving_doubling", Bytes(1e9)),
             Contains("too long"));
  CHECK_THAT(refusal("{generation: v5p, topology: 32x32x32, wrap: [false, false, false]}",
                     "breadth_first", Bytes(1e9)),
             Contains("algorithm: torus"));
}

TEST_CASE("Pricing: a leg's least cost is never above its price, and meets that of a ring") {
  const Bytes size(8e6);
  const auto least_and_price = [&](const std::string& slice, const std::string& algorithm,
                                   const Groups& groups) {
    const Machine machine = MachineFrom(slice);
    const Network network(machine, {});
    LoadTally scratch(network.wires().total());
    Plan plan(Collective::kAllGather, Ok(FindAlgorithm(algorithm)), groups, machine, scratch);
    Leg* leg = Ok(plan.Choose(network, size))[0][0];
    return std::pair(leg->LeastCost(network, size).total().value(),
                     leg->SlowestOn(network, size).value());
  };
  const Groups in_order = {{0, 1, 2, 3, 4, 5, 6, 7}};
  const char* ring = "{generation: v5e, topology: 8x1, wrap: [true, false]}";
  // 7 steps of 1 us, each with a shard of 10 us.
  CHECK(least_and_price(ring, "ring", in_order).first == Near(77e-6));

  const std::string slice = GENERATE_COPY(
      as<std::string>(), ring, "{generation: v5e, topology: 2x4}",
      "{generation: tpu7x, topology: 2x2x1}", "{generation: v4, topology: 4x4x8, twisted: true}");
  const std::string algorithm = GENERATE(as<std::string>(), "ring", "bidirectional_ring",
                                         "snake_ring", "torus", "halving_doubling");
  for (const Groups& groups : {in_order, Groups{{0, 2, 4, 6}, {1, 3, 5, 7}}, Groups{{0, 4, 7}}}) {
    const auto [least, price] = least_and_price(slice, algorithm, groups);
    CHECK(least <= price * (1 + 1e-12));
  }
}

}  // namespace
}  // namespace slicesim
