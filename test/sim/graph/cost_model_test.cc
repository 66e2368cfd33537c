#include "sim/graph/cost_model.h"

#include "test/support/catch.h"
#include "topology/calibration.h"

namespace slicesim {
namespace {

// Round, made-up hardware: 1e12 FLOP/s, 1e9 B/s, and a matrix unit 100 wide.
Hardware RoundChip() {
  return {.bf16_flops = FlopsPerSecond(1e12),
          .int8_flops = FlopsPerSecond(2e12),
          .hbm_bandwidth = BytesPerSecond(1e9),
          .mxu_width = 100,
          .calibration = NeutralCalibration()};
}

// One second of arithmetic at peak.
Kernel OneSecond(KernelClass kind, ProductShape shape = {}) {
  return {.kind = kind, .flops = Flops(1e12), .shape = shape};
}

double SecondsOf(const Kernel& kernel, const Hardware& chip, Software software = {}) {
  return CostModel(chip, software).CostOf(kernel).total().value();
}

TEST_CASE("A kernel takes the longer of its arithmetic and its traffic, after its launch") {
  Hardware chip = RoundChip();
  chip.calibration.set_matmul_efficiency(0.5);
  chip.calibration.set_hbm_efficiency(0.8);
  chip.calibration.set_kernel_overhead(0.25);
  Kernel kernel = OneSecond(KernelClass::kProduct);
  kernel.bytes = Bytes(1e9);
  CHECK(SecondsOf(kernel, chip) == Approx(0.25 + 2));
  kernel.precision = Precision::kInt8;
  kernel.count = 3;
  CHECK(SecondsOf(kernel, chip) == Approx(3 * (0.25 + 1.25)));
}

TEST_CASE("Products in 8 bits reach a share of their own peak") {
  Hardware chip = RoundChip();
  chip.calibration.set_eight_bit_efficiency(0.8);
  Kernel kernel = OneSecond(KernelClass::kProduct);
  CHECK(SecondsOf(kernel, chip) == Approx(1));
  kernel.precision = Precision::kInt8;
  CHECK(SecondsOf(kernel, chip) == Approx(0.5 / 0.8));
}

TEST_CASE("Element-wise work moves more than the least, unless a program lists its bytes") {
  Hardware chip = RoundChip();
  chip.calibration.set_elementwise_efficiency(0.5);
  CHECK(SecondsOf(Streaming(Bytes(1e9), 4), chip) == Approx(2));
  CHECK(SecondsOf({.bytes = Bytes(1e9)}, chip) == Approx(1));
}

TEST_CASE("A gather pays for each row, besides its bytes") {
  Hardware chip = RoundChip();
  chip.calibration.set_gather_row_latency(1e-6);
  // A million rows of 500 bytes are read and written in 1 s.
  CHECK(SecondsOf(RowGather(1e6, Bytes(500)), chip) == Approx(1 + 1));
  CHECK(SecondsOf(RowGather(1e3, Bytes(500e3)), chip) == Approx(1 + 0.001));
}

TEST_CASE("Each class of kernel is padded in its own way") {
  const auto [kind, shape, seconds] = GENERATE(table<KernelClass, ProductShape, double>({
      {KernelClass::kProduct, {1001, 200, 300}, 1},
      {KernelClass::kProduct, {1000, 150, 50}, 200.0 / 150 * 2},
      {KernelClass::kProduct, {10, 100, 100}, 10},
      {KernelClass::kGroupedProduct, {5120, 100, 100, 5}, 1.5},  // Ten tiles, and five more.
      {KernelClass::kAttention, {0, 50, 50}, 1.5},
  }));
  const Hardware chip = RoundChip();
  const KernelCost cost = CostModel(chip).CostOf(OneSecond(kind, shape));
  CHECK(cost.total().value() == Approx(seconds));
  CHECK(cost.padding.value() == Approx(seconds - 1));
}

TEST_CASE("The ideal machine and a stated efficiency count only FLOPs") {
  Hardware chip = RoundChip();
  Kernel kernel = OneSecond(KernelClass::kAttention, {0, 50, 50});
  kernel.bytes = Bytes(1e12);
  kernel.surplus = 2;
  CHECK(SecondsOf(kernel, chip, {.compute_efficiency = 0.25}) == Approx(4));
  chip.ideal = true;
  CHECK(SecondsOf(kernel, chip) == Approx(1));
}

TEST_CASE("A graph is priced again with other constants, without being built again") {
  OpGraph graph;
  graph.AddOp({.kernels = {OneSecond(KernelClass::kProduct)}, .stated = Seconds(5)});
  graph.AddOp({.work = Work::kCollective, .cargo = Cargo::kWeightsOverDcn});
  Hardware chip = RoundChip();
  for (const double share : {0.5, 0.25}) {
    chip.calibration.set_matmul_efficiency(share);
    chip.calibration.set_dcn_overlap(share);
    Price(CostModel(chip), graph);
    CHECK(graph.ops()[0].duration.value() == Approx(5 + 1 / share));
    CHECK(graph.ops()[1].overlap == share);
  }
}

}  // namespace
}  // namespace slicesim
