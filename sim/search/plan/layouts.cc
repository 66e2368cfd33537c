#include "sim/search/plan/layouts.h"

#include <algorithm>
#include <numeric>

#include "sim/search/plan/request.h"
#include "sim/search/splits.h"

namespace slicesim {
namespace {

// The limits of the search; docs/plan.md lists them.
constexpr int kMostTensorWays = 16;
constexpr int kMostStages = 16;
constexpr int kLeastContextTokens = 512;
constexpr int kMostMicrobatchesPerStage = 16;
constexpr int kMostPipelineRepeats = 4;
// `fsdp_transpose` is of use only where `fsdp` alone would cut weights too thin.
constexpr int kLeastWaysBesideTranspose = 128;

}  // namespace

LayoutSpace::LayoutSpace(const ScenarioFile& base, const Model& model)
    : base_(base),
      experts_(std::max(1, static_cast<int>(model.experts()))),
      pipelined_layers_(model.depth() - model.leading_layers) {}

bool LayoutSpace::Allows(Role role) const {
  const auto& axes = base_.spec.mesh().axes();
  return axes.empty() || std::ranges::count(axes, kRoleNames[role]) > 0;
}

bool LayoutSpace::IsFree(const char* train_key) const {
  return !Gives(base_, {"workload", "train", train_key});
}

std::vector<int> LayoutSpace::SizesOf(Role role, int devices) const {
  if (!Allows(role)) return {1};
  const int sequence = base_.spec.workload().train().sequence_length();
  const auto divisors = [&](int of, int most) {
    std::vector<int> sizes = DivisorsOf(std::gcd(devices, of));
    std::erase_if(sizes, [&](int size) { return size > std::max(1, most); });
    return sizes;
  };
  if (role == kTensor) return divisors(devices, kMostTensorWays);
  if (role == kContext) return divisors(sequence, sequence / kLeastContextTokens);
  if (role == kStage) return divisors(pipelined_layers_, kMostStages);
  return divisors(experts_, experts_);
}

void LayoutSpace::AddVariants(const Candidate& division, std::vector<Candidate>& divisions) const {
  const size_t first = divisions.size();
  divisions.push_back(division);
  if (division.size(kContext) > 1 && IsFree("context_strategy")) {
    divisions.push_back(division);
    divisions.back().train.set_context_strategy(proto::Train::CONTEXT_STRATEGY_ULYSSES);
  }
  if (division.size(kExpert) == 1 || !IsFree("expert_dispatch")) return;
  for (size_t i = first, end = divisions.size(); i < end; ++i) {
    divisions.push_back(divisions[i]);
    divisions.back().train.set_expert_dispatch(proto::Train::EXPERT_DISPATCH_GATHER);
  }
}

std::vector<Candidate> LayoutSpace::Divisions(int devices_per_slice, int slices) const {
  std::vector<Candidate> divisions;
  Candidate division{.train = base_.spec.workload().train()};
  for (const int tensor : SizesOf(kTensor, devices_per_slice)) {
    for (const int context : SizesOf(kContext, devices_per_slice / tensor)) {
      for (const int expert : SizesOf(kExpert, devices_per_slice / tensor / context)) {
        const int others = devices_per_slice / tensor / context / expert * slices;
        for (const int stage : SizesOf(kStage, others)) {
          // With a microbatch for each stage, every one of these devices needs whole sequences.
          if (division.train.global_batch() % (others * expert) != 0) continue;
          division.ici = {1, stage, others / stage, 1, context, tensor, expert};
          AddVariants(division, divisions);
        }
      }
    }
  }
  return divisions;
}

std::vector<Candidate> LayoutSpace::Schedules(const Candidate& division) const {
  const int stages = division.size(kStage);
  if (stages == 1) return {division};
  std::vector<Candidate> schedules;
  for (const int per_stage : DivisorsOf(division.SequencesPerShard() / stages)) {
    if (per_stage > (IsFree("microbatches") ? kMostMicrobatchesPerStage : 1)) break;
    for (const int repeats : DivisorsOf(pipelined_layers_ / stages)) {
      if (repeats > (IsFree("pipeline_repeats") ? kMostPipelineRepeats : 1)) break;
      proto::Train& train = schedules.emplace_back(division).train;
      if (IsFree("microbatches")) train.set_microbatches(per_stage * stages);
      if (repeats > 1) train.set_pipeline_repeats(repeats);
    }
  }
  return schedules;
}

// Weights are not sharded across slices while they are replicated within one: the reverse is
// always faster. Nor are replicas put beside `fsdp_transpose`.
void LayoutSpace::AddShardings(const Candidate& across_slices,
                               std::vector<Candidate>& layouts) const {
  for (const std::vector<int>& sizes : SplitsOf(across_slices.ici[kFsdp], 3)) {
    Candidate layout = across_slices;
    layout.ici[kData] = sizes[0];
    layout.ici[kFsdp] = sizes[1];
    layout.ici[kFsdpTranspose] = sizes[2];
    const int ways = layout.size(kFsdp) * layout.size(kContext) * layout.size(kExpert);
    if (layout.ici[kFsdpTranspose] > 1 && ways < kLeastWaysBesideTranspose) continue;
    if (layout.ici[kData] > 1 && layout.dcn[kFsdp] * layout.ici[kFsdpTranspose] > 1) continue;
    if (std::ranges::all_of(kBatchRoles,
                            [&](Role role) { return layout.size(role) == 1 || Allows(role); }))
      layouts.push_back(std::move(layout));
  }
}

std::vector<Candidate> LayoutSpace::Layouts(const Candidate& division, int slices) const {
  std::vector<Candidate> layouts;
  for (const std::vector<int>& sizes : SplitsOf(slices, 3)) {
    const auto [fsdp, stage, data] = std::tuple(sizes[0], sizes[1], sizes[2]);
    if (division.ici[kStage] % stage != 0 || division.ici[kFsdp] % (data * fsdp) != 0) continue;
    Candidate layout = division;
    layout.dcn = {data, stage, fsdp, 1, 1, 1, 1};
    layout.ici[kStage] /= stage;
    layout.ici[kFsdp] /= data * fsdp;
    AddShardings(layout, layouts);
  }
  return layouts;
}

std::vector<int> DivisorsOf(int number) {
  std::vector<int> divisors;
  for (const std::vector<int>& pair : SplitsOf(number, 2)) divisors.push_back(pair[0]);
  return divisors;
}

}  // namespace slicesim
