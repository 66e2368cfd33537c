#include "sim/workload/train/compute_bound.h"

#include "sim/graph/cost_model.h"
#include "sim/workload/train/step_kernels.h"

namespace slicesim {
namespace {

Seconds TimeOfKernels(const Kernels& kernels, const CostModel& model) {
  Seconds time;
  for (const Kernel& kernel : kernels) time += model.CostOf(kernel).total();
  return time;
}

Seconds TimeOfLayer(const LayerKernels& layer, const CostModel& model) {
  Seconds time;
  for (const Kernels* kernels : {&layer.forward, &layer.forward_attention, &layer.recompute,
                                 &layer.backward_attention, &layer.backward})
    time += TimeOfKernels(*kernels, model);
  return time;
}

}  // namespace

Seconds ComputeBound(const TrainConfig& config, const Hardware& hardware) {
  const CostModel model(hardware, config.software);
  const StepOutline outline = OutlineOf(config);
  std::vector<Seconds> by_layer;
  by_layer.reserve(outline.layers.size());
  for (const LayerShare& layer : outline.layers)
    by_layer.push_back(TimeOfLayer(KernelsOf(layer, config), model));
  const Seconds logits =
      config.model.vocab > 0 ? TimeOfKernels(LogitsKernels(config), model) : Seconds(0);
  Seconds pass;
  for (const Turn& turn : outline.turns) {
    if (turn.kind == TurnKind::kForward) pass += by_layer[turn.layer];
    if (turn.kind == TurnKind::kLogits || turn.kind == TurnKind::kPredictedLogits) pass += logits;
  }
  return config.accumulation_steps * pass +
         TimeOfKernels(OptimizerKernels(config, StateOf(config, outline)), model);
}

}  // namespace slicesim
