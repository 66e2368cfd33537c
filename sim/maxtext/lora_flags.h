#pragma once

#include "sim/maxtext/key_table.h"
#include "sim/maxtext/step.h"

namespace slicesim {

// False if no choice of modules gives the step's adapters: if they are on routed experts, or on
// only a part of a matrix that MaxText fuses.
bool AddLoraFlags(const MaxTextStep& step, KeyValues& flags);

}  // namespace slicesim
