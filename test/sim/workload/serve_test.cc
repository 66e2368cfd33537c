// The scheduler and the queue, above step times that the tests state.
#include <algorithm>
#include <cmath>

#include "proto/scenario.pb.h"
#include "sim/workload/serve/service.h"
#include "test/support/catch.h"
#include "topology/mesh_builder.h"

namespace slicesim {
namespace {

// A server whose every step takes one second, so that times count steps.
class CountingServer {
 public:
  explicit CountingServer(proto::Serve::Engine engine = proto::Serve::ENGINE_VLLM) {
    proto::Slice slice;
    slice.set_accelerator_type("v6e-1");
    const Machine machine = *BuildMachine(slice, {});
    proto::Serve spec;
    spec.set_model("qwen3-0.6b");
    spec.set_engine(engine);
    spec.mutable_requests()->set_count(1);
    spec.mutable_requests()->add_input_tokens(1);
    spec.mutable_requests()->add_output_tokens(1);
    server_.emplace(*LowerServe(spec, ".", machine, *BuildMesh({}, machine))->server);
    op_times_.resize(server_->steps.ops());
    SetTime(StepPart::kHost, Seconds(1));
  }

  Server* operator->() { return &*server_; }

  void SetTime(StepPart part, Seconds time) {
    for (OpId op = 0; op < op_times_.size(); ++op) {
      if (server_->steps.PartOf(op) == part) op_times_[op] = time;
    }
  }

  Service Run(const Load& load) const { return *ServeLoad(*server_, op_times_, load); }
  double Capacity() const { return *CapacityOf(*server_, op_times_); }

 private:
  std::optional<Server> server_;
  std::vector<Seconds> op_times_;
};

Load LikeRequests(int count, int input_tokens, int output_tokens) {
  return {.requests = std::vector(count, Request{Seconds(0), input_tokens, output_tokens})};
}

// Erlang's formula for the chance that a wait in M/D/1 is at most `wait`, in service times.
double ErlangWaitChance(double utilisation, double wait) {
  double sum = 0;
  for (int k = 0; k <= wait; ++k) {
    const double x = utilisation * (k - wait);
    sum += std::pow(x, k) / std::tgamma(k + 1) * std::exp(-x);
  }
  return (1 - utilisation) * sum;
}

// Lindley's recursion for those very arrivals, in service times.
double LindleyMeanWait(const Load& load, Seconds service) {
  Seconds free;
  Seconds waits;
  for (const Request& request : load.requests) {
    const Seconds start = std::max(free, request.arrival);
    waits += start - request.arrival;
    free = start + service;
  }
  return waits / service / static_cast<double>(load.requests.size());
}

TEST_CASE("One request at a time is an M/D/1 queue") {
  // Waits are the more correlated the busier the server, so their mean takes more of them.
  const auto [utilisation, steps, requests] =
      GENERATE(table<double, int, int>({{0.3, 4, 60'000}, {0.6, 4, 60'000}, {0.8, 1, 400'000}}));
  CountingServer server;
  server->config.max_requests = 1;
  Load load = LikeRequests(requests, 10, steps);
  ArriveAtRate(utilisation / steps, /*seed=*/1, load);

  const TimeStatistics ttft = server.Run(load).log.ttft.Summarise();
  const auto wait = [&](Seconds first_token) { return (first_token.value() - 1) / steps; };

  CHECK(wait(ttft.mean) == Approx(LindleyMeanWait(load, Seconds(steps))));
  // Pollaczek and Khinchine: the mean wait is u / (2 (1 - u)) service times.
  CHECK(wait(ttft.mean) == Approx(utilisation / (2 * (1 - utilisation))).epsilon(0.05));
  CHECK(ErlangWaitChance(utilisation, wait(ttft.p99)) == Approx(0.99).margin(0.004));
}

TEST_CASE("A prompt is cut into chunks, and its last gives the first token") {
  CountingServer server;
  server->config.max_tokens = 256;

  Service service = server.Run(LikeRequests(1, 1000, 200));

  CHECK(service.log.ttft.Summarise().mean == Seconds(4));
  CHECK(service.last.end == Seconds(4 + 199));
  CHECK(service.log.tpot.Summarise().p99 == Seconds(1));
}

TEST_CASE("vLLM decodes beside a prompt, and sglang-jax stops for it") {
  // The second request is sent during step 3, and so misses step 4, which is planned by then.
  // Its prompt then takes four steps.
  const auto [engine, longest_gap] = GENERATE(table<proto::Serve::Engine, double>(
      {{proto::Serve::ENGINE_VLLM, 1}, {proto::Serve::ENGINE_SGLANG, 5}}));
  CountingServer server(engine);
  server->config.max_tokens = 256;

  Service service = server.Run({.requests = {{Seconds(0), 10, 11}, {Seconds(2.5), 1000, 1}}});

  CHECK(service.log.first_tokens == std::vector{Seconds(1), Seconds(8)});
  CHECK(service.log.itl.Summarise().mean.value() == Approx((9 + longest_gap) / 10));
}

TEST_CASE("Waiting behind the concurrency is not latency, but waiting in the server is") {
  CountingServer server;
  Load load = LikeRequests(3, 10, 5);
  load.concurrency = 1;
  CHECK(server.Run(load).log.ttft.Summarise().mean == Seconds(1));

  server->config.max_requests = 1;
  CHECK(server.Run(LikeRequests(3, 10, 5)).log.ttft.Summarise().mean ==
        Seconds((1 + 6 + 11) / 3.0));
}

TEST_CASE("When pages run out, the newest request is computed again") {
  // Two prompts of one page each grow to two pages, and in step 18 both need a third. The second
  // gives way with 17 tokens of its reply, waits for the first to end at 30, and has 13 to go.
  CountingServer server;
  server->memory.page_tokens = 16;
  server->memory.pages = 4;

  const Service service = server.Run(LikeRequests(2, 16, 30));

  CHECK(service.log.preemptions == 1);
  CHECK(service.log.most_pages == 4);
  CHECK(service.last.end == Seconds(30 + 13));
}

TEST_CASE("Steps that are timed together cost what they would one by one") {
  // Token t attends to t - 1/2 keys, so tokens 101 to 1,099 attend to (1099^2 - 100^2) / 2.
  CountingServer server;
  server.SetTime(StepPart::kHost, Seconds(0));
  server.SetTime(StepPart::kDecodeAttention, Seconds(kPairsPerAttentionOp));

  CHECK(server.Run(LikeRequests(1, 100, 1000)).last.end.value() ==
        Approx((1099.0 * 1099 - 100 * 100) / 2));
}

TEST_CASE("Capacity is the batch over a request's steps, on each replica") {
  CountingServer server;
  server->config.max_requests = 32;
  server->config.replicas = 3;
  server->load = LikeRequests(5, 10, 20);

  CHECK(server.Capacity() == Approx(3 * 32 / 20.0).epsilon(0.01));
}

TEST_CASE("Percentiles interpolate as NumPy's do") {
  // numpy.percentile([1, 1, 1, 2, 4, 9], [50, 99]) is [1.5, 8.75].
  TimeSamples samples;
  for (const double time : {9, 2, 4}) samples.Add(Seconds(time));
  samples.Add(Seconds(1), 3);

  const TimeStatistics statistics = samples.Summarise();

  CHECK(statistics.mean == Seconds(3));
  CHECK(statistics.median == Seconds(1.5));
  CHECK(statistics.p99.value() == Approx(8.75));
}

}  // namespace
}  // namespace slicesim
