#include "sim/graph/cost_model.h"

#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

// MaxText's default tile for a grouped product. Tuned runs choose sides that divide their matrices.
constexpr double kGroupTileRows = 512;
constexpr double kDefaultGroupTileSide = 1024;

double RoundedUp(double side, double multiple) { return std::ceil(side / multiple) * multiple; }

// How many times larger a side is once it is padded.
double Growth(double side, double multiple) {
  return side > 0 ? RoundedUp(side, multiple) / side : 1;
}

}  // namespace

FlopsPerSecond PeakFlops(const Hardware& hardware, Precision precision) {
  switch (precision) {
    case Precision::kInt8:
      return hardware.int8_flops;
    case Precision::kFp8:
      return hardware.fp8_flops;
    case Precision::kBf16:
      break;
  }
  return hardware.bf16_flops;
}

KernelCost CostModel::CostOf(const Kernel& kernel) const {
  const Seconds at_peak =
      kernel.count * kernel.passes * kernel.flops / PeakFlops(hardware_, kernel.precision);
  if (CountsOnlyFlops() && kernel.only_moves) return {};
  if (CountsOnlyFlops()) return {.arithmetic = at_peak / software_.compute_efficiency.value_or(1)};
  const Seconds unpadded = kernel.surplus * at_peak / ArithmeticEfficiency(kernel);
  const Seconds padded = unpadded * PaddingFactor(kernel);
  return {.launch = kernel.count * Seconds(hardware_.calibration.kernel_overhead()),
          .arithmetic = padded,
          .padding = padded - unpadded,
          .memory = kernel.count * MemoryTime(kernel)};
}

Seconds CostModel::DurationOf(const Op& op) const {
  Seconds duration = op.stated;
  for (const Kernel& kernel : op.kernels) duration += CostOf(kernel).total();
  return duration;
}

double CostModel::OverlapOf(Cargo cargo) const {
  if (CountsOnlyFlops()) return 1;
  const proto::Calibration& constants = hardware_.calibration;
  const double flags = software_.tuned ? 1 : constants.untuned_overlap();
  switch (cargo) {
    case Cargo::kWeightsOverIci:
      return flags * constants.ici_overlap();
    case Cargo::kWeightsOverDcn:
      return flags * constants.dcn_overlap();
    case Cargo::kTensorActivations:
      return constants.tensor_overlap();
    case Cargo::kUnknown:
      break;
  }
  return 1;
}

double CostModel::ArithmeticEfficiency(const Kernel& kernel) const {
  const proto::Calibration& constants = hardware_.calibration;
  const double product =
      constants.matmul_efficiency() *
      (kernel.precision == Precision::kBf16 ? 1 : constants.eight_bit_efficiency());
  switch (kernel.kind) {
    case KernelClass::kGroupedProduct:  // Untuned, it loses by its tiles: see PaddingFactor.
      return product * constants.grouped_efficiency();
    case KernelClass::kAttention:
      return constants.attention_efficiency() *
             (software_.tuned ? 1 : constants.untuned_attention_efficiency());
    case KernelClass::kProduct:
    case KernelClass::kElementwise:
    case KernelClass::kGather:
      break;
  }
  return product * (software_.tuned ? 1 : constants.untuned_matmul_efficiency());
}

Seconds CostModel::MemoryTime(const Kernel& kernel) const {
  const proto::Calibration& constants = hardware_.calibration;
  const double efficiency =
      constants.hbm_efficiency() * (kernel.least_bytes ? constants.elementwise_efficiency() : 1);
  const double rows = kernel.kind == KernelClass::kGather ? kernel.shape.rows : 0;
  return kernel.bytes / (hardware_.hbm_bandwidth * efficiency) +
         rows * Seconds(constants.gather_row_latency());
}

// The matrix unit holds a square tile of one operand, and streams the other's rows through it.
// Loading the next tile takes as long as streaming that many rows.
double CostModel::PaddingFactor(const Kernel& kernel) const {
  const auto& [rows, inner, columns, groups] = kernel.shape;
  const double width = hardware_.mxu_width;
  if (inner == 0 || columns == 0) return 1;
  switch (kernel.kind) {
    case KernelClass::kProduct:
      return (rows > 0 ? std::max(1.0, width / rows) : 1) * Growth(inner, width) *
             Growth(columns, width);
    case KernelClass::kGroupedProduct: {
      // A tile of rows is computed once for each group that has rows in it: one more for a group.
      const double tile_rows = std::min(kGroupTileRows, RoundedUp(rows, width));
      const auto growth = [&](double side) {
        const bool overhangs = !software_.tuned && side > kDefaultGroupTileSide;
        return Growth(side, overhangs ? kDefaultGroupTileSide : width);
      };
      return (1 + groups * tile_rows / rows) * growth(inner) * growth(columns);
    }
    case KernelClass::kAttention:
      // The scores contract over the key head. The value head can stream instead.
      return (RoundedUp(inner, width) + columns) / (inner + columns);
    case KernelClass::kElementwise:
    case KernelClass::kGather:
      break;
  }
  return 1;
}

void Price(const CostModel& model, OpGraph& graph) {
  for (Op& op : graph.mutable_ops()) {
    op.duration = op.stated;
    op.padding = Seconds(0);
    for (const Kernel& kernel : op.kernels) {
      const KernelCost cost = model.CostOf(kernel);
      op.duration += cost.total();
      op.padding += cost.lost_to_padding();
    }
    op.overlap = model.OverlapOf(op.cargo);
  }
}

}  // namespace slicesim
