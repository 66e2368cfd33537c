// The joules of a run, of its job and of a million tokens. docs/energy.md has the model.
#pragma once

#include "proto/result.pb.h"
#include "topology/machine.h"

namespace slicesim {

// Fills the `energy` of a result that has its other figures, if the chips' power is known. `busy`
// is the part of `total_seconds` in which the mean device is not idle.
void ReportEnergy(const Machine& machine, Seconds busy, proto::Result& result);

}  // namespace slicesim
