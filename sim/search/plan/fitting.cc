#include "sim/search/plan/fitting.h"

#include <algorithm>
#include <cmath>

#include "sim/search/plan/request.h"
#include "sim/workload/train/step_buffers.h"

namespace slicesim {
namespace {

using RematChoice = MemorySettings::RematChoice;

constexpr int kVocabTiles[] = {2, 4, 8, 16};
// A part of the peak is worth shrinking if it takes more than this share of the usable memory.
constexpr double kWorthSaving = 0.05;

void WriteRemat(const RematChoice& choice, proto::Train& train) {
  train.set_remat(choice.policy);
  train.mutable_keep()->Assign(choice.keep.begin(), choice.keep.end());
  train.mutable_offload()->Assign(choice.offload.begin(), choice.offload.end());
}

RematChoice CustomRemat(std::vector<std::string> keep, std::vector<std::string> offload) {
  RematChoice choice{"custom", std::move(keep), std::move(offload)};
  proto::Train train;
  WriteRemat(choice, train);
  choice.remat = ResolveRemat(train).value();
  return choice;
}

// In each series a choice holds no more than the one before, and takes no less time. The first
// series starts with the quickest choice, and the last ends with the leanest. The custom ones are
// those of MaxText's recipes.
std::vector<std::vector<RematChoice>> RematSeries() {
  std::vector<std::vector<RematChoice>> series(1);
  for (const RematPolicy& policy : RematPolicies()) {
    if (policy.remat.offloaded != 0) {
      series.push_back({{.policy = policy.name, .remat = policy.remat}});
    } else if (series[0].empty() || series[0].back().remat != policy.remat) {
      series[0].push_back({.policy = policy.name, .remat = policy.remat});
    }
  }
  const std::string input = "decoder_layer_input";
  const std::vector<std::string> attention = {"query_proj", "key_proj", "value_proj", "context",
                                              "out_proj"};
  std::vector<std::string> all = attention;
  all.insert(all.begin(), input);
  series.push_back({CustomRemat(attention, {})});
  series.push_back({CustomRemat({"context", "out_proj"}, {}), CustomRemat({"context"}, {})});
  series.push_back({CustomRemat({}, all)});
  series.push_back({CustomRemat({}, {input, "context"})});
  series.push_back({CustomRemat(attention, {input}), CustomRemat({"context"}, {input}),
                    CustomRemat({}, {input})});
  return series;
}

PeakMemory PeakOfStep(const TrainConfig& config) {
  return PeakOf(BuffersOf(config, OutlineOf(config)));
}

Step WithRemat(const RematChoice& choice, Step step) {
  WriteRemat(choice, step.candidate.train);
  step.config.remat = choice.remat;
  return step;
}

void SetVocabTiles(int tiles, Step& step) {
  step.candidate.train.set_vocab_tiles(tiles);
  step.config.vocab_tiles = tiles;
}

void ShardOptimizer(Step& step) {
  step.candidate.train.set_shard_optimizer_over_data(true);
  step.config.shards_optimizer = true;
}

void OffloadOptimizer(Step& step) {
  step.candidate.train.set_offload_optimizer(true);
  step.config.offloads_optimizer = true;
}

// MaxText shards the optimizer over `data` only where no other axis shards the weights.
bool CanShardOptimizer(const Step& step) {
  return step.candidate.size(kData) > 1 && Ways(step.config.degrees, kWeightRoles) == 1;
}

}  // namespace

MemorySettings::MemorySettings(const ScenarioFile& base, Bytes usable)
    : base_(base), usable_(usable) {
  if (IsFree("remat") && IsFree("keep") && IsFree("offload")) series_ = RematSeries();
}

bool MemorySettings::IsFree(const char* train_key) const {
  return !Gives(base_, {"workload", "train", train_key});
}

Step MemorySettings::Quickest(Step step) const {
  return series_.empty() ? step : WithRemat(series_.front().front(), std::move(step));
}

Bytes MemorySettings::LeastPeak(Step step) const {
  if (!series_.empty()) step.config.remat = series_.back().back().remat;
  if (IsFree("vocab_tiles")) SetVocabTiles(std::ranges::max(kVocabTiles), step);
  if (IsFree("shard_optimizer_over_data") && CanShardOptimizer(step)) ShardOptimizer(step);
  if (IsFree("offload_optimizer")) OffloadOptimizer(step);
  return PeakOfStep(step.config).total();
}

// What saves memory besides remat. Each series has ever more tiles of logits, from none: the first
// with the optimizer as it is, and the others with it elsewhere.
std::vector<std::vector<Step>> MemorySettings::WithSavers(const Step& layout) const {
  TrainConfig lean = layout.config;
  if (!series_.empty()) lean.remat = series_.back().back().remat;
  const StepOutline outline = OutlineOf(lean);
  const Bytes logits = PeakOf(BuffersOf(lean, outline)).of(MemoryPart::kLogits);
  std::vector<Step> tilings = {layout};
  for (const int tiles : kVocabTiles) {
    if (IsFree("vocab_tiles") && logits / tiles > kWorthSaving * usable_)
      SetVocabTiles(tiles, tilings.emplace_back(layout));
  }
  std::vector<std::vector<Step>> savers = {tilings};
  if (StateOf(lean, outline).optimizer < kWorthSaving * usable_) return savers;
  if (IsFree("shard_optimizer_over_data") && CanShardOptimizer(layout))
    std::ranges::for_each(savers.emplace_back(tilings), ShardOptimizer);
  if (IsFree("offload_optimizer"))
    std::ranges::for_each(savers.emplace_back(tilings), OffloadOptimizer);
  return savers;
}

bool MemorySettings::Fits(const TrainConfig& config) const {
  return ClearlyFits(PeakOfStep(config).total(), usable_);
}

// Of each series, the first choice that is enough. Only quicker ones then stay in `open`.
void MemorySettings::AddFirstThatFit(Step step, OpenChoices& open, std::vector<Step>& steps) const {
  if (series_.empty() && Fits(step.config)) steps.push_back(step);
  for (std::span<const RematChoice>& choices : open) {
    const auto first = std::ranges::partition_point(choices, [&](const RematChoice& choice) {
      step.config.remat = choice.remat;
      return !Fits(step.config);
    });
    if (first != choices.end()) steps.push_back(WithRemat(*first, step));
    choices = {choices.begin(), first};
  }
}

// A saver must allow a quicker remat than the layout as it is does, and than fewer tiles do.
std::vector<Step> MemorySettings::ThatFit(const Step& layout) const {
  if (Step quickest = Quickest(layout); Fits(quickest.config)) return {std::move(quickest)};
  std::vector<Step> steps;
  OpenChoices open_to_savers(series_.begin(), series_.end());
  AddFirstThatFit(layout, open_to_savers, steps);
  std::vector<std::vector<Step>> savers = WithSavers(layout);
  savers[0].erase(savers[0].begin());
  for (std::vector<Step>& tilings : savers) {
    OpenChoices open = open_to_savers;
    for (Step& step : tilings) AddFirstThatFit(std::move(step), open, steps);
  }
  return steps;
}

}  // namespace slicesim
