#include "sim/run/trust/groups.h"

#include <algorithm>

#include "sim/model/resolve_model.h"
#include "sim/run/serve/stated_latencies.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {
namespace {

constexpr ValidationGroup kGroups[] = {
    {"ici", "collectives over ICI", 0.025},
    {"dcn", "collectives over DCN", 0.03},
    {"compute", "kernels", 0.04},
    {"dense", "tuned dense bf16 steps", 0.03, /*whole=*/true},
    {"moe_or_8_bit", "tuned MoE or 8-bit steps", 0.03, /*whole=*/true},
    {"untuned", "untuned steps", 0.1, /*whole=*/true, /*composed=*/false, /*open_ended=*/true},
    {"throughput", "serving benchmarks", 0.06, /*whole=*/true, /*composed=*/true},
    {"inter_token", "times between tokens", 0.06, /*whole=*/true, /*composed=*/true},
    {"first_token", "times to the first token", 0.15, /*whole=*/true, /*composed=*/true},
};

const char* GroupOfStep(const proto::Train& train) {
  if (!IsTunedStep(train)) return "untuned";
  const bool dense = train.precision() == proto::Train::PRECISION_BF16 &&
                     !ResolveModel(train, /*layer_multiple=*/1).value().has_experts();
  return dense ? "dense" : "moe_or_8_bit";
}

const char* GroupOfOps(const proto::Result& result) {
  if (std::ranges::any_of(result.ops(), &proto::OpResult::crosses_dcn)) return "dcn";
  return std::ranges::any_of(result.ops(), &proto::OpResult::legs_size) ? "ici" : "compute";
}

// A throughput counts as the time in which it gives the run's tokens.
void AddServedTimings(const proto::Measured& measured, const proto::Result& result,
                      std::vector<Timing>& timings) {
  if (measured.has_output_tokens_per_second()) {
    const double tokens = result.serve().output_tokens_per_second() * result.total_seconds();
    timings.push_back({FindGroup("throughput"), tokens / measured.output_tokens_per_second(),
                       result.total_seconds()});
  }
  const std::vector<NamedLatency> real = StatedLatenciesOf(measured);
  const std::vector<NamedLatency> predicted = LatenciesOf(result.serve());
  for (int i = 0; i < real.size(); ++i) {
    if (real[i].seconds == 0 || predicted[i].seconds == 0) continue;
    timings.push_back({FindGroup(real[i].of_first_token ? "first_token" : "inter_token"),
                       real[i].seconds, predicted[i].seconds});
  }
}

}  // namespace

std::span<const ValidationGroup> ValidationGroups() { return kGroups; }

const ValidationGroup* FindGroup(absl::string_view name) {
  const auto* found = std::ranges::find(kGroups, name, &ValidationGroup::name);
  return found == std::end(kGroups) ? nullptr : found;
}

const ValidationGroup& GroupOf(const proto::Scenario& spec, const proto::Result& result) {
  if (spec.workload().has_serve()) return *FindGroup("throughput");
  if (spec.workload().has_train()) return *FindGroup(GroupOfStep(spec.workload().train()));
  const std::vector<TimeShare> shares = TimeSharesOf(spec, result);
  if (!spec.workload().ops().empty() || shares.empty()) return *FindGroup(GroupOfOps(result));
  return *std::ranges::max(shares, {}, &TimeShare::share).group;
}

std::vector<Timing> TimingsOf(const proto::Scenario& spec, const proto::Result& result) {
  std::vector<Timing> timings;
  if (spec.measured().has_time())
    timings.push_back({&GroupOf(spec, result), spec.measured().time(), result.total_seconds()});
  if (result.has_serve()) AddServedTimings(spec.measured(), result, timings);
  return timings;
}

std::vector<TimeShare> TimeSharesOf(const proto::Scenario& spec, const proto::Result& result) {
  const proto::Breakdown& time = result.breakdown();
  const bool computes = spec.workload().has_hlo() || !spec.workload().profile().op().empty() ||
                        (!spec.workload().ops().empty() && result.flops_per_device() > 0);
  // A device idles while others do these same things.
  const double busy =
      time.compute_seconds() + time.exposed_ici_seconds() + time.exposed_dcn_seconds();
  std::vector<TimeShare> shares;
  for (const auto& [group, seconds] : {std::pair{"compute", computes ? time.compute_seconds() : 0},
                                       {"ici", time.exposed_ici_seconds()},
                                       {"dcn", time.exposed_dcn_seconds()}}) {
    if (seconds > 0) shares.push_back({FindGroup(group), seconds / busy});
  }
  return shares;
}

}  // namespace slicesim
