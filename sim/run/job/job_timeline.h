// A few steps of a job, played by the host actors, to show the gaps between them.
#pragma once

#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/engine/engine.h"

namespace slicesim {

// Puts them in place of the one step in the result's `recording`, if the hosts have work between
// steps. If more cannot be played as the job's figures have them, as when a fault starts or ends,
// the one step stays and an assumption says why.
void RecordHostedSteps(const proto::Job& spec, const Scenario& scenario, Detail detail,
                       proto::Result& result);

}  // namespace slicesim
