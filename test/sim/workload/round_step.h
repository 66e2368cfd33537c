// A training step whose every figure can be worked out by hand.
#pragma once

#include <string>
#include <vector>

#include "test/support/runs.h"

namespace slicesim {

using Settings = std::vector<std::string>;

// Round figures. A layer has 4 x 1000^2 + 2 x 1000 x 3000 = 1e7 weights, and the embedding and the
// logits 1e6 each. Each of 8 devices has 2,000 tokens, and does 1e12 FLOP/s.
inline constexpr char kRoundStep[] = R"(
slice: {accelerator_type: v5p-16}
mesh: {axes: [fsdp], ici: [8]}
workload:
  train:
    dimensions: {layers: 8, hidden: 1000, heads: 8, mlp_hidden: 3000, gated_mlp: false, vocab: 1000}
    sequence_length: 1000
    per_device_batch: 2
)";

// Forward, for one device's tokens. Scores: 2 multiplications over half of 1,000 keys.
inline constexpr double kLayerFlops = 2000 * 2 * 1e7;
inline constexpr double kScoreFlops = 2000 * 2 * 2 * 500 * 1000.0;
inline constexpr double kLogitsFlops = 2000 * 2 * 1e6;
inline constexpr double kModelFlops = 3 * (8 * (kLayerFlops + kScoreFlops) + kLogitsFlops);

inline std::string Train(const std::string& setting) { return "workload.train." + setting; }

inline absl::StatusOr<proto::Result> TryStep(Settings settings, Detail detail = Detail::kFolded) {
  settings.insert(settings.begin(), "hardware.chip.bf16_flops=1e12");
  return TryRun(kRoundStep, settings, detail);
}

inline proto::Result Step(Settings settings = {}) { return Ok(TryStep(std::move(settings))); }

// On one device, over the whole step.
inline double BytesOf(const proto::Result& result, const std::string& op,
                      const std::string& prefix = "layer") {
  double bytes = 0;
  for (const proto::OpResult& row : result.ops()) {
    if (row.op() == op && row.name().starts_with(prefix)) bytes += row.size_bytes() * row.count();
  }
  return bytes;
}

inline double PartOf(const proto::Result& result, const std::string& name) {
  for (const proto::Memory::Part& part : result.memory().parts()) {
    if (part.name() == name) return part.bytes();
  }
  return 0;
}

}  // namespace slicesim
