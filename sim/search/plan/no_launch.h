// Why a plan has no MaxText command.
#pragma once

#include <string>

#include "proto/scenario.pb.h"

namespace slicesim {

// A sentence that names the settings, or else the model, for which MaxText has no flags. `spec` is
// a training step that runs, and has none.
std::string WhyNoLaunch(const proto::Scenario& spec);

}  // namespace slicesim
