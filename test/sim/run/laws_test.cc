// Laws that any right simulator keeps, over random op lists and training steps. Each sets runs
// against each other, or against arithmetic. A failure logs its scenarios as YAML.
#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "test/support/catch.h"
#include "test/support/machines.h"
#include "test/support/random_cases.h"
#include "test/support/random_scenarios.h"
#include "test/support/runs.h"
#include "topology/calibration.h"

namespace slicesim {
namespace {

// Sums of the same times in another order differ by less than this factor.
constexpr double kRounding = 1 + 1e-9;

double SecondsOf(const proto::Scenario& scenario) { return RunOrFail(scenario).total_seconds(); }

bool AgreeWithin(double share, double a, double b) {
  RC_LOG() << a << " s against " << b << " s\n";
  return std::abs(a - b) <= share * std::max(a, b);
}

// With up to two faults.
proto::Scenario PickDamagedScenario() {
  proto::Scenario scenario = PickScenario();
  const Seconds healthy(RunOrDiscard(scenario).total_seconds());
  for (int faults = PickInt(0, 2); faults > 0; --faults) AddRandomFault(scenario, healthy);
  return scenario;
}

// Each constant at the end of its range, where special cases lurk, or well inside it; and then
// moved inwards by `nudge`, which for a time is in microseconds.
proto::Calibration ConstantsAt(const std::vector<bool>& at_end, double nudge) {
  proto::Calibration constants;
  const std::vector<Constant>& all = Constants();
  for (size_t i = 0; i < all.size(); ++i) {
    const double value =
        all[i].is_share() ? (at_end[i] ? 1 : 0.61) - nudge : ((at_end[i] ? 0 : 3.7) + nudge) * 1e-6;
    all[i].Set(value, constants);
  }
  return constants;
}

TEST_CASE("A tiny change in the constants gives a tiny change in time", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    scenario.mutable_hardware()->set_model(proto::Hardware::MODEL_CALIBRATED);
    proto::GenerationCalibration& calibration = *scenario.mutable_hardware()->add_calibration();
    calibration.set_generation(BuildMachine(scenario.slice(), {})->generation().name());
    std::vector<bool> at_end;
    while (at_end.size() < Constants().size()) at_end.push_back(PickInt(0, 1) == 1);

    *calibration.mutable_constants() = ConstantsAt(at_end, /*nudge=*/0);
    const double before = RunOrDiscard(scenario).total_seconds();
    *calibration.mutable_constants() = ConstantsAt(at_end, /*nudge=*/1e-6);
    RC_ASSERT(AgreeWithin(1e-3, before, SecondsOf(scenario)));
  }));
}

TEST_CASE("A tiny change in a size or a part's speed gives a tiny change in time", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    const double before = RunOrDiscard(scenario).total_seconds();
    for (proto::Op& op : *scenario.mutable_workload()->mutable_ops()) {
      if (op.has_size()) op.set_size(op.size() * (1 + 1e-6));
    }
    proto::Fault& fault = AddRandomFault(scenario, Seconds(before));
    if (fault.has_factor()) {
      fault.set_factor(1 - 1e-6);
    } else {
      scenario.clear_faults();
    }
    RC_ASSERT(AgreeWithin(1e-3, before, SecondsOf(scenario)));
  }));
}

TEST_CASE("Repeats that end in a barrier take the same time each, however many", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickOpList(/*may_overlap=*/false);
    proto::Op& barrier = *scenario.mutable_workload()->add_ops();
    barrier.set_op(proto::Op::KIND_ALL_REDUCE);
    barrier.set_size(8);
    const double once = RunOrDiscard(scenario).total_seconds();
    const int repeat = PickInt(0, 19) == 19 ? 700 : PickInt(2, 5);
    scenario.mutable_workload()->set_repeat(repeat);
    RC_ASSERT(AgreeWithin(1e-6, once * repeat, SecondsOf(scenario)));
  }));
}

TEST_CASE("A fault that never starts changes nothing", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    const double healthy = RunOrDiscard(scenario).total_seconds();
    proto::Fault& fault = AddRandomFault(scenario, Seconds(healthy));
    fault.set_at(2 * healthy + 1);
    fault.set_until(2 * healthy + 2);
    const proto::Result result = RunOrFail(scenario);
    RC_ASSERT(AgreeWithin(1e-9, healthy, result.total_seconds()));
    RC_ASSERT(FindingOf(result, "straggler").empty());
  }));
}

TEST_CASE("A fault never speeds a run, unless a finding says why", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    const double healthy = RunOrDiscard(scenario).total_seconds();
    AddRandomFault(scenario, Seconds(healthy));
    const proto::Result result = RunOrDiscard(scenario);
    RC_LOG() << result.total_seconds() << " s against " << healthy << " s\n";
    const bool is_faster = result.total_seconds() < healthy * (1 - 1e-3);
    RC_ASSERT(FindingOf(result, "faster_with_faults").empty() != is_faster);
    // Only other routes or another order can gain: a slow chip or host in a chain of ops cannot.
    const auto& ops = scenario.workload().ops();
    if (!ops.empty() && std::ranges::none_of(ops, &proto::Op::has_after) &&
        scenario.faults(0).from().empty())
      RC_ASSERT(!is_faster);
  }));
}

int MeshAxisSize(const proto::Result& result, const std::string& name) {
  const auto& axes = result.mesh().axes();
  const auto axis = std::ranges::find(axes, name, &proto::PlacedMesh::Axis::name);
  return axis == axes.end() ? 1 : axis->size();
}

// The bytes that one device must hold at once, in bf16, of what a layer gathers for a microbatch:
// the residual stream of its tensor group, or its share of its context group's keys and values.
double GatheredActivations(const proto::Train& train, const proto::Result& result) {
  const proto::Dimensions& model = train.dimensions();
  const double tokens = train.per_device_batch() * train.sequence_length() *
                        MeshAxisSize(result, "stage") / std::max(train.microbatches(), 1);
  const double stream = 2 * tokens * MeshAxisSize(result, "tensor") * model.hidden();
  const bool gathers_all_keys =
      train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ALL_GATHER &&
      model.kv_lora_rank() == 0 && model.attention_pattern().empty();
  const int kv_heads = model.has_kv_heads() ? model.kv_heads() : model.heads();
  const double keys = 2 * tokens * MeshAxisSize(result, "context") * kv_heads * model.head_dim();
  return std::max(stream, gathers_all_keys ? 2 * keys : 0);
}

TEST_CASE("Memory holds every buffer", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickTrainingStep();
    proto::Train& train = *scenario.mutable_workload()->mutable_train();
    const proto::Result result = RunOrDiscard(scenario);
    const double peak = result.memory().peak_bytes();
    double parts = 0;
    for (const proto::Memory::Part& part : result.memory().parts()) parts += part.bytes();
    RC_ASSERT(std::abs(parts - peak) <= 1e-9 * peak);
    RC_ASSERT(peak >= GatheredActivations(train, result));

    train.set_per_device_batch(2 * train.per_device_batch());
    RC_ASSERT(RunOrFail(scenario).memory().peak_bytes() * kRounding >= peak);
  }));
}

// test/sim/engine/properties_test.cc has the law for large buffers.
TEST_CASE("The core and SimGrid's flows see the same farthest pair", "[laws]") {
  CHECK(rc::check([] {
    const RandomSlice slice = PickSlice(1);
    RC_PRE(slice.devices <= 32);  // SimGrid's time grows with the square of the flows.
    const std::string op = PickOne<std::string>({"all_to_all", "permute"});
    const proto::Scenario scenario = ScenarioFrom(absl::StrCat(
        "{slice: ", slice.yaml, ", hardware: ", kRoundHardware, ", mesh: ", slice.mesh,
        ", workload: {ops: {op: ", op, ", size: 8, ", PickParticipants(slice.devices), "}}}"));
    RC_ASSERT(AgreeWithin(0.02, SecondsOf(scenario),
                          RunOrFail(scenario, Detail::kLinks).total_seconds()));
  }));
}

TEST_CASE("No named placement beats the optimized one", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    proto::Mesh& mesh = *scenario.mutable_mesh();
    // An op list's mesh has the machine's own axes. Joining two makes the placements differ more.
    if (!scenario.workload().has_train()) {
      const std::vector<int> sizes(mesh.ici().begin(), mesh.ici().end());
      const int slower = PickInt(1, 3);
      mesh.set_ici(slower, sizes[slower] * sizes[slower + 1]);
      mesh.set_ici(slower + 1, 1);
    }
    mesh.set_allow_split_physical_axes(true);
    mesh.set_placement(PickOne<proto::Mesh::Placement>(
        {proto::Mesh::PLACEMENT_JAX, proto::Mesh::PLACEMENT_RASTER}));
    const proto::Result named = RunOrDiscard(scenario);
    RC_PRE(named.system().devices() <= 24);  // Each layout tried is a run.
    mesh.set_placement(proto::Mesh::PLACEMENT_OPTIMIZED);
    RC_ASSERT(SecondsOf(scenario) <= named.total_seconds() * kRounding);
  }));
}

TEST_CASE("No named algorithm but breadth_first beats auto on a lone collective", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickOpList(/*may_overlap=*/false);
    auto& ops = *scenario.mutable_workload()->mutable_ops();
    ops.DeleteSubrange(1, ops.size() - 1);
    // breadth_first shows what the wires could do. No TPU runs it, so auto never chooses it.
    RC_PRE(!ops[0].algorithm().empty() && ops[0].algorithm() != "breadth_first");
    const double named = RunOrDiscard(scenario).total_seconds();
    ops[0].clear_algorithm();
    RC_ASSERT(SecondsOf(scenario) <= named * kRounding);
  }));
}

TEST_CASE("No checkpoint interval beats the best one", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickScenario();
    proto::Job& job = *scenario.mutable_job();
    job.set_steps(PickOne<int>({7, 1000, 10'000, 123'457}));
    job.set_checkpoint_every(PickInt(1, static_cast<int>(job.steps())));
    if (PickInt(0, 1) == 1) job.set_checkpoint_pause(PickOne<double>({0, 0.01, 5}));
    if (PickInt(0, 1) == 1) job.set_mean_time_between_failures(PickOne<double>({3e3, 1e5}));
    const proto::JobResult given = RunOrDiscard(scenario).job();
    RC_ASSERT(given.goodput() <= given.best_goodput());
    job.clear_checkpoint_every();
    RC_ASSERT(given.best_goodput() <= RunOrFail(scenario).job().goodput() * kRounding);
  }));
}

TEST_CASE("Parts are no larger than their whole", "[laws]") {
  CHECK(rc::check([] {
    const proto::Result result = RunOrDiscard(PickDamagedScenario());
    const proto::Breakdown& parts = result.breakdown();
    RC_ASSERT(AgreeWithin(1e-9, result.total_seconds(),
                          parts.compute_seconds() + parts.exposed_ici_seconds() +
                              parts.exposed_dcn_seconds() + parts.idle_seconds()));
    double exposed = 0;
    for (const proto::OpResult& op : result.ops()) exposed += op.exposed_seconds();
    RC_ASSERT(exposed <= result.total_seconds() * kRounding);
    for (const proto::AxisTraffic& traffic : result.communication()) {
      RC_LOG() << "over " << absl::StrJoin(traffic.over(), ", ") << "\n";
      RC_ASSERT(traffic.exposed_seconds() <= traffic.seconds() * kRounding);
    }
  }));
}

TEST_CASE("A finding has a cost", "[laws]") {
  CHECK(rc::check([] {
    proto::Scenario scenario = PickDamagedScenario();
    const proto::Result result = RunOrDiscard(scenario);
    for (const proto::Finding& finding : result.findings()) {
      RC_LOG() << finding.message() << "\n";
      for (const char* nothing : {"(0.0%", "+0.0%", "-0.0%", "costs 0 s", " 0 s of"})
        RC_ASSERT(!absl::StrContains(finding.message(), nothing));
    }
    scenario.clear_faults();
    const bool faults_cost = result.total_seconds() > SecondsOf(scenario) * 1.001;
    RC_ASSERT(FindingOf(result, "straggler").empty() != faults_cost);
  }));
}

}  // namespace
}  // namespace slicesim
