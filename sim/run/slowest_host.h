// The host that sets the pace of the work which all hosts do for a step.
#pragma once

#include <span>
#include <string>

#include "sim/scenario/faults.h"

namespace slicesim {

struct HostSpeed {
  std::string name;  // "host 3"; empty if all are healthy.
  double speed = 1;  // As a share of a healthy host's.
};

// A fault counts for the share of the step that it lasts.
HostSpeed SlowestHost(std::span<const Fault> faults, Seconds step);

}  // namespace slicesim
