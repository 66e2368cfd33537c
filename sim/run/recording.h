#pragma once

#include "proto/result.pb.h"
#include "sim/engine/outcome.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

// What traces and HTML pages draw, from a run that recorded its timeline.
proto::Recording RecordingOf(const Scenario& scenario, const Outcome& outcome);

// Replaces the recording's tracks with the outcome's.
void RecordTimeline(const Scenario& scenario, const Outcome& outcome, proto::Recording& recording);

}  // namespace slicesim
