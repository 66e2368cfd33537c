// The parts of a model as the tasks that they cause.
#pragma once

#include <string>

#include "sim/workload/train/compute_model.h"
#include "sim/workload/train/layer_loop.h"
#include "sim/workload/train/transfers.h"

namespace slicesim {

struct Block {
  Pass forward;
  Pass backward;
  // What follows its last backward pass of the step.
  Pass sum_gradients;
};

// Adds ops to the graph, but no nodes.
class BlockBuilder {
 public:
  BlockBuilder(const TrainConfig& config, const Hardware& hardware, const Mesh& mesh,
               OpGraph& graph);

  Block Embedding();
  // One of the leading dense layers of a model with experts.
  Block LeadingLayer();
  Block PipelinedLayer();
  // Its backward pass follows at once, and so is part of its forward pass.
  Block Logits();
  // The gradients that did not cross DCN beside the backward pass.
  Pass RemainingGradients();
  Pass Optimizer(Bytes state);

  // Hands a microbatch to the next stage, and its gradient to the one before.
  Block StageBoundary();
  // The same pass with nothing worth computing. Every stage runs one program, so it takes as long.
  Pass InBubble(const std::string& name, const Pass& pass);

 private:
  Block OfLayer(const std::string& name, const Layer& layer, double tokens,
                std::span<const Role> replicas);
  void AddLayerCompute(const std::string& name, const Layer& layer, double tokens, Block& block);
  void AddWeightTraffic(const std::string& name, double weights, std::span<const Role> roles,
                        Block& block);
  void AddTensorTraffic(const std::string& name, double tokens, int gathers, int scatters,
                        Pass& pass);
  void AddContextTraffic(const std::string& name, const Layer& layer, double tokens, Block& block);
  void AddExpertTraffic(const std::string& name, const Layer& layer, double tokens, Block& block);
  void AddVocabularyGradients(const std::string& name, Pass& backward, Pass& sum);
  void AddCompute(const std::string& name, Computation computation, Pass& pass);
  Computation CostOfCollective(double weights, std::span<const Role> roles) const;
  double VocabularyWeights() const;

  const TrainConfig& config_;
  OpGraph& graph_;
  ComputeModel compute_;
  Transfers transfers_;
};

}  // namespace slicesim
