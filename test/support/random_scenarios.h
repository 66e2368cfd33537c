// Whole random scenarios for property tests. Call these inside rc::check.
#pragma once

#include "base/units.h"
#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/engine/engine.h"

namespace slicesim {

// Up to five collectives and computations on a small machine. With `may_overlap`, some start at
// once and run beside the others.
proto::Scenario PickOpList(bool may_overlap);

// A few layers of any kind on up to 32 devices, with any axes and any settings. Now and then it is
// a step that the program refuses.
proto::Scenario PickTrainingStep();

// Either of those.
proto::Scenario PickScenario();

// Adds a fault of any kind that the machine can have. It starts, and may end, within `duration`.
proto::Fault& AddRandomFault(proto::Scenario& scenario, Seconds duration);

// The result of the scenario that a case starts from. If the scenario is refused, or its faults
// keep it from finishing, the case is discarded.
proto::Result RunOrDiscard(const proto::Scenario& scenario);

// The result of a scenario that has to run: any error fails the case. Both log the scenario as YAML
// that `slicesim run` takes.
proto::Result RunOrFail(const proto::Scenario& scenario, Detail detail = Detail::kFolded);

}  // namespace slicesim
