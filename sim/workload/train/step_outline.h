// The order in which a step runs the parts of its model. The op graph and the memory both follow
// it.
#pragma once

#include <vector>

#include "sim/workload/train/layer_share.h"

namespace slicesim {

enum class TurnKind {
  kEmbedding,
  kForward,
  kLogits,           // Forward and backward, since nothing lies between.
  kPredictedLogits,  // The same, for a module of multi-token prediction.
  kBackward,
  kEmbeddingBackward,
};

// One turn of the layer loop.
struct Turn {
  TurnKind kind;
  int layer = -1;         // For kForward and kBackward: an index into the outline's layers.
  int number = -1;        // Its place in the model, as the pipeline's first stage has it.
  bool idle = false;      // In the pipeline's bubble.
  bool hands_on = false;  // It ends a tick, so its result goes to the neighbouring stage.
  bool finishes = false;  // The batch's gradient for these weights is then complete.
};

struct StepOutline {
  std::vector<LayerShare> layers;  // Each differs from the others.
  std::vector<Turn> turns;         // Of one accumulation step.
  // What the device stores between uses, without the layers' vectors.
  Weights pipelined;
  Weights outer;  // The embedding, the logits and the layers that stand outside the pipeline.
};

StepOutline OutlineOf(const TrainConfig& config);

}  // namespace slicesim
