#include "sim/run/serve/serve_figures.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/run/findings/findings.h"
#include "sim/run/memory_figures.h"
#include "sim/run/serve/decode_step.h"
#include "sim/run/serve/serve_command.h"
#include "sim/run/serve/serve_findings.h"

namespace slicesim {
namespace {

void ReportLatency(TimeSamples& samples, proto::Latency& latency) {
  const TimeStatistics statistics = samples.Summarise();
  latency.set_mean_seconds(statistics.mean.value());
  latency.set_median_seconds(statistics.median.value());
  latency.set_p99_seconds(statistics.p99.value());
}

// `Figures` is a ServeResult or a LoadPoint.
template <typename Figures>
void ReportService(const Load& load, Seconds duration, ServiceLog& log, Figures& figures) {
  figures.set_requests_per_second(static_cast<double>(load.requests.size()) / duration.value());
  figures.set_output_tokens_per_second(OutputTokensOf(load) / duration.value());
  ReportLatency(log.ttft, *figures.mutable_ttft());
  ReportLatency(log.tpot, *figures.mutable_tpot());
  ReportLatency(log.itl, *figures.mutable_itl());
}

absl::Status ReportLoadCurve(const Server& server, std::span<const Seconds> op_times,
                             proto::ServeResult& serve) {
  constexpr int kRequestsPerReplica = 2000;
  // Poisson arrivals that are dealt in turn come more evenly, but hardly more so past this many.
  constexpr int kMostReplicas = 8;
  Server few = {server.config, server.memory, server.steps, {}};
  few.config.replicas = std::min(server.config.replicas, kMostReplicas);
  const double part = 1.0 * few.config.replicas / server.config.replicas;
  Load load = SampleOf(server.load, kRequestsPerReplica * few.config.replicas);
  load.concurrency = Load().concurrency;
  for (const double share : {0.1, 0.25, 0.4, 0.55, 0.7, 0.8, 0.9, 0.95}) {
    ArriveAtRate(share * part * serve.capacity_requests_per_second(), /*seed=*/0, load);
    ASSIGN_OR_RETURN(Service service, ServeLoad(few, op_times, load));
    ReportService(load, load.requests.back().arrival * part, service.log, *serve.add_load_curve());
  }
  return absl::OkStatus();
}

// An engine takes all of its share for the cache. The peak counts the pages that requests used.
void ReportServedMemory(const ServerMemory& memory, const ServiceLog& log, proto::Result& result) {
  PeakMemory peak;
  peak.parts[static_cast<int>(MemoryPart::kWeights)] = memory.weights;
  peak.parts[static_cast<int>(MemoryPart::kKvCache)] =
      memory.states + memory.per_token * static_cast<double>(log.most_pages * memory.page_tokens);
  ReportPeak(peak, memory.budget, result);
}

absl::StatusOr<Seconds> ReportScaledService(const Server& server, std::vector<Seconds> op_times,
                                            double factor, proto::LoadPoint& point) {
  for (Seconds& time : op_times) time = time * factor;
  ASSIGN_OR_RETURN(Service service, ServeLoad(server, op_times, server.load));
  ReportService(server.load, service.last.end, service.log, point);
  return service.last.end;
}

}  // namespace

absl::Status ReportServing(const Scenario& scenario, const EngineOptions& options, ServedRun& run,
                           proto::Result& result) {
  const Server& server = *scenario.workload.server;
  const Machine& machine = scenario.machine;
  proto::ServeResult& serve = *result.mutable_serve();
  serve.set_model(Describe(server.config.model));
  serve.set_engine(server.config.rules().name);
  serve.set_requests(static_cast<int>(server.load.requests.size()));
  ReportService(server.load, run.service.last.end, run.service.log, serve);
  serve.set_usd_per_million_tokens(1e6 * machine.UsdPerSecond() / serve.output_tokens_per_second());
  serve.set_kv_bytes_per_token_per_device(server.memory.per_token.value());
  serve.set_kv_capacity_tokens(server.memory.capacity_tokens());
  serve.set_preemptions(static_cast<double>(run.service.log.preemptions));
  serve.set_command(ServeCommand(server));
  ReportDecodeStep(server, machine.hardware(), run, serve);
  ReportServedMemory(server.memory, run.service.log, result);

  if (server.load.rate > 0 || options.explore_load) {
    ASSIGN_OR_RETURN(const double capacity, CapacityOf(server, run.op_times));
    serve.set_capacity_requests_per_second(capacity);
  }
  if (options.explore_load) RETURN_IF_ERROR(ReportLoadCurve(server, run.op_times, serve));
  AddFindings(FindServingLimits(server, run, result), *result.mutable_findings());
  return absl::OkStatus();
}

absl::Status ReportServingInterval(const Server& server, const ServedRun& run,
                                   proto::Result& result) {
  if (!result.has_interval() || server.load.rate == 0) return absl::OkStatus();
  proto::Interval& interval = *result.mutable_interval();
  proto::ServeResult& serve = *result.mutable_serve();
  const double total = result.total_seconds();
  const double factor = interval.high_seconds() / total;
  ASSIGN_OR_RETURN(const Seconds low, ReportScaledService(server, run.op_times, 1 / factor,
                                                          *serve.mutable_best_case()));
  ASSIGN_OR_RETURN(const Seconds high,
                   ReportScaledService(server, run.op_times, factor, *serve.mutable_worst_case()));
  interval.set_low_seconds(std::min(low.value(), total));
  interval.set_high_seconds(std::max(high.value(), total));
  absl::StrAppend(interval.mutable_basis(),
                  " None had a finite request rate, so queueing and the tails are not validated.");
  return absl::OkStatus();
}

}  // namespace slicesim
