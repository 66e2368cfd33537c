#include "sim/workload/serve/service.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <queue>

#include "base/errors.h"
#include "sim/workload/serve/replica.h"

namespace slicesim {
namespace {

int BusyReplicas(const Server& server, const Load& load) {
  return std::min(
      {server.config.replicas, load.concurrency, static_cast<int>(load.requests.size())});
}

// A replica's part of the requests that may be open. The first replicas get what is left over.
int SlotsOf(const Load& load, int replica, int replicas) {
  if (load.concurrency == Load().concurrency) return load.concurrency;
  return load.concurrency / replicas + (replica < load.concurrency % replicas ? 1 : 0);
}

// Of the line that fits the times best, by their place.
Seconds SlopeOf(std::span<const Seconds> times) {
  const double middle = (static_cast<double>(times.size()) - 1) / 2;
  Seconds moment;
  double spread = 0;
  for (int i = 0; i < times.size(); ++i) {
    moment += times[i] * (i - middle);
    spread += (i - middle) * (i - middle);
  }
  return moment / spread;
}

// One replica is sent many batches' worth at once. Requests then start as fast as others end, but
// for the first batch, which finds it empty. Its replies are cut to rising lengths, as if they had
// started at different times: like requests would otherwise move in waves, and fill steps too well.
absl::StatusOr<double> ReplicaCapacity(const Server& server, std::span<const Seconds> op_times,
                                       const Load& load, int slots) {
  constexpr int kWaves = 10;
  constexpr int kFewestRequests = 1000;
  const int wave = std::min(server.config.max_requests, slots);
  Load sample = SampleOf(load, std::max(kFewestRequests, kWaves * wave));
  sample.concurrency = slots;
  for (int i = 0; i < wave; ++i) {
    int& tokens = sample.requests[i].output_tokens;
    tokens = static_cast<int>(std::ceil(tokens * (i + 1.0) / wave));
  }
  ServiceLog log;
  RETURN_IF_ERROR(RunReplica(server, op_times, sample, /*timeline_steps=*/0, log).status());
  return 1 / SlopeOf(std::span(log.first_tokens).subspan(wave)).value();
}

// In requests a second, by replica.
absl::StatusOr<std::vector<double>> ReplicaCapacities(const Server& server,
                                                      std::span<const Seconds> op_times,
                                                      const Load& load, int replicas) {
  std::vector<double> capacities(replicas);
  for (int replica = 0; replica < replicas; ++replica) {
    const int slots = SlotsOf(load, replica, replicas);
    if (replica > 0 && slots == SlotsOf(load, replica - 1, replicas)) {
      capacities[replica] = capacities[replica - 1];
    } else {
      ASSIGN_OR_RETURN(capacities[replica], ReplicaCapacity(server, op_times, load, slots));
    }
  }
  return capacities;
}

// Gives each request to the replica that would be through with it first. Like replicas so take
// turns, and one with a further slot gets as many more requests as that lets it serve.
absl::StatusOr<std::vector<Load>> DealtLoads(const Server& server,
                                             std::span<const Seconds> op_times, const Load& load) {
  const int replicas = BusyReplicas(server, load);
  std::vector<double> paces(replicas, 1.0);
  if (load.concurrency < load.requests.size() && load.concurrency % replicas != 0) {
    ASSIGN_OR_RETURN(paces, ReplicaCapacities(server, op_times, load, replicas));
  }
  using Turn = std::pair<double, int>;  // When a replica would be through, and which it is.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
  std::vector<Load> dealt(replicas);
  for (int replica = 0; replica < replicas; ++replica) {
    dealt[replica].concurrency = SlotsOf(load, replica, replicas);
    turns.emplace(1 / paces[replica], replica);
  }
  for (const Request& request : load.requests) {
    const auto [through, replica] = turns.top();
    turns.pop();
    turns.emplace(through + 1 / paces[replica], replica);
    dealt[replica].requests.push_back(request);
  }
  return dealt;
}

}  // namespace

Seconds TimeInSteps(std::span<const OpUse> uses, std::span<const Seconds> op_times) {
  Seconds time;
  for (OpId op = 0; op < uses.size(); ++op) time += op_times[op] * uses[op].times;
  return time;
}

absl::StatusOr<Service> ServeLoad(const Server& server, std::span<const Seconds> op_times,
                                  const Load& load, int timeline_steps) {
  Service service;
  ASSIGN_OR_RETURN(const std::vector<Load> loads, DealtLoads(server, op_times, load));
  for (const Load& dealt : loads) {
    ASSIGN_OR_RETURN(ReplicaWork work,
                     RunReplica(server, op_times, dealt, timeline_steps, service.log));
    service.mean_in_steps += TimeInSteps(work.all_steps, op_times) / server.config.replicas;
    if (work.end >= service.last.end) service.last = std::move(work);
  }
  return service;
}

absl::StatusOr<double> CapacityOf(const Server& server, std::span<const Seconds> op_times) {
  const int replicas = std::min(server.config.replicas, server.load.concurrency);
  ASSIGN_OR_RETURN(const std::vector<double> capacities,
                   ReplicaCapacities(server, op_times, server.load, replicas));
  return std::accumulate(capacities.begin(), capacities.end(), 0.0);
}

}  // namespace slicesim
