#include "sim/workload/train/remedies.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "proto/hardware.pb.h"
#include "sim/workload/train/step_buffers.h"

namespace slicesim {
namespace {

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
    const bool alias = !remedies.empty() && remedies.back().config.remat == policy.remat;
    if (policy.remat.offloaded != 0 || alias) continue;
    TrainConfig changed = config;
    changed.remat = policy.remat;
    remedies.push_back({absl::StrCat("set remat to ", policy.name), changed});
  }
  return remedies;
}

std::vector<Remedy> AccumulateMore(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const double sequences = config.sequences / config.microbatches;
  const int largest_factor = kMaxLayerRuns / config.accumulation_steps;
  for (int factor = 2; factor <= sequences && factor <= largest_factor; ++factor) {
    if (!Divides(factor, sequences)) continue;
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

// Offloading takes `remat: custom`, so this stands in place of a named policy, and never beside
// one.
std::vector<Remedy> OffloadInputs(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const auto add = [&](const char* advice, const Remat& remat) {
    remedies.push_back({advice, config});
    remedies.back().config.remat = WithInputsOffloaded(remat);
  };
  if (!config.remat.keeps_everything && config.remat != Remat())
    add("offload decoder_layer_input under remat: custom, saving the same tensors as now",
        config.remat);
  add("set remat to custom, with only decoder_layer_input under offload and nothing under keep",
      {});
  return remedies;
}

std::vector<Remedy> ShrinkExpertBuffers(const TrainConfig& config) {
  const std::optional<TrainConfig> changed = WithSmallerExpertBuffers(config);
  if (!changed) return {};
  return {{kSmallerExpertBuffers, *changed}};
}

// FSDP gathers every expert of a layer, which no number of chips makes smaller.
std::vector<Remedy> SpreadExperts(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const int fsdp = static_cast<int>(config.degrees[kFsdp]);
  const int local_experts = static_cast<int>(config.model.experts() / config.degrees[kExpert]);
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

double DevicesOf(const TrainConfig& config) {
  return std::reduce(config.degrees.begin(), config.degrees.end(), 1.0, std::multiplies());
}

std::vector<Remedy> AddDevices(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  const double devices = DevicesOf(config);
  for (int factor = 2; factor * devices <= kMaxChipsPerSlice; factor *= 2) {
    TrainConfig changed = config;
    changed.degrees[kFsdp] *= factor;
    remedies.push_back(
        {absl::StrCat("use ", factor, " times the chips, on fsdp, at the same per-device batch"),
         changed});
  }
  return remedies;
}

std::vector<Remedy> TileLogits(const TrainConfig& config) {
  std::vector<Remedy> remedies;
  if (config.model.mtp_layers > 0) return remedies;  // MaxText cannot tile their logits.
  for (const int tiles : {4, 16}) {
    if (tiles <= config.vocab_tiles || !Divides(tiles, config.OuterTokens())) continue;
    TrainConfig changed = config;
    changed.vocab_tiles = tiles;
    remedies.push_back({absl::StrCat("set vocab_tiles to ", tiles), changed});
  }
  return remedies;
}

// In the order of what they cost.
constexpr Lever kLevers[] = {ShardOverData, TileLogits,    RecomputeMore,       AccumulateMore,
                             OffloadInputs, SpreadExperts, ShrinkExpertBuffers, AddDevices};

constexpr unsigned BitOfLever(Lever lever) {
  return 1U << (std::ranges::find(kLevers, lever) - std::begin(kLevers));
}

// Empty unless the changed step has outgrown the slices that are sold.
std::string SlicesNeeded(const TrainConfig& changed, const Machine& machine) {
  const double chips = DevicesOf(changed) / machine.devices_per_chip();
  const double largest = machine.generation().largest_slice_chips();
  if (chips <= machine.chips() || chips <= largest * machine.slices()) return "";
  return absl::StrCat(". No ", machine.generation().name(), " slice has more than ",
                      Count(largest, "chip"), ", so fsdp would span at least ",
                      Count(std::ceil(chips / largest), "slice"), " over DCN");
}

Bytes Needs(const TrainConfig& config) {
  return PeakOf(BuffersOf(config, OutlineOf(config))).total();
}

struct Attempt {
  Remedy remedy;
  Bytes needs;
};

// Adds the lever's mildest change that is enough, or else the one that helps most. Nothing if it
// does not help.
std::optional<Attempt> Pull(Lever lever, const Attempt& before, Bytes usable) {
  std::optional<Attempt> best;
  for (Remedy& remedy : lever(before.remedy.config)) {
    const Bytes needs = Needs(remedy.config);
    if (needs < (best ? best->needs : before.needs)) best = {std::move(remedy), needs};
    if (ClearlyFits(needs, usable)) break;
  }
  if (best && !before.remedy.advice.empty())
    best->remedy.advice.insert(0, before.remedy.advice + ", and ");
  return best;
}

}  // namespace

std::optional<TrainConfig> WithSmallerExpertBuffers(const TrainConfig& config) {
  constexpr double kFactor = 2;
  const Routing& routing = config.routing;
  if (routing.capacity_factor || routing.buffer_factor.value_or(config.degrees[kExpert]) <= kFactor)
    return std::nullopt;
  TrainConfig changed = config;
  changed.routing.buffer_factor = kFactor;
  return changed;
}

std::string SmallestChangeToFit(const TrainConfig& config, const Machine& machine) {
  constexpr unsigned kBothSetRemat = BitOfLever(RecomputeMore) | BitOfLever(OffloadInputs);
  const Bytes usable = machine.hardware().usable_hbm;
  // By a bit for each lever. Counting in binary tries every combination of cheap levers before the
  // next dearer one.
  std::vector<std::optional<Attempt>> attempts = {Attempt{{"", config}, Needs(config)}};
  for (unsigned levers = 1; levers < 1U << std::size(kLevers); ++levers) {
    const int dearest = std::bit_width(levers) - 1;
    const std::optional<Attempt>& before = attempts[levers - (1U << dearest)];
    std::optional<Attempt> attempt = before && (levers & kBothSetRemat) != kBothSetRemat
                                         ? Pull(kLevers[dearest], *before, usable)
                                         : std::nullopt;
    if (attempt && ClearlyFits(attempt->needs, usable)) {
      return absl::StrCat(attempt->remedy.advice, "; it then needs ",
                          FormatGibibytes(attempt->needs),
                          SlicesNeeded(attempt->remedy.config, machine));
    }
    attempts.push_back(std::move(attempt));
  }
  return "split each layer's work with the tensor, expert or context axis, or shorten the "
         "sequences";
}

}  // namespace slicesim
