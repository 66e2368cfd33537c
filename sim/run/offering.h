// Whether Cloud TPU sells a machine, and how to ask for it.
#pragma once

#include <string>
#include <vector>

#include "sim/workload/workload.h"
#include "topology/machine.h"

namespace slicesim {

// `shape_not_offered`, if the shape, the twist or the wrap is not sold.
std::vector<Finding> FindUnsoldShape(const Machine& machine);

// For `gcloud compute tpus queued-resources create`. Empty where gcloud does not offer the machine.
std::string GcloudFlags(const Machine& machine);

}  // namespace slicesim
