#include "sim/workload/serve/service.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "sim/workload/serve/replica.h"

namespace slicesim {
namespace {

int BusyReplicas(const Server& server, const Load& load) {
  return std::min(
      {server.config.replicas, load.concurrency, static_cast<int>(load.requests.size())});
}

Load DealtLoad(const Load& load, int replica, int replicas) {
  Load dealt{.concurrency =
                 load.concurrency / replicas + (replica < load.concurrency % replicas ? 1 : 0)};
  for (size_t i = replica; i < load.requests.size(); i += replicas)
    dealt.requests.push_back(load.requests[i]);
  return dealt;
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

}  // namespace

Seconds TimeInSteps(std::span<const OpUse> uses, std::span<const Seconds> op_times) {
  Seconds time;
  for (OpId op = 0; op < uses.size(); ++op) time += op_times[op] * uses[op].times;
  return time;
}

absl::StatusOr<Service> ServeLoad(const Server& server, std::span<const Seconds> op_times,
                                  const Load& load, int timeline_steps) {
  Service service;
  const int replicas = BusyReplicas(server, load);
  for (int replica = 0; replica < replicas; ++replica) {
    ASSIGN_OR_RETURN(ReplicaWork work,
                     RunReplica(server, op_times, DealtLoad(load, replica, replicas),
                                timeline_steps, service.log));
    service.mean_in_steps += TimeInSteps(work.all_steps, op_times) / server.config.replicas;
    if (work.end >= service.last.end) service.last = std::move(work);
  }
  return service;
}

// One replica is sent many batches' worth at once. Requests then start as fast as others end, but
// for the first batch, which finds it empty. Its replies are cut to rising lengths, as if they had
// started at different times: like requests would otherwise move in waves, and fill steps too well.
absl::StatusOr<double> CapacityOf(const Server& server, std::span<const Seconds> op_times) {
  constexpr int kWaves = 10;
  constexpr int kFewestRequests = 1000;
  const int replicas = std::min(server.config.replicas, server.load.concurrency);
  const int concurrency = (server.load.concurrency - 1) / replicas + 1;
  const int wave = std::min(server.config.max_requests, concurrency);
  Load sample = SampleOf(server.load, std::max(kFewestRequests, kWaves * wave));
  sample.concurrency = concurrency;
  for (int i = 0; i < wave; ++i) {
    int& tokens = sample.requests[i].output_tokens;
    tokens = static_cast<int>(std::ceil(tokens * (i + 1.0) / wave));
  }
  ServiceLog log;
  RETURN_IF_ERROR(RunReplica(server, op_times, sample, /*timeline_steps=*/0, log).status());
  return replicas / SlopeOf(std::span(log.first_tokens).subspan(wave)).value();
}

}  // namespace slicesim
