#include "sim/workload/train/memory.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/workload/train/layer.h"

namespace slicesim {
namespace {

double GatheredWeights(const Layer& layer, const Degrees& degrees) {
  return (Ways(degrees, kWeightRoles) > 1 ? layer.Weights(false) : 0) +
         (Ways(degrees, kExpertWeightRoles) > 1 ? layer.Weights(true) : 0);
}

// In its backward pass a layer has all its values at hand, and the gradient of the widest.
double WorkingWidth(const Layer& layer, const Remat& remat) {
  return layer.WidthOf(remat, Fate::kRecomputed) + layer.WidthOf(remat, Fate::kOffloaded) +
         layer.dispatched_width + std::ranges::max(layer.widths);
}

struct Remedy {
  std::string advice;
  TrainConfig config;
};

// Each of these returns the changes of one kind, the mildest first.
using Lever = std::vector<Remedy> (*)(const TrainConfig&);

std::vector<Remedy> ShardOverData(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const int data = static_cast<int>(config.degrees[kData]);
  for (int factor = 2; factor <= data; ++factor) {
    if (data % factor != 0) continue;
    TrainConfig changed = config;
    changed.degrees[kData] /= factor;
    changed.degrees[kFsdp] *= factor;
    remedies.push_back(
        {absl::StrCat("move a factor of ", factor, " from the data axis to fsdp"), changed});
  }
  return remedies;
}

std::vector<Remedy> RecomputeMore(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  for (const RematPolicy& policy : RematPolicies()) {
    if (std::ranges::count(policy.fates, Fate::kOffloaded) > 0) continue;
    TrainConfig changed = config;
    changed.remat = policy.fates;
    remedies.push_back({absl::StrCat("set remat to ", policy.name), changed});
  }
  return remedies;
}

std::vector<Remedy> AccumulateMore(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const double sequences = config.sequences / config.microbatches;
  const int largest_factor = kMaxLayerRuns / config.accumulation_steps;
  for (int factor = 2; factor <= sequences && factor <= largest_factor; ++factor) {
    if (std::fmod(sequences, factor) != 0) continue;
    TrainConfig changed = config;
    changed.sequences /= factor;
    changed.accumulation_steps *= factor;
    const double per_device =
        changed.sequences / Ways(config.degrees, std::array{kStage, kContext, kTensor});
    remedies.push_back({absl::StrCat("set accumulation_steps to ", changed.accumulation_steps,
                                     " at a per-device batch of ", FormatExactly(per_device)),
                        changed});
  }
  return remedies;
}

std::vector<Remedy> OffloadInputs(const TrainConfig& config) {
  TrainConfig changed = config;
  changed.remat[kLayerInput] = Fate::kOffloaded;
  return {{"offload decoder_layer_input under remat: custom", changed}};
}

// FSDP gathers every expert of a layer, which no number of chips makes smaller.
std::vector<Remedy> SpreadExperts(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const int fsdp = static_cast<int>(config.degrees[kFsdp]);
  const int local_experts = static_cast<int>(config.model.experts / config.degrees[kExpert]);
  for (int factor = 2; factor <= std::min(fsdp, local_experts); ++factor) {
    if (fsdp % factor != 0 || local_experts % factor != 0) continue;
    TrainConfig changed = config;
    changed.degrees[kFsdp] /= factor;
    changed.degrees[kExpert] *= factor;
    remedies.push_back(
        {absl::StrCat("move a factor of ", factor, " from the fsdp axis to expert"), changed});
  }
  return remedies;
}

std::vector<Remedy> AddDevices(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const double devices =
      std::reduce(config.degrees.begin(), config.degrees.end(), 1.0, std::multiplies());
  for (int factor = 2; factor * devices <= kMaxChipsPerSlice; factor *= 2) {
    TrainConfig changed = config;
    changed.degrees[kFsdp] *= factor;
    remedies.push_back(
        {absl::StrCat("use ", factor, " times the chips, on fsdp, at the same per-device batch"),
         changed});
  }
  return remedies;
}

// In the order of what they cost.
constexpr Lever kLevers[] = {ShardOverData, RecomputeMore, AccumulateMore,
                             OffloadInputs, SpreadExperts, AddDevices};

Bytes Needs(const TrainConfig& config) { return MemoryPerDevice(config).total(); }

// Pulls every lever in `levers` all the way, but the last only as far as it takes to fit.
std::optional<Remedy> Pull(const std::vector<Lever>& levers, const TrainConfig& config, Bytes hbm) {
  Remedy sum{"", config};
  for (const Lever lever : levers) {
    const std::vector<Remedy> remedies = lever(sum.config);
    if (remedies.empty()) return std::nullopt;
    const auto enough =
        std::ranges::find_if(remedies, [&](const Remedy& one) { return Needs(one.config) <= hbm; });
    const Remedy& chosen = enough == remedies.end() ? remedies.back() : *enough;
    sum = {absl::StrCat(sum.advice, sum.advice.empty() ? "" : ", and ", chosen.advice),
           chosen.config};
  }
  return Needs(sum.config) <= hbm ? std::optional(sum) : std::nullopt;
}

}  // namespace

StoredWeights WeightsPerDevice(const TrainConfig& config) {
  const Transformer& model = config.model;
  const Degrees& degrees = config.degrees;
  const double vocabulary =
      model.hidden * model.vocab / degrees[kTensor] * (model.tied_embeddings ? 1 : 2);
  return {.pipelined = config.PipelinedLayers() / degrees[kStage] *
                       MainLayer(model, degrees).ShardedWeights(degrees),
          .outer = model.dense_layers * DenseLayer(model, degrees).ShardedWeights(degrees) +
                   vocabulary / Ways(degrees, kWeightRoles)};
}

MemoryUse MemoryPerDevice(const TrainConfig& config) {
  const Transformer& model = config.model;
  const Degrees& degrees = config.degrees;
  const Layer main = MainLayer(model, degrees);
  const Layer dense = DenseLayer(model, degrees);
  const double stage_layers = config.PipelinedLayers() / degrees[kStage];
  const double vocab = model.vocab / degrees[kTensor];

  const StoredWeights weights = WeightsPerDevice(config);
  const double norms =
      CountNormScales(model) / degrees[kTensor] / degrees[kStage] / Ways(degrees, kWeightRoles);
  const double parameters = weights.pipelined + weights.outer + norms;

  // Every microbatch goes forward before the first goes backward.
  const double kept =
      stage_layers * config.microbatches * config.MicrobatchTokens() *
          main.WidthOf(config.remat, Fate::kKept) +
      model.dense_layers * config.OuterTokens() * dense.WidthOf(config.remat, Fate::kKept);
  const double logits_and_gradient = 2 * config.OuterTokens() * vocab;
  const double working =
      std::max(config.MicrobatchTokens() * WorkingWidth(main, config.remat), logits_and_gradient);

  // A matrix's gradient takes its place once the backward pass is done with it.
  const double gathered_logits = Ways(degrees, kWeightRoles) > 1 ? model.hidden * vocab : 0;
  const double gathered =
      GatheredWeights(main, degrees) + std::max(GatheredWeights(main, degrees), gathered_logits);
  return {Bytes(parameters * config.state_bytes_per_parameter), InBf16(kept + working),
          InBf16(gathered)};
}

std::string SmallestChangeToFit(const TrainConfig& config, Bytes hbm) {
  constexpr unsigned kCombinations = 1U << std::size(kLevers);
  // Counting in binary tries every combination of cheap levers before the next dearer one.
  for (unsigned combination = 1; combination < kCombinations; ++combination) {
    std::vector<Lever> levers;
    for (size_t i = 0; i < std::size(kLevers); ++i) {
      if ((combination >> i & 1U) != 0) levers.push_back(kLevers[i]);
    }
    if (const std::optional<Remedy> remedy = Pull(levers, config, hbm)) {
      return absl::StrCat(remedy->advice, "; it then needs ",
                          FormatGibibytes(Needs(remedy->config)));
    }
  }
  return "split each layer's work with the tensor, expert or context axis, or shorten the "
         "sequences";
}

}  // namespace slicesim
