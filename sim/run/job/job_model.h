// The expected duration of a long run, in closed form. docs/jobs.md derives it.
#pragma once

#include <array>
#include <cstdint>

#include "base/units.h"

namespace slicesim {

struct JobPlan {
  Seconds step;  // Above 0.
  int64_t steps = 1;
  int64_t checkpoint_every = 1;
  Seconds pause;             // Training stops for this long,
  Seconds background_write;  // and the checkpoint is stored this long afterwards.
  Seconds between_failures;  // The mean of an exponential distribution.
  Seconds restart;
  Seconds startup;  // The chips wait for their hosts this long before the first step,
  Seconds stall;    // and this long for each step, on average.

  Seconds pace() const { return step + stall; }
};

// A stretch is the part of a job from one stored checkpoint to the next; these are `count` alike.
// Failures have no memory, so the durations of stretches are independent.
struct Stretches {
  int64_t count = 0;
  // What one takes if nothing fails. It has a head start: training went on while the checkpoint
  // before it was written.
  Seconds first_try;
  Seconds retry;  // The same after a restart, without that head start.
};

// The first stretch, those in the middle, and the last, which may have fewer steps.
std::array<Stretches, 3> StretchesOf(const JobPlan& plan);

// Means. The five parts add up to the total, which is infinite if a double cannot hold it.
struct JobExpectation {
  Seconds total;
  Seconds useful;
  Seconds stalls;  // With the startup.
  Seconds checkpoints;
  Seconds lost_work;
  Seconds restarts;

  Seconds without_failures() const { return useful + stalls + checkpoints; }
  double goodput() const { return useful / total; }
};

JobExpectation ExpectationOf(const JobPlan& plan);

// The plan with the `checkpoint_every` that makes its expected total least. The plan's own wins
// ties.
JobPlan WithBestInterval(const JobPlan& plan);

}  // namespace slicesim
