#include "sim/run/serve/serve_findings.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/run/findings/notable.h"

namespace slicesim {
namespace {

Finding SlowedByFaults(const Server& server, double lost) {
  return {
      "straggler",
      absl::StrCat("The faults make this run's steps ", FormatPercent(lost), " longer.",
                   server.config.replicas > 1
                       ? " Every replica is timed as the slowest, which overstates their effect."
                       : "")};
}

Finding TensorAxisOnDcn(const proto::Result& result) {
  const double exposed = result.breakdown().exposed_dcn_seconds();
  return {
      kHeavyAxisOnDcn,
      absl::StrCat("The tensor axis spans slices, so every layer sends activations over DCN. "
                   "That takes ",
                   Format(Seconds(exposed)), " (", FormatPercent(exposed / result.total_seconds()),
                   " of the run). Give the slices to data in mesh.dcn, and keep tensor within "
                   "a slice.")};
}

Finding Overload(const Load& load, double capacity) {
  const bool limited = load.concurrency < load.requests.size();
  return {
      kOverloaded,
      absl::StrCat(FormatNumber(load.rate), " requests arrive a second, but the server sustains ",
                   FormatNumber(capacity), ", so the queue grows for as long as they do. ",
                   limited ? "Those behind requests.concurrency wait where no latency counts "
                             "it. Raise that, add replicas, or lower the rate."
                           : "The latencies then depend on the number of requests. Add "
                             "replicas, or lower the rate.")};
}

Finding SmallCache(const Server& server, const ServiceLog& log) {
  const ServeConfig& config = server.config;
  std::vector<std::string> remedies;
  if (config.kv_precision == Precision::kBf16 && ShrinksIn8Bits(config))
    remedies.emplace_back("set kv_precision: fp8");
  if (config.weight_precision == Precision::kBf16)
    remedies.emplace_back("set weight_precision: int8");
  if (config.memory_utilization < 0.95) remedies.emplace_back("raise memory_utilization");
  remedies.emplace_back("use more devices for each replica");
  return {
      "kv_cache_too_small",
      absl::StrCat("A replica's KV cache holds ", Count(server.memory.capacity_tokens(), "token"),
                   ", and requests waited for room in it, with ",
                   Count(static_cast<double>(log.preemptions), "preemption"), ". For more room, ",
                   absl::StrJoin(remedies, ", or "), ".")};
}

}  // namespace

std::vector<Finding> FindServingLimits(const Server& server, const ServedRun& run,
                                       const proto::Result& result) {
  const proto::ServeResult& serve = result.serve();
  std::vector<Finding> findings;
  if (IsNotable(Seconds(run.lost_to_faults), Seconds(1)))
    findings.push_back(SlowedByFaults(server, run.lost_to_faults));
  if (run.crosses_dcn) findings.push_back(TensorAxisOnDcn(result));
  if (server.load.rate > serve.capacity_requests_per_second())
    findings.push_back(Overload(server.load, serve.capacity_requests_per_second()));
  const ServiceLog& log = run.service.log;
  if (log.preemptions > 0 ||
      IsNotable(log.cache_full / server.config.replicas, run.service.last.end))
    findings.push_back(SmallCache(server, log));
  return findings;
}

}  // namespace slicesim
