#include "sim/run/op_results.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

const char* BottleneckOf(const Cost& cost) {
  if (cost.total() == Seconds(0)) return "none";
  return cost.latency > cost.transfer ? "latency" : NameOf(cost.bottleneck);
}

std::string AlgorithmOf(const std::vector<LegOutcome>& legs) {
  const auto over_dcn = std::ranges::find(legs, Medium::kDcn, &LegOutcome::medium);
  const auto over_ici =
      std::ranges::find(legs.rbegin(), legs.rend(), Medium::kIci, &LegOutcome::medium);
  if (over_dcn == legs.end() || over_ici == legs.rend()) return legs[0].algorithm;
  return absl::StrCat(over_ici->algorithm, "+", over_dcn->algorithm);
}

void ReportLegs(const std::vector<LegOutcome>& legs, proto::OpResult& row) {
  for (const LegOutcome& leg : legs) {
    proto::OpResult::Leg& added = *row.add_legs();
    added.set_network(NameOf(leg.medium));
    added.set_op(NameOf(leg.collective));
    added.set_algorithm(leg.algorithm);
    added.set_seconds(leg.cost.total().value());
    added.set_bottleneck(BottleneckOf(leg.cost));
  }
  row.set_algorithm(legs.empty() ? "none" : AlgorithmOf(legs));
  row.set_bottleneck(
      legs.empty() ? "none"
                   : std::ranges::max(row.legs(), {}, &proto::OpResult::Leg::seconds).bottleneck());
}

void ReportCollective(const Op& op, const GroupSet& groups, const OpOutcome& outcome,
                      proto::OpResult& row) {
  row.set_size_bytes(op.size.value());
  row.mutable_over()->Add(groups.over.begin(), groups.over.end());
  row.set_lower_bound_seconds(outcome.lower_bound.value());
  row.set_crosses_dcn(outcome.crosses_dcn);
  ReportLegs(outcome.legs, row);
  if (op.collective == Collective::kShift) {
    row.set_group_size(2);  // A sender and its receiver, as for any permute.
  } else if (outcome.slowest_group >= 0) {
    row.set_group_size(static_cast<int>(groups.ranks[outcome.slowest_group].size()));
  }
  if (outcome.mean == Seconds(0)) return;
  row.set_algorithm_bytes_per_second((op.size / outcome.mean).value());
  row.set_bus_bytes_per_second(row.algorithm_bytes_per_second() *
                               BusFactor(op.collective, row.group_size()));
}

void SumByAxes(proto::Result& result) {
  std::map<std::pair<std::vector<std::string>, bool>, proto::AxisTraffic*> sums;
  for (const proto::OpResult& op : result.ops()) {
    if (op.over().empty() || op.legs().empty()) continue;
    proto::AxisTraffic*& sum = sums[{{op.over().begin(), op.over().end()}, op.crosses_dcn()}];
    if (sum == nullptr) sum = result.add_communication();
    *sum->mutable_over() = op.over();
    sum->set_crosses_dcn(op.crosses_dcn());
    sum->set_size_bytes(sum->size_bytes() + op.size_bytes() * op.count());
    sum->set_seconds(sum->seconds() + op.seconds() * op.count());
    sum->set_exposed_seconds(sum->exposed_seconds() + op.exposed_seconds());
  }
}

}  // namespace

void ReportOps(const OpGraph& graph, const Outcome& outcome, proto::Result& result) {
  const std::vector<int64_t> executions = graph.Executions();
  Flops flops;
  for (OpId id = 0; id < executions.size(); ++id) {
    const Op& op = graph.ops()[id];
    proto::OpResult& row = *result.add_ops();
    row.set_name(op.name);
    row.set_named(op.named);
    row.set_source(op.source);
    row.set_op(KindName(op));
    row.set_count(executions[id]);
    row.set_seconds(outcome.ops[id].mean.value());
    row.set_exposed_seconds(outcome.ops[id].exposed.value());
    row.set_padding_seconds(op.padding.value());
    if (op.work == Work::kCollective)
      ReportCollective(op, graph.group_sets()[op.groups], outcome.ops[id], row);
    flops += FlopsOf(op) * executions[id];
  }
  result.set_flops_per_device(flops.value());
  SumByAxes(result);
}

}  // namespace slicesim
