#include "sim/engine/op_times.h"

#include <algorithm>

#include "collectives/instant.h"

namespace slicesim {

OpTimes::OpTimes(const Program& program, const Folding& folding)
    : program_(program), folding_(folding) {
  for (const Op& op : program.graph().ops()) {
    tallies_.emplace_back(op.work == Work::kCollective ? folding.groups[op.groups].members.size()
                                                       : folding.devices.classes());
  }
}

void OpTimes::Add(OpId op, int in_class, Seconds elapsed, int network) {
  Tally& tally = tallies_[op][in_class];
  tally.elapsed += elapsed;
  if (elapsed > tally.longest)
    std::tie(tally.longest, tally.its_network) = std::pair(elapsed, network);
}

std::vector<OpOutcome> OpTimes::Summarise() const {
  const std::vector<int64_t> executions = program_.graph().Executions();
  std::vector<OpOutcome> outcomes(tallies_.size());
  for (OpId op = 0; op < outcomes.size(); ++op) {
    const std::vector<Tally>& tallies = tallies_[op];
    if (tallies.empty() || executions[op] == 0) continue;
    const Seconds most = std::ranges::max(tallies, {}, &Tally::elapsed).elapsed;
    const auto slowest = std::ranges::find_if(
        tallies, [&](const Tally& tally) { return EndOfInstant(tally.elapsed) >= most; });
    outcomes[op].mean = most / executions[op];
    outcomes[op].total = most;
    if (program_.graph().ops()[op].work == Work::kCollective) {
      Explain(op, static_cast<int>(slowest - tallies.begin()), slowest->its_network, outcomes[op]);
    }
  }
  return outcomes;
}

void OpTimes::Explain(OpId op, int group_class, int network, OpOutcome& outcome) const {
  const Op& collective = program_.graph().ops()[op];
  const Plan& plan = program_.PlanOf(op);
  outcome.slowest_group = folding_.FirstGroup(collective.groups, group_class);
  outcome.lower_bound = plan.LowerBoundFor(collective.size);
  outcome.crosses_dcn = program_.CrossesDcn(op);
  const int place = plan.SeatOf(outcome.slowest_group).place;
  for (Leg* leg : program_.LegsOf(op, outcome.slowest_group, network)) {
    Cost cost = leg->CostOn(program_.epochs().networks[network], place, collective.size);
    // If it started without a route, it ran once there was one again.
    for (const Network& other : program_.epochs().networks) {
      if (cost.latency == Seconds::Infinite()) cost = leg->CostOn(other, place, collective.size);
    }
    cost.latency += LaunchOverhead(*leg, outcome.legs.empty(), program_.machine().hardware());
    outcome.legs.push_back(
        {leg->subcollective().collective, leg->subcollective().medium, leg->algorithm(), cost});
  }
}

}  // namespace slicesim
