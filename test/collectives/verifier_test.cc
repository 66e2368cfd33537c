#include "collectives/verifier.h"

#include <numeric>
#include <set>

#include "collectives/algorithms/direct.h"
#include "collectives/algorithms/rings.h"
#include "collectives/plan.h"
#include "test/support/catch.h"
#include "test/support/machines.h"
#include "test/support/random_cases.h"

namespace slicesim {
namespace {

constexpr Collective kScheduled[] = {Collective::kAllGather, Collective::kReduceScatter,
                                     Collective::kAllReduce, Collective::kBroadcast};

std::vector<DeviceId> AllDevices(const Machine& machine) {
  std::vector<DeviceId> devices(machine.devices());
  std::iota(devices.begin(), devices.end(), 0);
  return devices;
}

struct Proof {
  std::string flaw;                  // Empty if there is none.
  std::set<std::string> algorithms;  // Those that ran.
};

// Proves the very legs that the engine would run.
Proof ProvePlan(Collective collective, const Algorithm* algorithm, const Groups& groups,
                const Network& network) {
  LoadTally scratch(network.wires().total());
  Plan plan(collective, algorithm, groups, network.machine(), scratch);
  Proof proof;
  for (const std::vector<Leg*>& legs : Ok(plan.Choose(network, Bytes(1e8)))) {
    if (legs.empty()) continue;  // Groups of one member.
    std::vector<ScheduledSubcollective> scheduled;
    for (const Leg* leg : legs) {
      scheduled.push_back({leg->subcollective(), leg->schedule()});
      proof.algorithms.insert(leg->algorithm());
    }
    const int members = static_cast<int>(legs[0]->cohort().groups[0].size());
    proof.flaw += std::string(Verify(collective, members, scheduled).message());
  }
  return proof;
}

Damage CableDown(const Torus& torus, int chip, int direction) {
  const int link = torus.Link(chip, direction);
  return torus.Target(link) == kNoChip ? Damage() : Damage{{link, 0}, {torus.Reverse(link), 0}};
}

TEST_CASE("Every row of the algorithm table is proved for every collective") {
  const std::string slice =
      GENERATE("{generation: v5p, topology: 3x4x2, wrap: [true, true, false]}",
               "{generation: v5e, topology: 7x1}", "{generation: tpu7x, topology: 2x2x2}",
               "{generation: v5e, topology: 2x2, node_count: 3}");
  const Machine machine = MachineFrom(slice);
  const Network network(machine,
                        GENERATE(false, true) ? CableDown(machine.torus(), 0, 2) : Damage());
  for (const Algorithm& algorithm : Algorithms()) {
    for (const Collective collective : kScheduled) {
      CAPTURE(slice, algorithm.name, NameOf(collective));
      const Proof proof = ProvePlan(collective, &algorithm, {AllDevices(machine)}, network);
      CHECK(proof.flaw.empty());
      // Where a row does not apply, `auto` stands in: over DCN, and for cut_ring, which has its own
      // test.
      if (algorithm.only_for_damage) continue;
      CHECK(proof.algorithms.contains(algorithm.name));
      if (machine.slices() == 1) CHECK(proof.algorithms.size() == 1);
    }
  }
}

TEST_CASE("The schedules of a twisted torus are proved") {
  const Machine machine = MachineFrom("{generation: v5p, topology: 4x4x8, twisted: true}");
  const Algorithm* algorithm = Ok(FindAlgorithm(GENERATE("torus", "breadth_first")));
  const Proof proof =
      ProvePlan(Collective::kAllGather, algorithm, {AllDevices(machine)}, Network(machine, {}));
  CHECK(proof.flaw.empty());
  CHECK(proof.algorithms == std::set<std::string>{algorithm->name});
}

TEST_CASE("A ring that is cut open at a dead link is proved") {
  const Machine machine = MachineFrom("{generation: v5e, topology: 6x1, wrap: [true, false]}");
  const Network network(machine, CableDown(machine.torus(), 2, 0));
  const Algorithm& cut_ring = *std::ranges::find_if(Algorithms(), &Algorithm::only_for_damage);
  for (const Collective collective : kScheduled) {
    const Proof proof = ProvePlan(collective, &cut_ring, {AllDevices(machine)}, network);
    CHECK(proof.flaw.empty());
    CHECK(proof.algorithms == std::set<std::string>{"cut_ring"});
  }
}

TEST_CASE("Direct collectives are proved") {
  CHECK(Verify(Collective::kAllToAll, 5, DirectSchedule(Collective::kAllToAll, 5)).ok());
  CHECK(Verify(Collective::kShift, 5, DirectSchedule(Collective::kShift, 5)).ok());
  CHECK(Verify(Collective::kPermute, 2, DirectSchedule(Collective::kPermute, 2)).ok());
}

TEST_CASE("Schedules are proved on random machines, groups and dead links") {
  CHECK(rc::check([] {
    const RandomSlice slice = PickSlice(3);
    const Machine machine = MachineFrom(slice.yaml);
    const int chip = PickInt(0, machine.torus().chips() - 1);
    const Network network(
        machine, PickInt(0, 2) == 2 ? CableDown(machine.torus(), chip, PickInt(0, kDirections - 1))
                                    : Damage());
    const Groups groups = slice.twisted || PickInt(0, 1) == 1 ? PickGroups(slice.devices)
                                                              : Groups{AllDevices(machine)};
    const int row = PickInt(-1, static_cast<int>(Algorithms().size()) - 1);
    RC_LOG() << slice.yaml;
    RC_ASSERT(ProvePlan(kScheduled[PickInt(0, 3)], row < 0 ? nullptr : &Algorithms()[row], groups,
                        network)
                  .flaw.empty());
  }));
}

TEST_CASE("The verifier rejects broken schedules") {
  const Machine machine = MachineFrom("{generation: v5e, topology: 4x1}");
  const Network network(machine, {});
  const std::vector<DeviceId> devices = AllDevices(machine);
  const Schedule gather = *RingAllGather(Team(network, devices));
  Schedule broken = gather;
  Run& run = broken[0][0][0];
  REQUIRE(Verify(Collective::kAllGather, 4, broken).ok());

  SECTION("a step too few") {
    --run.steps;
    CHECK_THAT(ErrorOf(Verify(Collective::kAllGather, 4, broken)), Contains("missing"));
  }
  SECTION("a shard sent too early") {
    run.cargo = [](const Transfer& transfer, int, int) { return PartsOf({transfer.to}); };
    CHECK_THAT(ErrorOf(Verify(Collective::kAllGather, 4, broken)), Contains("before it has it"));
  }
  SECTION("a price below the cargo") {
    run.share /= 2;
    CHECK_THAT(ErrorOf(Verify(Collective::kAllGather, 4, broken)), Contains("priced"));
  }
  SECTION("strands that share data") {
    broken[0].push_back(broken[0][0]);
    CHECK_THAT(ErrorOf(Verify(Collective::kAllGather, 4, broken)), Contains("two strands"));
  }
  SECTION("a contribution added twice") {
    CHECK_THAT(
        ErrorOf(Verify(Collective::kReduceScatter, 4, Then(Backwards(gather), Backwards(gather)))),
        Contains("twice"));
  }
  SECTION("half an all-reduce") {
    CHECK_FALSE(Verify(Collective::kAllReduce, 4, Backwards(gather)).ok());
  }
}

}  // namespace
}  // namespace slicesim
