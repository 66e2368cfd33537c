#include "sim/search/plan/screen.h"

#include <algorithm>

#include "sim/maxtext/maxtext_flags.h"
#include "sim/search/evaluate.h"
#include "sim/search/plan/layouts.h"
#include "sim/search/plan/request.h"
#include "topology/mesh_builder.h"

namespace slicesim {

std::optional<Step> Screen::Resolve(const Candidate& candidate, const Mesh& mesh) {
  absl::StatusOr<TrainConfig> config = ResolveTrainConfig(candidate.train, machine_, mesh);
  if (config.ok()) return Step{candidate, *std::move(config)};
  if (obstacles_.invalid.empty()) obstacles_.invalid = OnOneLine(config.status());
  return std::nullopt;
}

bool Screen::MaxTextAccepts(const Candidate& candidate, const Mesh& mesh) {
  const std::vector<std::string> refusals = MaxTextRefusals(candidate.train, mesh);
  if (!refusals.empty() && obstacles_.refusal.empty()) obstacles_.refusal = refusals[0];
  return refusals.empty();
}

bool Screen::MightFit(const Step& step) {
  const Bytes peak = memory_.LeastPeak(step);
  if (ClearlyFits(peak, machine_.hardware().usable_hbm)) return true;
  obstacles_.least_peak = std::min(obstacles_.least_peak, peak);
  return false;
}

std::optional<Step> Screen::Accumulate(Candidate layout, int least, const Mesh& mesh) {
  if (Gives(base_, {"workload", "train", "accumulation_steps"})) {
    std::optional<Step> step = least == 1 ? Resolve(layout, mesh) : std::nullopt;
    return step && MightFit(*step) ? step : std::nullopt;
  }
  const int stages = layout.size(kStage);
  const int microbatches = stages > 1 ? std::max(stages, layout.train.microbatches()) : 1;
  for (const int steps : DivisorsOf(layout.SequencesPerShard() / microbatches)) {
    if (steps < least) continue;
    if (steps > 1) layout.train.set_accumulation_steps(steps);
    std::optional<Step> step = Resolve(layout, mesh);
    if (!step || MightFit(*step)) return step;
  }
  return std::nullopt;
}

std::shared_ptr<const Mesh> Screen::Place(Candidate& layout) const {
  for (const bool splits : {false, true}) {
    layout.splits_physical_axes = splits;
    absl::StatusOr<Mesh> mesh = BuildMesh(MeshSpecOf(layout), machine_);
    if (mesh.ok()) return std::make_shared<const Mesh>(*std::move(mesh));
  }
  return nullptr;
}

}  // namespace slicesim
