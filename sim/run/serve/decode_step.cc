#include "sim/run/serve/decode_step.h"

#include <algorithm>

#include "sim/workload/serve/step_prices.h"

namespace slicesim {
namespace {

const char* StepBoundName(StepBound bound, bool crosses_dcn) {
  switch (bound) {
    case StepBound::kWeights:
      return "weights";
    case StepBound::kCache:
      return "cache";
    case StepBound::kArithmetic:
      return "arithmetic";
    case StepBound::kIci:
      return crosses_dcn ? "dcn" : "ici";
    case StepBound::kOverhead:
      break;
  }
  return "overhead";
}

// Shares out an op's `time` as the cost model does on a healthy device.
void ChargeToBounds(const BoundTimes& priced, Seconds time, BoundTimes& sum) {
  if (priced.total() == Seconds(0)) return;
  for (int bound = 0; bound < kStepBounds; ++bound)
    sum.seconds[bound] += priced.seconds[bound] * (time / priced.total());
}

}  // namespace

void ReportDecodeStep(const Server& server, const Hardware& hardware, const ServedRun& run,
                      proto::ServeResult& serve) {
  const OpId each_request = server.steps.request_op();
  const ReplicaWork& work = run.service.last;
  const std::vector<OpUse>& uses =
      work.decode_steps[each_request].steps > 0 ? work.decode_steps : work.mixed_steps;
  const double steps = uses[each_request].steps;
  if (steps == 0) return;

  const StepPricer pricer(server.config, hardware);
  BoundTimes mean;
  for (OpId op = 0; op < uses.size(); ++op) {
    const Seconds time = run.op_times[op] * uses[op].times / steps;
    const StepPart part = server.steps.PartOf(op);
    if (part == StepPart::kSum) mean[StepBound::kIci] += time;
    ChargeToBounds(pricer.TimesOf(part, run.steps.ops()[op]), time, mean);
  }
  proto::ServeResult::DecodeStep& step = *serve.mutable_decode_step();
  step.set_seconds(mean.total().value());
  step.set_requests(uses[each_request].times / steps);
  step.set_bound(StepBoundName(
      static_cast<StepBound>(std::ranges::max_element(mean.seconds) - mean.seconds.begin()),
      run.crosses_dcn));
  step.set_weights_seconds(mean[StepBound::kWeights].value());
  step.set_cache_seconds(mean[StepBound::kCache].value());
  step.set_arithmetic_seconds(mean[StepBound::kArithmetic].value());
  step.set_ici_seconds(mean[StepBound::kIci].value());
  step.set_overhead_seconds(mean[StepBound::kOverhead].value());
}

}  // namespace slicesim
