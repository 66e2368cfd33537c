#include "sim/workload/train/step_graph.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "sim/workload/train/layer_traffic.h"
#include "sim/workload/train/step_kernels.h"

namespace slicesim {
namespace {

const char* PrefixOf(AttentionKind kind) {
  switch (kind) {
    case AttentionKind::kWindow:
      return "window_";
    case AttentionKind::kChunk:
      return "chunk_";
    case AttentionKind::kLinear:
      return "linear_";
    case AttentionKind::kGlobal:
    case AttentionKind::kLatent:
      break;
  }
  return "";
}

// "layer", with what sets it apart from a plain one in front: "dense_layer", "window_layer".
std::vector<std::string> LayerNames(const StepOutline& outline, const Model& model) {
  std::vector<std::string> names;
  for (const LayerShare& layer : outline.layers) {
    const LayerSpec& spec = layer.spec;
    std::string name = absl::StrCat(layer.place == LayerPlace::kPrediction ? "mtp_" : "",
                                    model.has_experts() && !spec.has_experts() ? "dense_" : "",
                                    spec.attention.borrows_keys ? "kv_shared_" : "",
                                    PrefixOf(spec.attention.kind), "layer");
    if (std::ranges::count(names, name) > 0) name.insert(0, "later_");
    names.push_back(std::move(name));
  }
  return names;
}

// Adds the ops of every part of the model, and then runs the outline's turns over them.
class StepGraphBuilder {
 public:
  StepGraphBuilder(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh)
      : config_(config), outline_(outline), traffic_(config, mesh, graph_) {
    AddEmbedding();
    const std::vector<std::string> names = LayerNames(outline, config.model);
    for (size_t i = 0; i < names.size(); ++i) AddLayer(names[i], outline.layers[i]);
    traffic_.AddStageBoundary(boundary_);
    AddLogits();
    AddBubbles(names);
  }

  OpGraph Build() && {
    const std::vector<int> loop_turns = RunStep();
    for (const Buffer& buffer : BuffersOf(config_, outline_)) {
      // What is there when this accumulation step starts has been there all along.
      const int made_by = buffer.made_by == 0 ? 0 : loop_turns[buffer.made_by];
      loop_.Hold({buffer.part, buffer.size, made_by, loop_turns[buffer.last_read_by]});
    }
    std::move(loop_).AddTo(graph_);
    return std::move(graph_);
  }

  StepLoop BuildLoop() && {
    RunStep();
    return {std::move(graph_), std::move(loop_)};
  }

 private:
  // Returns the loop's turns: the last accumulation step's, by the outline's, and the update's.
  std::vector<int> RunStep() {
    std::vector<int> loop_turns;
    for (int step = 1; step <= config_.accumulation_steps; ++step) {
      loop_turns.clear();
      for (const Turn& turn : outline_.turns)
        loop_turns.push_back(Run(turn, step == config_.accumulation_steps));
    }
    loop_turns.push_back(RunUpdate());
    return loop_turns;
  }

  void AddCompute(std::string name, Kernels kernels, Pass& pass) {
    if (kernels.empty()) return;
    pass.push_back(
        {graph_.AddOp({.name = std::move(name), .kernels = std::move(kernels)}), Slot::kCompute});
  }

  void AddEmbedding() {
    if (config_.model.vocab == 0) return;
    AddCompute("embedding.forward", EmbeddingKernels(config_), embedding_.forward);
    if (!config_.lora)
      AddCompute("embedding.backward", EmbeddingKernels(config_), embedding_.backward);
    traffic_.AddEmbedding(embedding_);
  }

  void AddLayer(const std::string& name, const LayerShare& layer) {
    Passes& passes = layers_.emplace_back();
    LayerKernels kernels = KernelsOf(layer, config_);
    AddCompute(name + ".forward", std::move(kernels.forward), passes.forward);
    AddCompute(name + ".forward.attention", std::move(kernels.forward_attention), passes.forward);
    AddCompute(name + ".recompute", std::move(kernels.recompute), passes.backward);
    AddCompute(name + ".backward.attention", std::move(kernels.backward_attention),
               passes.backward);
    AddCompute(name + ".backward", std::move(kernels.backward), passes.backward);
    traffic_.AddLayer(name, layer, passes);
  }

  void AddLogits() {
    if (config_.model.vocab == 0) return;
    AddCompute("logits", LogitsKernels(config_), logits_.forward);
    predicted_logits_ = logits_.forward;
    traffic_.AddLogits(logits_);
    if (config_.model.mtp_layers > 0) traffic_.AddPredictedLogits(predicted_logits_);
  }

  // All stages run one program, so an idle one takes as long, and runs the same collectives.
  Pass InBubble(std::string name, const Pass& pass) {
    Pass idle;
    Op bubble{.name = std::move(name), .work = Work::kBubble};
    for (const Task& task : pass) {
      if (task.slot == Slot::kCompute) {
        std::ranges::copy(graph_.ops()[task.op].kernels, std::back_inserter(bubble.kernels));
      } else {
        idle.push_back(task);
      }
    }
    idle.push_back({graph_.AddOp(std::move(bubble)), Slot::kCompute});
    return idle;
  }

  void AddBubbles(const std::vector<std::string>& names) {
    bubbles_.resize(layers_.size());
    if (config_.degrees[kStage] == 1) return;
    for (size_t i = 0; i < layers_.size(); ++i) {
      if (outline_.layers[i].place != LayerPlace::kPipeline) continue;
      const std::string name = names[i].substr(0, names[i].rfind("layer")) + "bubble";
      bubbles_[i].forward = InBubble(name + ".forward", layers_[i].forward);
      bubbles_[i].backward = InBubble(name + ".backward", layers_[i].backward);
    }
  }

  // Returns its turn of the loop. Replicas sum their gradients once, as the last accumulation step
  // finishes each of them.
  int Run(const Turn& turn, bool in_last_step) {
    const auto run = [&](const Pass& pass, const Pass& sum = {}, const Pass& hand_on = {}) {
      const int loop_turn = loop_.Run(pass, turn.number);
      if (turn.finishes && in_last_step) loop_.Attach(sum);
      if (turn.hands_on) loop_.Attach(hand_on);
      return loop_turn;
    };
    const std::vector<Passes>& layers = turn.idle ? bubbles_ : layers_;
    switch (turn.kind) {
      case TurnKind::kEmbedding:
        return run(embedding_.forward);
      case TurnKind::kForward:
        return run(layers[turn.layer].forward, {}, boundary_.forward);
      case TurnKind::kLogits:
        return run(logits_.forward, logits_.sum_gradients);
      case TurnKind::kPredictedLogits:
        return run(predicted_logits_);
      case TurnKind::kBackward:
        return run(layers[turn.layer].backward, layers[turn.layer].sum_gradients,
                   boundary_.backward);
      case TurnKind::kEmbeddingBackward:
        break;
    }
    return run(embedding_.backward, embedding_.sum_gradients);
  }

  int RunUpdate() {
    const TrainingState state = StateOf(config_, outline_);
    Pass update;
    AddCompute("optimizer", OptimizerKernels(config_, state), update);
    traffic_.AddUpdate(state.optimizer, outline_.pipelined + outline_.outer, update);
    loop_.Drain();
    return loop_.Run(update);
  }

  const TrainConfig& config_;
  const StepOutline& outline_;
  OpGraph graph_;
  LayerTraffic traffic_;
  LayerLoop loop_;
  Passes embedding_;
  std::vector<Passes> layers_;   // By the outline's layers.
  std::vector<Passes> bubbles_;  // The same, for those in a pipeline.
  Passes boundary_;
  Passes logits_;
  Pass predicted_logits_;
};

}  // namespace

OpGraph StepGraph(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh) {
  return StepGraphBuilder(config, outline, mesh).Build();
}

StepLoop StepLoopOf(const TrainConfig& config, const StepOutline& outline, const Mesh& mesh) {
  return StepGraphBuilder(config, outline, mesh).BuildLoop();
}

}  // namespace slicesim
