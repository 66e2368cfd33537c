#include "sim/workload/train/lower_train.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "proto/train.pb.h"
#include "sim/workload/train/compute_bound.h"
#include "sim/workload/train/remedies.h"
#include "sim/workload/train/step_graph.h"

namespace slicesim {
namespace {

// While its chips run this step, each host loads its share of the next one.
void AddLoader(double tokens_per_host, double tokens_per_second, OpGraph& graph) {
  const Seconds duration(tokens_per_host / tokens_per_second);
  graph.AddNode(graph.AddOp({.name = "input", .work = Work::kInput, .stated = duration}), {});
}

proto::TrainResult UntimedFigures(const TrainConfig& config, const PeakMemory& memory,
                                  const Machine& machine) {
  using enum MemoryPart;
  proto::TrainResult figures;
  figures.set_model(Describe(config.model));
  figures.set_parameters(std::round(CountParameters(config.model)));
  figures.set_trainable_parameters(config.lora ? CountAdapterParameters(config.model, *config.lora)
                                               : figures.parameters());
  figures.set_tokens_per_step(config.TokensPerStep());
  const Flops per_token = ModelFlopsPerToken(config.model, config.sequence_length);
  figures.set_model_flops_per_device(config.TokensPerStep() / machine.devices() *
                                     per_token.value());
  const Bytes state = memory.of(kWeights) + memory.of(kGradients) + memory.of(kOptimizerState);
  const Bytes gathered = memory.of(kGatheredWeights);
  figures.set_state_bytes_per_device(std::round(state.value()));
  figures.set_activation_bytes_per_device(std::round((memory.total() - state - gathered).value()));
  figures.set_gathered_bytes_per_device(std::round(gathered.value()));
  figures.set_hbm_bytes_per_device(machine.hardware().hbm_size.value());
  figures.set_fits(memory.total() <= machine.hardware().usable_hbm);
  return figures;
}

Finding OutOfMemory(const TrainConfig& config, const proto::TrainResult& figures,
                    const Machine& machine) {
  const Bytes usable = machine.hardware().usable_hbm;
  const Bytes state(figures.state_bytes_per_device());
  const Bytes activations(figures.activation_bytes_per_device());
  const Bytes gathered(figures.gathered_bytes_per_device());
  return {
      kOutOfMemory,
      absl::StrCat("The step needs ", FormatGibibytes(state + activations + gathered),
                   " on each device, which can use ", FormatGibibytes(usable), ": ",
                   FormatGibibytes(state), " of state, ", FormatGibibytes(activations),
                   " of activations and ", FormatGibibytes(gathered),
                   " of gathered weights. To fit, ", SmallestChangeToFit(config, machine), ".")};
}

// The names under `keep` and `offload` for which no layer has a value that a gradient needs.
std::vector<std::string> IdleNames(const proto::Train& spec, const TrainConfig& config,
                                   const StepOutline& outline) {
  const auto has_effect = [&](const std::string& name) {
    return std::ranges::any_of(outline.layers, [&](const LayerShare& layer) {
      return std::ranges::any_of(ActivationsNamed(name, NamingOf(layer.spec, config)),
                                 [&](Activation value) { return layer.widths[value] > 0; });
    });
  };
  std::vector<std::string> idle;
  for (const auto* names : {&spec.keep(), &spec.offload()})
    std::ranges::remove_copy_if(*names, std::back_inserter(idle), has_effect);
  return idle;
}

Finding IdleRemat(const std::vector<std::string>& names) {
  return {"remat_without_effect",
          absl::StrCat("As in MaxText, saving ", absl::StrJoin(names, " or "),
                       " changes nothing: no layer of this model gives that name to a value that "
                       "its backward pass needs. See the table of names in docs/training.md.")};
}

std::optional<Finding> FindLargeExpertBuffers(const TrainConfig& config, const Hardware& hardware) {
  constexpr double kNotableShare = 0.05;
  const std::optional<TrainConfig> smaller = WithSmallerExpertBuffers(config);
  if (!smaller) return std::nullopt;
  const Seconds now = ComputeBound(config, hardware);
  const Seconds saved = now - ComputeBound(*smaller, hardware);
  if (saved <= kNotableShare * now) return std::nullopt;
  return Finding{"expert_buffers",
                 absl::StrCat("Each device of the expert axis sorts all the room that it has for "
                              "routed tokens, and most of that is empty. To save ",
                              Format(saved), " of compute (", FormatPercent(saved / now), "), ",
                              kSmallerExpertBuffers, ".")};
}

}  // namespace

absl::StatusOr<Workload> LowerTrain(const proto::Train& spec, const Machine& machine,
                                    const Mesh& mesh) {
  ASSIGN_OR_RETURN(const TrainConfig config, ResolveTrainConfig(spec, machine, mesh));
  const StepOutline outline = OutlineOf(config);
  Workload workload{.graph = StepGraph(config, outline, mesh), .software = config.software};
  workload.train = UntimedFigures(config, PeakOf(workload.graph.buffers()), machine);
  if (spec.has_input_tokens_per_second_per_host()) {
    AddLoader(config.TokensPerStep() / machine.hosts(), spec.input_tokens_per_second_per_host(),
              workload.graph);
  }
  if (!workload.train->fits())
    workload.findings.push_back(OutOfMemory(config, *workload.train, machine));
  if (const std::vector<std::string> idle = IdleNames(spec, config, outline); !idle.empty())
    workload.findings.push_back(IdleRemat(idle));
  if (std::optional<Finding> finding = FindLargeExpertBuffers(config, machine.hardware()))
    workload.findings.push_back(*std::move(finding));
  return workload;
}

}  // namespace slicesim
