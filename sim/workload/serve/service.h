// Requests served in time, above the known times of a step's ops.
#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/workload/serve/samples.h"
#include "sim/workload/serve/server.h"

namespace slicesim {

// How much some steps used an op.
struct OpUse {
  double steps = 0;
  double times = 0;  // Of its time in the graph.
};

// What one replica did.
struct ReplicaWork {
  // One step of the timeline, which stands for `repeats` like it.
  struct Step {
    Seconds start;
    Batch batch;
    int repeats;
  };

  Seconds end;
  std::vector<OpUse> all_steps;  // By op, as are the next two.
  std::vector<OpUse> decode_steps;
  std::vector<OpUse> mixed_steps;  // Those that also hold a prompt.
  std::vector<Step> timeline;      // Its first steps.
  bool timeline_truncated = false;
};

// What all replicas add to.
struct ServiceLog {
  TimeSamples ttft;
  TimeSamples tpot;
  TimeSamples itl;
  std::vector<Seconds> first_tokens;  // When each came.
  int64_t preemptions = 0;
  int64_t most_pages = 0;  // In use on a replica.
  int most_requests = 0;   // In one step.
  Seconds cache_full;      // Spent in steps that a waiting request missed for want of pages.
  int64_t planned_steps = 0;
};

struct Service {
  ServiceLog log;
  ReplicaWork last;       // Of the replica that ends last.
  Seconds mean_in_steps;  // Over all replicas, with those that get no request.
};

// Both are by op.
Seconds TimeInSteps(std::span<const OpUse> uses, std::span<const Seconds> op_times);

// Deals the load's concurrency to the replicas in turn, and its requests by what each can then
// serve. `op_times` is by op of the server's graph. Keeps at most `timeline_steps`.
absl::StatusOr<Service> ServeLoad(const Server& server, std::span<const Seconds> op_times,
                                  const Load& load, int timeline_steps = 0);

// The requests a second that the server sustains, of those in its load.
absl::StatusOr<double> CapacityOf(const Server& server, std::span<const Seconds> op_times);

}  // namespace slicesim
