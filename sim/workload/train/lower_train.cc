#include "sim/workload/train/lower_train.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "proto/train.pb.h"
#include "sim/workload/train/blocks.h"
#include "sim/workload/train/memory.h"

namespace slicesim {
namespace {

// The order in which a step runs the model's blocks.
class StepOrder {
 public:
  StepOrder(const TrainConfig& config, BlockBuilder& builder)
      : config_(config),
        embedding_(builder.Embedding()),
        leading_(builder.LeadingLayer()),
        layer_(builder.PipelinedLayer()),
        boundary_(builder.StageBoundary()),
        logits_(builder.Logits()) {
    if (config.degrees[kStage] == 1) return;
    bubble_.forward = builder.InBubble("bubble.forward", layer_.forward);
    bubble_.backward = builder.InBubble("bubble.backward", layer_.backward);
  }

  // Replicas sum their gradients once, as the last accumulation step finishes each of them.
  void RunBatch(bool is_last, LayerLoop& loop) const {
    const auto run = [&](const Pass& pass, const Pass& sum, int times) {
      for (int i = 0; i < times; ++i) {
        loop.Run(pass);
        if (is_last) loop.Attach(sum);
      }
    };
    // In a tick every stage runs its layers on one microbatch, and hands it on.
    const auto run_ticks = [&](const Pass& pass, const Pass& sum, const Pass& hand_on, int ticks) {
      for (int tick = 0; tick < ticks; ++tick) {
        run(pass, sum, config_.LayersPerTick());
        loop.Attach(hand_on);
      }
    };
    const int repeats = config_.pipeline_repeats;
    const int busy_ticks = config_.microbatches * repeats;
    const int idle_ticks = static_cast<int>(config_.degrees[kStage]) - 1;

    run(embedding_.forward, {}, 1);
    run(leading_.forward, {}, config_.model.dense_layers);
    run_ticks(layer_.forward, {}, boundary_.forward, busy_ticks);
    run_ticks(bubble_.forward, {}, boundary_.forward, idle_ticks);
    run(logits_.forward, logits_.sum_gradients, 1);
    run_ticks(bubble_.backward, {}, boundary_.backward, idle_ticks);
    run_ticks(layer_.backward, {}, boundary_.backward, busy_ticks - repeats);
    run_ticks(layer_.backward, layer_.sum_gradients, boundary_.backward, repeats);
    run(leading_.backward, leading_.sum_gradients, config_.model.dense_layers);
    run(embedding_.backward, embedding_.sum_gradients, 1);
  }

 private:
  const TrainConfig& config_;
  Block embedding_;
  Block leading_;
  Block layer_;
  Block boundary_;
  Block logits_;
  Block bubble_;
};

OpGraph StepGraph(const TrainConfig& config, Bytes state, const Hardware& hardware,
                  const Mesh& mesh) {
  OpGraph graph;
  BlockBuilder builder(config, hardware, mesh, graph);
  const StepOrder order(config, builder);
  LayerLoop loop;
  for (int step = 1; step <= config.accumulation_steps; ++step)
    order.RunBatch(step == config.accumulation_steps, loop);
  loop.Drain();
  loop.Run(builder.RemainingGradients());
  loop.Run(builder.Optimizer(state));
  std::move(loop).AddNodesTo(graph);
  return graph;
}

// While its chips run this step, each host loads its share of the next one.
void AddLoader(double tokens_per_host, double tokens_per_second, OpGraph& graph) {
  const Seconds duration(tokens_per_host / tokens_per_second);
  graph.AddNode(graph.AddOp({.name = "input", .work = Work::kInput, .duration = duration}), {});
}

proto::TrainResult UntimedFigures(const TrainConfig& config, const MemoryUse& memory,
                                  const Machine& machine) {
  proto::TrainResult figures;
  figures.set_model(Describe(config.model));
  figures.set_parameters(std::round(CountParameters(config.model)));
  figures.set_tokens_per_step(config.TokensPerStep());
  const Flops per_token = ModelFlopsPerToken(config.model, config.sequence_length);
  figures.set_model_flops_per_device(config.TokensPerStep() / machine.devices() *
                                     per_token.value());
  figures.set_state_bytes_per_device(std::round(memory.state.value()));
  figures.set_activation_bytes_per_device(std::round(memory.activations.value()));
  figures.set_gathered_bytes_per_device(std::round(memory.gathered.value()));
  figures.set_hbm_bytes_per_device(machine.hardware().hbm_size.value());
  figures.set_fits(memory.total() <= machine.hardware().hbm_size);
  return figures;
}

Finding OutOfMemory(const TrainConfig& config, const MemoryUse& memory, Bytes hbm) {
  return {"out_of_memory",
          absl::StrCat("The step needs ", FormatGibibytes(memory.total()),
                       " on each device, which has ", FormatGibibytes(hbm), ": ",
                       FormatGibibytes(memory.state), " of state, ",
                       FormatGibibytes(memory.activations), " of activations and ",
                       FormatGibibytes(memory.gathered), " of gathered weights. To fit, ",
                       SmallestChangeToFit(config, hbm), ".")};
}

}  // namespace

absl::StatusOr<Workload> LowerTrain(const proto::Train& spec, const Machine& machine,
                                    const Mesh& mesh) {
  ASSIGN_OR_RETURN(const TrainConfig config, ResolveTrainConfig(spec, machine, mesh));
  const MemoryUse memory = MemoryPerDevice(config);
  Workload workload{.graph = StepGraph(config, memory.state, machine.hardware(), mesh),
                    .train = UntimedFigures(config, memory, machine)};
  if (spec.has_input_tokens_per_second_per_host()) {
    AddLoader(config.TokensPerStep() / machine.hosts(), spec.input_tokens_per_second_per_host(),
              workload.graph);
  }
  if (!workload.train->fits())
    workload.findings.push_back(OutOfMemory(config, memory, machine.hardware().hbm_size));
  return workload;
}

}  // namespace slicesim
