// Expected classes are the orbits of the machine's symmetries that are left, counted by hand.
#include "sim/engine/folding.h"

#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {
namespace {

// The class of each device of a 4x4 torus whose mesh axes are its own.
std::vector<int> ClassesOnTorus(const std::string& ops, const std::string& faults = "",
                                int most_classes = 16) {
  const Scenario scenario = Ok(BuildScenario(ScenarioFrom(std::string(R"(
slice: {generation: v5e, topology: 4x4, wrap: [true, true]}
mesh: {axes: [y, x], ici: [4, 4], placement: raster}
hardware: )") + kRoundHardware + "\nworkload: {ops: [" + ops +
                                                          "]}\nfaults: [" + faults + "]"),
                                             ""));
  const auto store = Ok(PlanStore::Create(scenario.machine, scenario.faults));
  const auto program = Ok(Program::Create(scenario, *store));
  const std::optional<Folding> folding =
      Fold(*program, scenario.faults, WireUsage(*program), {}, most_classes);
  return folding ? folding->devices.class_of : std::vector<int>();
}

constexpr char kGatherRows[] = "{op: all_gather, size: 1MB, over: x}";
constexpr char kGatherRowsAndColumns[] =
    "{op: all_gather, size: 1MB, over: x}, {op: all_gather, size: 1MB, over: y}";
constexpr char kSlowCorner[] = "{kind: slow_chip, chip: [0, 0], factor: 0.5}";

TEST_CASE("Folding: a healthy torus is one class") {
  CHECK(ClassesOnTorus(kGatherRowsAndColumns) == std::vector(16, 0));
}

TEST_CASE("Folding: a slow chip sets apart the groups that wait for it") {
  CHECK(ClassesOnTorus(kGatherRows, kSlowCorner) ==
        std::vector{0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2});
  CHECK(ClassesOnTorus(kGatherRowsAndColumns, kSlowCorner) ==
        std::vector{0, 1, 1, 1, 2, 3, 3, 3, 2, 3, 3, 3, 2, 3, 3, 3});
}

TEST_CASE("Folding: a slow link sets apart only the group whose price it changes") {
  CHECK(ClassesOnTorus(kGatherRows, "{kind: slow_link, from: [0, 1], to: [1, 1], factor: 0.5}") ==
        std::vector{0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0});
  CHECK(ClassesOnTorus(kGatherRows, "{kind: slow_link, from: [0, 0], to: [0, 1], factor: 0.5}") ==
        std::vector(16, 0));
}

TEST_CASE("Folding: devices outside every group are a class") {
  CHECK(ClassesOnTorus("{op: all_gather, size: 1MB, groups: [[0, 1], [4, 5]]}") ==
        std::vector{0, 0, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
}

TEST_CASE("Folding: it gives up past the most classes allowed") {
  CHECK(ClassesOnTorus(kGatherRowsAndColumns, kSlowCorner, 3).empty());
}

}  // namespace
}  // namespace slicesim
