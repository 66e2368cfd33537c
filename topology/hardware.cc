#include "topology/hardware.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "topology/calibration.h"

namespace slicesim {
namespace {

absl::StatusOr<std::optional<ChipPower>> PowerOf(const proto::Hardware::Power& spec) {
  if (!spec.has_idle() && !spec.has_busy()) return std::nullopt;
  if (!spec.has_idle() || !spec.has_busy()) {
    return BadKey("hardware.power", "the catalogue has no power for this generation",
                  "give both idle and busy, as in power: {idle: 100W, busy: 300W}");
  }
  const ChipPower power{.idle = Watts(spec.idle()), .busy = Watts(spec.busy())};
  if (power.idle <= power.busy) return power;
  return BadKey("hardware.power",
                absl::StrCat("an idle chip draws ", Format(power.idle), ", more than the ",
                             Format(power.busy), " of a busy one"),
                "give both idle and busy, for one chip");
}

}  // namespace

absl::StatusOr<Hardware> ResolveHardware(const proto::Generation& generation,
                                         const proto::Hardware& overrides, int chips_per_host) {
  ASSIGN_OR_RETURN(const proto::Calibration fitted, ResolveCalibration(generation, overrides));
  proto::Hardware figures = generation.hardware();
  figures.mutable_dcn()->set_bandwidth_per_host(generation.dcn_bandwidth_per_chip() *
                                                chips_per_host);
  figures.mutable_dcn()->set_oversubscription(1);
  figures.MergeFrom(overrides);
  ASSIGN_OR_RETURN(const std::optional<ChipPower> power, PowerOf(figures.power()));

  const bool ideal = figures.model() == proto::Hardware::MODEL_IDEAL;
  const auto unless_ideal = [&](double rate) {
    return ideal || rate == 0 ? BytesPerSecond::Infinite() : BytesPerSecond(rate);
  };
  const proto::Hardware::Chip& chip = figures.chip();
  const int devices = generation.devices_per_chip();
  return Hardware{
      .ideal = ideal,
      .ici_bandwidth = BytesPerSecond(figures.ici().bandwidth()),
      .ici_latency = Seconds(figures.ici().latency()),
      .core_bandwidth = unless_ideal(chip.core_bandwidth()),
      .pcie_bandwidth = unless_ideal(chip.pcie_bandwidth()),
      .nic_bandwidth = BytesPerSecond(figures.dcn().bandwidth_per_host()),
      .dcn_latency = Seconds(figures.dcn().latency()),
      .dcn_oversubscription = ideal ? 1 : figures.dcn().oversubscription(),
      .bf16_flops = FlopsPerSecond(chip.bf16_flops() / devices),
      .int8_flops = FlopsPerSecond(chip.int8_flops() / devices),
      .fp8_flops = FlopsPerSecond(chip.fp8_flops() / devices),
      .hbm_size = Bytes(chip.hbm_size() / devices),
      .usable_hbm = Bytes(overrides.chip().has_hbm_size() ? chip.hbm_size() / devices
                                                          : generation.usable_hbm_per_device()),
      .hbm_bandwidth = unless_ideal(chip.hbm_bandwidth() / devices),
      .mxu_width = chip.mxu_width(),
      .sparse_cores = 1.0 * chip.sparse_cores() / devices,
      .power = power,
      .usd_per_chip_hour = figures.usd_per_chip_hour(),
      .calibration = ideal ? NeutralCalibration() : fitted,
  };
}

}  // namespace slicesim
