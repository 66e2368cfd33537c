#include "sim/search/plan/bounds.h"

#include <algorithm>
#include <functional>

#include "sim/workload/train/step_graph.h"

namespace slicesim {
namespace {

bool CarriesWeights(const Op& op, const GroupSet& groups) {
  return op.cargo == Cargo::kWeightsOverIci || op.cargo == Cargo::kWeightsOverDcn ||
         std::ranges::count(groups.over, kRoleNames[kFsdp]) > 0;
}

// Every further accumulation step adds no less than the second, so two small graphs bound a large
// one.
Seconds OverAccumulation(TrainConfig config, absl::FunctionRef<Seconds(const TrainConfig&)> bound) {
  const int steps = config.accumulation_steps;
  if (steps <= 4) return bound(config);
  config.accumulation_steps = 1;
  const Seconds first = bound(config);
  config.accumulation_steps = 2;
  return first + (steps - 1) * (bound(config) - first);
}

// All collectives of one cargo. They run one after another.
struct Stream {
  Seconds busy;
  double overlap = 1;
};

// Traffic is free while the chain waits anyway. The rest slows its kernels, and least if all
// streams run at the same time.
Seconds WithDrag(Chain chain, std::vector<Stream> streams) {
  std::ranges::sort(streams, std::greater(), &Stream::busy);
  Seconds time = chain.length;
  double kept = 1;
  for (const Stream& stream : streams) {
    time += std::max(Seconds(0), stream.busy - chain.waiting) * kept * (1 - stream.overlap);
    kept *= stream.overlap;
  }
  return time;
}

}  // namespace

StepBounds::StepBounds(const Machine& machine)
    : machine_(machine), network_(machine, {}), scratch_(Wires(machine).total()) {}

Seconds StepBounds::Of(const TrainConfig& config, const Mesh& mesh, Without without) {
  return OverAccumulation(
      config, [&](const TrainConfig& shortened) { return OfWholeGraph(shortened, mesh, without); });
}

Seconds StepBounds::OfWholeGraph(const TrainConfig& config, const Mesh& mesh, Without without) {
  StepOutline outline = OutlineOf(config);
  if (without == Without::kBubble) std::erase_if(outline.turns, std::mem_fn(&Turn::idle));
  auto [graph, loop] = StepLoopOf(config, outline, mesh);
  Price(CostModel(machine_.hardware(), config.software), graph);
  std::vector<int> executions(graph.ops().size());
  for (const Task& task : loop.tasks()) ++executions[task.op];
  std::vector<Seconds> time_by_op;
  std::map<Cargo, Stream> by_cargo;
  Chain kernels;
  for (const Op& op : graph.ops()) {
    const auto count = static_cast<double>(executions[time_by_op.size()]);
    if (op.work == Work::kCollective) {
      const GroupSet& groups = graph.group_sets()[op.groups];
      const bool free = without == Without::kWeightTraffic && CarriesWeights(op, groups);
      time_by_op.push_back(free ? Seconds(0) : TimeAlone(op, groups.ranks, mesh));
      by_cargo[op.cargo] = {by_cargo[op.cargo].busy + count * time_by_op.back(), op.overlap};
    } else {
      time_by_op.push_back(op.duration);
      kernels.length += count * op.duration;
    }
  }
  std::vector<Stream> streams;
  streams.reserve(by_cargo.size());
  for (const auto& [cargo, stream] : by_cargo) streams.push_back(stream);
  return std::max(WithDrag(kernels, streams), WithDrag(loop.LongestChain(time_by_op), streams));
}

Seconds StepBounds::TimeAlone(const Op& op, const Groups& ranks, const Mesh& mesh) {
  // A permute's first pair says nothing of the pair that closes its ring.
  const std::span<const int> telling =
      op.collective == Collective::kPermute ? ranks.members() : ranks[0];
  std::vector<DeviceId> devices;
  devices.reserve(telling.size());
  for (const int rank : telling) devices.push_back(mesh.devices()[rank]);
  if (op.collective != Collective::kPermute) std::ranges::sort(devices);
  PricedCollective& priced = collectives_[{op.collective, std::move(devices)}];
  if (priced.plan == nullptr) {
    priced.plan = std::make_unique<Plan>(op.collective, nullptr, ranks.Mapped(mesh.devices()),
                                         machine_, scratch_);
  }
  const auto [known, is_new] = priced.times.try_emplace(op.size);
  if (is_new) known->second = priced.plan->TimeAlone(network_, op.size);
  return known->second;
}

}  // namespace slicesim
