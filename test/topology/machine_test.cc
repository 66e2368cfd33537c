#include <numeric>

#include "test/support/catch.h"
#include "test/support/machines.h"
#include "topology/catalogue.h"
#include "topology/link_graph.h"
#include "topology/mesh_builder.h"
#include "topology/slice_router.h"

namespace slicesim {
namespace {

std::string MeshRefusal(const std::string& slice, const std::string& mesh) {
  return ErrorOf(BuildMesh(ScenarioFrom("mesh: " + mesh).mesh(), MachineFrom(slice)));
}

TEST_CASE("Accelerator types have the shapes of the Cloud TPU documentation") {
  const auto [type, shape, devices, hosts, wraps_x, wraps_y] =
      GENERATE(table<std::string, std::string, int, int, bool, bool>({
          {"v3-32", "4x4", 32, 4, false, false},
          {"v4-32", "2x2x4", 16, 4, false, false},
          {"v5p-128", "4x4x4", 64, 16, true, true},
          {"v5p-12288", "16x16x24", 6144, 1536, true, true},
          {"v5litepod-8", "2x4", 8, 1, false, false},
          {"V6E-128", "8x16", 128, 32, false, true},
          {"tpu7x-128", "4x4x4", 128, 16, true, true},
      }));
  const Machine machine = MachineFrom("{accelerator_type: " + type + "}");
  CHECK(machine.torus().ShapeText() == shape);
  CHECK(machine.devices() == devices);
  CHECK(machine.hosts() == hosts);
  CHECK(machine.torus().wraps(0) == wraps_x);
  CHECK(machine.torus().wraps(1) == wraps_y);
}

TEST_CASE("Every figure of the catalogue has a source") {
  for (const proto::Generation& generation : Generations()) {
    for (const char* figure :
         {"hardware.ici.bandwidth", "hardware.ici.latency", "hardware.dcn.latency",
          "dcn_bandwidth_per_chip", "hardware.chip.bf16_flops", "hardware.chip.hbm_size",
          "hardware.chip.hbm_bandwidth", "hardware.chip.pcie_bandwidth"}) {
      CAPTURE(generation.name(), figure);
      CHECK(std::ranges::count(generation.sources(), figure, &proto::Generation::Source::figure) ==
            1);
    }
  }
}

TEST_CASE("Diameter and bisection follow from the shape") {
  // A ring of n has diameter n/2 and is cut twice; a line has n - 1 and is cut once.
  CHECK(Diameter(Torus({4, 4, 8}, {true, true, true})) == 2 + 2 + 4);
  CHECK(BisectionLinks(Torus({4, 4, 8}, {true, true, true})) == 2 * 16);
  CHECK(Diameter(Torus({2, 4, 4}, {false, false, false})) == 1 + 3 + 3);
  CHECK(BisectionLinks(Torus({2, 4, 4}, {false, false, false})) == 8);
  // A twist doubles the bisection and brings the diameter to 3k/2 (Camara et al., TPDS 2010).
  CHECK(Diameter(Torus({4, 4, 8}, {true, true, true}, true)) == 6);
  CHECK(BisectionLinks(Torus({4, 4, 8}, {true, true, true}, true)) == 4 * 16);
}

TEST_CASE("The distance formula agrees with Boost's breadth-first search") {
  const Torus torus =
      GENERATE(Torus({3, 4, 5}, {true, false, true}), Torus({4, 4, 8}, {true, true, true}, true),
               Torus({4, 8, 8}, {true, true, true}, true));
  for (const int from : {0, 17, torus.chips() - 1}) {
    std::vector<int> by_formula(torus.chips());
    for (int to = 0; to < torus.chips(); ++to) by_formula[to] = torus.Distance(from, to);
    CHECK(by_formula == HopsFrom(torus, from));
  }
}

TEST_CASE("All-pairs loads equal the sum of the routes, pair by pair") {
  const Torus torus =
      GENERATE(Torus({3, 4, 2}, {true, true, false}), Torus({4, 4, 8}, {true, true, true}, true));
  const int stride = GENERATE(1, 5);
  std::vector<int> chips;
  for (int chip = 0; chip < torus.chips(); chip += stride) chips.push_back(chip);
  SliceRouter router(torus, {});
  WireLoads together;
  WireLoads by_pair;
  router.RouteAllPairs(chips, together);
  for (const int from : chips) {
    for (const int to : chips) router.Route(from, to, from == to ? 0 : 1, by_pair);
  }
  std::vector<double> difference(torus.link_slots());
  for (const auto [link, amount] : together) difference[link] += amount;
  for (const auto [link, amount] : by_pair) difference[link] -= amount;
  CHECK(std::ranges::max(difference) < 1e-9);
  CHECK(std::ranges::min(difference) > -1e-9);
}

TEST_CASE("A detour round a dead link is spread over all four sides") {
  const Torus torus({4, 4, 4}, {false, true, true});
  std::vector<double> shares(torus.link_slots(), 1);
  shares[torus.Link(0, Direction(0, true))] = 0;
  WireLoads loads;
  CHECK(SliceRouter(torus, shares).Route(0, 1, 1, loads) == 3);
  CHECK(loads.size() == 4 * 3);
  for (const WireLoad& load : loads) CHECK(load.amount == Near(0.25));
}

TEST_CASE("DCN is the outer part of a mesh axis") {
  const Machine machine = MachineFrom("{generation: v5e, topology: 2x2, node_count: 2}");
  const Mesh mesh =
      MeshFrom("{axes: [a, b], ici: [2, -1], dcn: [1, 2], placement: raster}", machine);
  CHECK(mesh.devices() == std::vector{0, 1, 4, 5, 2, 3, 6, 7});
  CHECK(mesh.GroupsOver(std::array{0}) == Groups{{0, 4}, {1, 5}, {2, 6}, {3, 7}});
}

TEST_CASE("Placement is JAX's") {
  // mesh_utils walks a v5e tray of 8 as a ring: (0, 1, 2, 3, 7, 6, 5, 4) of the order by z, y, x.
  const Machine tray = MachineFrom("{generation: v5e, topology: 2x4}");
  CHECK(MeshFrom("{axes: [a], ici: [8]}", tray).devices() == std::vector{0, 1, 2, 3, 7, 6, 5, 4});
  // It gives whole physical axes to mesh axes, and refuses to split one unless it is asked to.
  CHECK_THAT(MeshRefusal("{accelerator_type: v5p-128}", "{axes: [a, b], ici: [8, 8]}"),
             Contains("allow_split_physical_axes"));
  const Mesh split = MeshFrom("{axes: [a, b], ici: [8, 8], allow_split_physical_axes: true}",
                              MachineFrom("{accelerator_type: v5p-128}"));
  std::vector<int> everyone(64);
  std::iota(everyone.begin(), everyone.end(), 0);
  CHECK(std::ranges::is_permutation(split.devices(), everyone));
}

TEST_CASE("A mesh that does not fit the slice is refused with the figures") {
  CHECK_THAT(MeshRefusal("{accelerator_type: v5p-128}", "{axes: [a, b], ici: [1, 128]}"),
             Contains("has 64") && Contains("v5p-256"));
  CHECK_THAT(MeshRefusal("{accelerator_type: v5p-8}",
                         "{axes: [a], placement: explicit, devices: [[0], [1], [0, 1], [0, 1]]}"),
             Contains("twice"));
}

}  // namespace
}  // namespace slicesim
