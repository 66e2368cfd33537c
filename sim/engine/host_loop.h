// The program that every host runs around the steps of a job.
#pragma once

#include <cstdint>

#include "base/units.h"

namespace slicesim {

// Steps are numbered from 0. The default is one step that costs the hosts nothing.
struct HostLoop {
  int64_t first_step = 0;
  int64_t steps = 1;
  Seconds dispatch;
  Seconds compile;              // Of a recompilation. The loop starts with a compiled step.
  int64_t sync_every = 0;       // 0 for never.
  int64_t recompile_every = 0;  // Likewise.

  bool RecompilesBefore(int64_t step) const { return IsDue(recompile_every, step); }
  // Whether the host lets the step before end first, instead of working beside it.
  bool WaitsBefore(int64_t step) const { return IsDue(sync_every, step) || RecompilesBefore(step); }

 private:
  static bool IsDue(int64_t every, int64_t step) {
    return every > 0 && step > 0 && step % every == 0;
  }
};

}  // namespace slicesim
