#include "sim/run/train_figures.h"

#include "sim/run/findings/findings.h"
#include "sim/run/findings/train_findings.h"

namespace slicesim {

void ReportTraining(const Scenario& scenario, proto::Result& result) {
  if (!scenario.workload.train) return;
  const Machine& machine = scenario.machine;
  const Seconds step(result.total_seconds());
  proto::TrainResult& train = *result.mutable_train() = *scenario.workload.train;
  train.set_tokens_per_second(train.tokens_per_step() / step.value());
  train.set_tokens_per_second_per_host(train.tokens_per_second() / machine.hosts());
  train.set_mfu(Flops(train.model_flops_per_device()) / step / machine.hardware().bf16_flops);
  train.set_usd_per_million_tokens(1e6 * machine.UsdPerSecond() / train.tokens_per_second());

  AddFindings(FindHeavyAxesOnDcn(result), *result.mutable_findings());
  AddFindings(FindExposedGradientSum(result), *result.mutable_findings());
  AddFindings(FindPipelineBubble(result), *result.mutable_findings());
  AddFindings(FindExposedOffloading(result), *result.mutable_findings());
  AddFindings(FindSlowInput(result), *result.mutable_findings());
}

}  // namespace slicesim
