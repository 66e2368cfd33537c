// The collectives and host copies that one layer causes. docs/training.md has their sizes.
#pragma once

#include <string>

#include "sim/workload/train/layer_share.h"
#include "sim/workload/train/transfers.h"

namespace slicesim {

// The tasks of a part of the model.
struct Passes {
  Pass forward;
  Pass backward;
  Pass sum_gradients;  // What follows its last backward pass of the step.
};

// Each method adds tasks to passes, under op names that start with `name`.
class LayerTraffic {
 public:
  LayerTraffic(const TrainConfig& config, const Mesh& mesh, OpGraph& graph)
      : config_(config), transfers_(mesh, graph) {}

  void AddLayer(const std::string& name, const LayerShare& layer, Passes& passes);
  void AddEmbedding(Passes& passes);
  // The logits' backward pass follows at once, and so is part of their forward pass.
  void AddLogits(Passes& passes);
  void AddPredictedLogits(Pass& pass);
  // Hands a microbatch to the next stage, and its gradient to the one before.
  void AddStageBoundary(Passes& passes);
  // The optimizer's state from the host and back, and the updated weights to their other replicas.
  void AddUpdate(Bytes optimizer_state, Weights stored, Pass& update);

 private:
  void AddTensorTraffic(const std::string& name, double tokens, int gathers, int scatters,
                        Pass& pass);
  void AddBlockTraffic(const std::string& name, const LayerShare& layer, Passes& passes);
  void AddKeyGathers(const std::string& name, const LayerShare& layer, Passes& passes);
  void AddHeadExchanges(const std::string& name, const LayerShare& layer, Passes& passes);
  void AddExpertTraffic(const std::string& name, const LayerShare& layer, Passes& passes);
  void AddWeightTraffic(const std::string& name, Weights weights, std::span<const Role> roles,
                        LayerPlace place, Passes& passes);
  void AddVocabularySum(const std::string& name, Weights weights, Pass& sum);
  void AddGradientSum(const std::string& name, Weights stored, LayerPlace place, Pass& sum);
  bool Repeats(const LayerShare& layer, Activation activation) const;
  double ShardPadding(std::span<const Role> roles) const;

  const TrainConfig& config_;
  Transfers transfers_;
};

}  // namespace slicesim
