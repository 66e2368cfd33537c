// What a training step's time means: throughput, MFU and cost.
#pragma once

#include "proto/result.pb.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// Fills `train` and adds its findings, once the result has its times, ops and communication. Does
// nothing for another kind of workload.
void ReportTraining(const Scenario& scenario, proto::Result& result);

}  // namespace slicesim
