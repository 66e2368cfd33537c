// Compute C beside a collective T with overlap o takes T + max(0, C - oT), at every level of
// detail.
#include "sim/engine/engine.h"
#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {
namespace {

// On a ring of 16 with links of 100 GB/s and no latency.
class OverlapCase {
 public:
  OverlapCase()
      : scenario_(Ok(BuildScenario(ScenarioFrom(R"(
slice: {generation: v5e, topology: 16x1, wrap: [true, false]}
hardware: {model: ideal, ici: {bandwidth: 100GB/s, latency: 0}}
mesh: {axes: [x], placement: raster}
workload: {ops: {op: compute, time: 1ms}})"),
                                   ""))) {
    graph() = OpGraph();
  }

  NodeId Compute(double microseconds) {
    return graph().AddNode(graph().AddOp({.duration = Seconds(microseconds * 1e-6)}), {});
  }

  NodeId Input(double microseconds) {
    return graph().AddNode(
        graph().AddOp({.work = Work::kInput, .duration = Seconds(microseconds * 1e-6)}), {});
  }

  // Every device sends to its neighbour, for 100 us.
  void Permute(int shift, double overlap, std::initializer_list<NodeId> after = {}) {
    graph().AddNode(graph().AddOp({.work = Work::kCollective,
                                   .collective = Collective::kPermute,
                                   .size = Bytes(1e7),
                                   .groups = graph().ShiftOver(scenario_.mesh, {0}, shift),
                                   .overlap = overlap}),
                    after);
  }

  Outcome Run(Detail detail, const std::vector<Fault>& faults = {}) const {
    return Ok(Simulate(scenario_, faults, {.detail = detail}));
  }

 private:
  OpGraph& graph() { return scenario_.workload.graph; }

  Scenario scenario_;
};

Approx Micro(double microseconds) { return Approx(microseconds * 1e-6).margin(1e-11); }

TEST_CASE("Overlap: what compute loses beside a collective is that collective's exposed time") {
  const Detail detail = GENERATE(Detail::kFolded, Detail::kChips, Detail::kLinks);
  const double overlap = GENERATE(0.0, 0.25, 0.999, 1.0);
  const double compute = GENERATE(10.0, 300.0);
  OverlapCase run;
  run.Compute(compute);
  run.Permute(1, overlap);
  const Outcome outcome = run.Run(detail);
  const double total = 100 + std::max(0.0, compute - overlap * 100);
  CHECK(outcome.total.value() == Micro(total));
  CHECK(outcome.breakdown.compute.value() == Micro(compute));
  CHECK(outcome.breakdown.exposed_ici.value() == Micro(total - compute));
  CHECK(outcome.ops[0].mean.value() == Micro(compute));
  CHECK(outcome.ops[1].exposed.value() == Micro(total - compute));
}

TEST_CASE("Overlap: the shares of several collectives multiply") {
  OverlapCase run;
  run.Compute(300);
  run.Permute(1, 0.5);
  run.Permute(-1, 0.75);
  const Outcome outcome = run.Run(GENERATE(Detail::kFolded, Detail::kChips, Detail::kLinks));
  // 100 us at 3/8 of the speed lose 62.5 us, which the two share as 0.5 to 0.25.
  CHECK(outcome.total.value() == Micro(362.5));
  CHECK(outcome.ops[1].exposed.value() == Micro(62.5 * 2 / 3));
  CHECK(outcome.ops[2].exposed.value() == Micro(62.5 / 3));
}

TEST_CASE("Overlap: a collective that waits for a peer slows nothing") {
  OverlapCase run;
  const NodeId loaded = run.Input(100);
  run.Compute(2000);
  run.Permute(1, 0, {loaded});
  // Host 0 loads for 1,000 us. The chips beside its own stand still for 100 us as they send and
  // for 100 us as they receive, but not in between.
  const Fault late{.host = 0, .factor = 0.1};
  const Outcome outcome =
      run.Run(GENERATE(Detail::kFolded, Detail::kChips, Detail::kLinks), {late});
  CHECK(outcome.total.value() == Micro(2200));
  CHECK(outcome.ops[1].mean.value() == Micro(2000));
}

}  // namespace
}  // namespace slicesim
