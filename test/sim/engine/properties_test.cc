// What must hold on every machine, for every collective.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "test/support/catch.h"
#include "test/support/random_cases.h"
#include "test/support/runs.h"

namespace slicesim {
namespace {

std::string ScenarioOf(const RandomSlice& slice, const std::string& ops,
                       const std::string& more = "") {
  std::string yaml = absl::StrCat("{slice: ", slice.yaml, ", mesh: ", slice.mesh,
                                  ", workload: {ops: [", ops, "]}", more, "}");
  RC_LOG() << yaml << "\n";
  return yaml;
}

std::string PickSizedOp(int devices, int least_exponent) {
  const std::string collective = PickCollective();
  const std::string participants = PickParticipants(devices);
  return absl::StrCat(collective, ", ", participants, ", size: 3e", PickInt(least_exponent, 9));
}

std::string PickLoneCollective(int least_exponent) {
  const RandomSlice slice = PickSlice(3);
  return ScenarioOf(slice, "{" + PickSizedOp(slice.devices, least_exponent) + "}");
}

std::string PickFault() {
  const std::string when = absl::StrFormat(", at: %dus, until: 3ms}", PickOne<int>({0, 70, 900}));
  return PickOne<std::string>(
             {"{kind: slow_chip, chip: [0], factor: 0.5", "{kind: slow_host, host: 0, factor: 0.25",
              "{kind: host_down, host: 0", "{kind: slow_link, from: [0], to: [1], factor: 0.3",
              "{kind: link_down, from: [0], to: [1]"}) +
         when;
}

proto::Result Checked(const absl::StatusOr<proto::Result>& result) {
  if (!result.ok()) RC_FAIL(std::string(result.status().message()));
  return *result;
}

double RelativeGap(double a, double b) { return a == b ? 0 : std::abs(a - b) / std::max(a, b); }

TEST_CASE("No time is under its lower bound") {
  CHECK(rc::check([] {
    const Detail detail = PickOne<Detail>({Detail::kFolded, Detail::kLinks});
    const proto::OpResult op = Checked(TryRun(PickLoneCollective(0), {}, detail)).ops(0);
    RC_ASSERT(op.seconds() >= op.lower_bound_seconds() * (1 - 1e-6));
  }));
}

TEST_CASE("More bandwidth never slows a lone collective") {
  CHECK(rc::check([] {
    const std::string yaml = PickLoneCollective(3);
    const auto faster = PickOne<std::string>(
        {"hardware.ici.bandwidth=130GB/s", "hardware.dcn.bandwidth_per_host=40GB/s"});
    RC_ASSERT(Checked(TryRun(yaml, {faster})).total_seconds() <=
              Checked(TryRun(yaml)).total_seconds() * (1 + 1e-9));
  }));
}

TEST_CASE("No algorithm that auto may choose beats it on a lone collective") {
  CHECK(rc::check([] {
    const RandomSlice slice = PickSlice(2);
    const auto op = PickOne<std::string>({"all_gather", "all_reduce", "broadcast"});
    const std::string participants = PickParticipants(slice.devices);
    const std::string yaml = ScenarioOf(
        slice, absl::StrFormat("{op: %s, %s, size: 3e%d}", op, participants, PickInt(3, 9)));
    const double chosen = Checked(TryRun(yaml)).total_seconds();
    for (const std::string name :
         {"ring", "bidirectional_ring", "snake_ring", "torus", "halving_doubling"}) {
      RC_ASSERT(chosen <=
                Checked(TryRun(yaml, {"workload.ops[0].algorithm=" + name})).total_seconds() *
                    (1 + 1e-8));
    }
  }));
}

TEST_CASE("Folding changes no result") {
  CHECK(rc::check([] {
    const RandomSlice slice = PickSlice(3);
    std::string ops;
    for (int count = PickInt(1, 5); count > 0; --count) {
      const std::string op =
          PickInt(0, 3) == 0 ? "op: compute, time: 500us" : PickSizedOp(slice.devices, 5);
      absl::StrAppend(&ops, "{", op, PickOne<std::string>({"", ", after: []"}), "}, ");
    }
    const std::string yaml =
        ScenarioOf(slice, ops, PickInt(0, 1) == 0 ? "" : ", faults: " + PickFault());
    const absl::StatusOr<proto::Result> attempt = TryRun(yaml);
    RC_PRE(attempt.ok() || attempt.status().message().find("no chip [1]") == std::string::npos);
    const proto::Result folded = Checked(attempt);
    const proto::Result chips = Checked(TryRun(yaml, {}, Detail::kChips));
    RC_ASSERT(RelativeGap(folded.total_seconds(), chips.total_seconds()) < 1e-8);
    RC_ASSERT(RelativeGap(folded.breakdown().compute_seconds(),
                          chips.breakdown().compute_seconds()) < 1e-8);
    for (int op = 0; op < folded.ops_size(); ++op)
      RC_ASSERT(RelativeGap(folded.ops(op).seconds(), chips.ops(op).seconds()) < 1e-8);
  }));
}

double GapToFlows(const std::string& yaml) {
  return RelativeGap(Checked(TryRun(yaml)).total_seconds(),
                     Checked(TryRun(yaml, {}, Detail::kLinks)).total_seconds());
}

TEST_CASE("SimGrid's flows agree with the core on neighbour traffic over equal axes") {
  CHECK(rc::check([] {
    const int side = PickInt(2, 4);
    const RandomSlice cube{
        absl::StrFormat("{generation: v5p, topology: %dx%dx%d, wrap: [true, true, true]}", side,
                        side, side),
        absl::StrFormat("{axes: [z, y, x], ici: [%d, %d, %d], placement: raster}", side, side,
                        side)};
    const auto op = PickOne<std::string>({"all_gather", "reduce_scatter", "all_reduce"});
    const auto how = PickOne<std::string>({"ring, over: x", "bidirectional_ring, over: y",
                                           "torus, over: [x, z]", "torus", "breadth_first"});
    RC_ASSERT(GapToFlows(ScenarioOf(cube, absl::StrFormat("{op: %s, algorithm: %s, size: 3e%d}", op,
                                                          how, PickInt(3, 9)))) < 1e-5);
  }));
}

// Unlike groups on the same links are left out: the core shares a link among groups, and SimGrid
// among flows. docs/timing-model.md says how far apart that takes them.
TEST_CASE("SimGrid's flows agree with the core on large buffers") {
  CHECK(rc::check([] {
    const RandomSlice slice = PickSlice(3);
    const std::string participants =
        PickInt(0, 1) == 0
            ? PickAxes()
            : absl::StrCat("groups: [[", absl::StrJoin(PickGroups(slice.devices)[0], ", "), "]]");
    RC_ASSERT(GapToFlows(ScenarioOf(slice, absl::StrCat("{", PickCollective(), ", ", participants,
                                                        ", size: 3GB}"))) < 0.02);
  }));
}

}  // namespace
}  // namespace slicesim
