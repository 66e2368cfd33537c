// What a simulation found.
#pragma once

#include <cstdint>
#include <vector>

#include "base/units.h"
#include "collectives/subcollectives.h"
#include "collectives/tariff.h"
#include "sim/graph/op_graph.h"

namespace slicesim {

// What a device is doing about an op. Its time goes to the first of these that applies.
// The last two are its host's chores, which belong to no op.
enum class Activity { kCompute, kBubble, kSparse, kDcn, kIci, kPcie, kInput, kDispatch, kCompile };

struct Breakdown {
  Seconds compute;
  Seconds exposed_ici;
  Seconds exposed_dcn;
  Seconds idle;

  Seconds busy() const { return compute + exposed_ici + exposed_dcn; }
};

// With the wires to itself, and with the launch overhead in the first.
struct LegOutcome {
  Collective collective;
  Medium medium;
  const char* algorithm;
  Cost cost;
};

struct OpOutcome {
  Seconds mean;     // Of one execution, in the slowest group or on the slowest device.
  Seconds total;    // Of all executions there.
  Seconds exposed;  // Of all executions, on the device that finishes last. At most `total`.
  // For a collective.
  int slowest_group = -1;  // -1 if it has no groups.
  std::vector<LegOutcome> legs;
  Seconds lower_bound;
  bool crosses_dcn = false;
};

struct TimelineSpan {
  OpId op;  // 0 for a host's chore.
  Activity activity;
  Seconds start;
  Seconds end;
};

// What `devices` devices did, of which `first_device` is the first.
struct TimelineTrack {
  DeviceId first_device;
  int devices;
  std::vector<TimelineSpan> spans;
};

// A value for each wire of a slice, which holds for `slices` slices.
template <typename Value>
struct SliceWires {
  int first_slice;
  int slices;
  std::vector<Value> by_wire;
};

struct Outcome {
  Seconds total;
  Breakdown breakdown;  // Of the device that finishes last.
  Seconds mean_busy;    // Over all devices.
  std::vector<OpOutcome> ops;
  std::vector<SliceWires<Seconds>> busy;

  int chip_actors = 0;
  int host_actors = 0;
  int64_t flows = 0;

  std::vector<TimelineTrack> timeline;  // On request.
  bool timeline_truncated = false;
};

}  // namespace slicesim
