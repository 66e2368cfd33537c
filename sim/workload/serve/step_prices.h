// The cost model, with a serving engine's own constants for the kernels that the engine brings.
#pragma once

#include <array>

#include "sim/workload/serve/step_parts.h"

namespace slicesim {

// What a device waits for.
enum class StepBound { kWeights, kCache, kArithmetic, kIci, kOverhead };
inline constexpr int kStepBounds = static_cast<int>(StepBound::kOverhead) + 1;

struct BoundTimes {
  std::array<Seconds, kStepBounds> seconds;

  Seconds& operator[](StepBound bound) { return seconds[static_cast<int>(bound)]; }
  Seconds total() const;
};

class StepPricer {
 public:
  StepPricer(const ServeConfig& config, const Hardware& hardware);

  // Of an op that is no collective, on a healthy device.
  BoundTimes TimesOf(StepPart part, const Op& op) const;
  // The share of a lone collective's speed that it keeps within a step.
  double collective_efficiency() const { return constants_.collective_efficiency; }

 private:
  // As under `hardware.calibration`, without the engine's name.
  struct EngineConstants {
    double weight_efficiency;
    double cache_efficiency;
    double attention_efficiency;
    double collective_efficiency;
    double kernel_overhead;
    double request_overhead;
    double routing_overhead;
    double step_overhead;
  };

  static EngineConstants ConstantsOf(ServingEngine engine, const proto::Calibration& all);
  Seconds OverheadOf(StepPart part) const;

  EngineConstants constants_;
  double layers_;
  double routed_layers_;
  Hardware for_products_;
  Hardware for_attention_;
};

}  // namespace slicesim
