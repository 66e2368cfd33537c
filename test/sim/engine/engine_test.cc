// Expected times are arithmetic on links of 100 GB/s, and must hold at every level of detail.
#include "base/errors.h"
#include "test/support/catch.h"
#include "test/support/runs.h"

namespace slicesim {
namespace {

// A ring of 4 with no latency: a one-way all-gather of 4 MB takes 3 x 10 us.
constexpr char kRingOfFour[] = R"(
slice: {generation: v5e, topology: 4x1, wrap: [true, false]}
hardware: {model: ideal, ici: {bandwidth: 100GB/s, latency: 0}}
mesh: {axes: [x], placement: raster}
)";
constexpr char kGather[] = "op: all_gather, algorithm: ring, size: 4MB";
constexpr char kOneMillisecond[] = "op: compute, time: 1ms";

auto EveryDetail() {
  return Catch::Generators::values({Detail::kFolded, Detail::kChips, Detail::kLinks});
}

Approx About(double microseconds) { return Approx(microseconds).epsilon(1e-6); }

absl::StatusOr<proto::Result> TryOnRing(const std::vector<std::string>& ops, Detail detail,
                                        const std::string& faults = "") {
  std::string list;
  for (const std::string& op : ops) list += "{" + op + "}, ";
  return TryRun(kRingOfFour, {"workload.ops=[" + list + "]", "faults=[" + faults + "]"}, detail);
}

proto::Result OnRing(const std::vector<std::string>& ops, Detail detail,
                     const std::string& faults = "") {
  return Ok(TryOnRing(ops, detail, faults));
}

std::string AtOnce(const std::string& op) { return op + ", after: []"; }

TEST_CASE("Ops wait for the op above, unless they say otherwise") {
  const Detail detail = GENERATE(EveryDetail());
  const proto::Result serial = OnRing({kOneMillisecond, kGather}, detail);
  CHECK(Microseconds(serial) == About(1030));
  CHECK(serial.breakdown().exposed_ici_seconds() == About(30e-6));
  const proto::Result hidden = OnRing({kOneMillisecond, AtOnce(kGather)}, detail);
  CHECK(Microseconds(hidden) == About(1000));
  CHECK(hidden.breakdown().exposed_ici_seconds() == 0);
  CHECK(Microseconds(OnRing({kOneMillisecond, AtOnce(kOneMillisecond)}, detail)) == About(2000));
}

TEST_CASE("Repeats follow each other") {
  const proto::Result result =
      ResultOf(kRingOfFour, {std::string("workload={repeat: 5, ops: {") + kGather + "}}"},
               GENERATE(EveryDetail()));
  CHECK(Microseconds(result) == About(150));
  CHECK(result.ops(0).count() == 5);
  CHECK(result.ops(0).seconds() == About(30e-6));
}

TEST_CASE("Collectives share the links that both use, as SimGrid's flows do") {
  const Detail detail = GENERATE(EveryDetail());
  const proto::Result shared = OnRing({kGather, AtOnce(kGather)}, detail);
  CHECK(Microseconds(shared) == About(60));
  CHECK(shared.busiest_links(0).utilization() == About(1));
  CHECK(shared.busiest_links(0).alike() == 4);
  CHECK(Microseconds(OnRing({kGather, AtOnce("op: permute, shift: -1, size: 3MB")}, detail)) ==
        About(30));
  // 1 MB at half the rate ends at 20 us; the other then has 2 MB left.
  const proto::Result unequal =
      OnRing({"op: permute, size: 1MB", AtOnce("op: permute, size: 3MB")}, detail);
  CHECK(unequal.ops(0).seconds() == About(20e-6));
  CHECK(unequal.ops(1).seconds() == About(40e-6));
}

TEST_CASE("The chips of a host share its NIC") {
  const proto::Result result = ResultOf(R"(
slice: {generation: v5e, topology: 2x2, node_count: 2}
mesh: {axes: [data, x], ici: [1, 4], dcn: [2, 1]}
workload: {ops: {op: permute, size: 1MB, over: data}})",
                                        {}, GENERATE(EveryDetail()));
  CHECK(Microseconds(result) == About(4e6 / 25e9 * 1e6));
  CHECK(result.breakdown().exposed_dcn_seconds() == About(result.total_seconds()));
  CHECK(result.ops(0).bottleneck() == "nic");
  CHECK(result.ops(0).crosses_dcn());
}

TEST_CASE("The two devices of a chip can be a group by themselves") {
  // Half of 2 MB crosses the chip at 100 GB/s, and nothing else costs time.
  const proto::Result result = ResultOf(R"(
slice: {generation: tpu7x, topology: 2x1x1}
hardware: {chip: {core_bandwidth: 100GB/s}, calibration: {tpu7x: {launch_overhead: 0, step_latency: 0}}}
workload: {ops: {op: all_gather, size: 2MB, groups: [[0, 1]], algorithm: breadth_first}}
mesh: {axes: [all], placement: raster})",
                                        {}, GENERATE(EveryDetail()));
  CHECK(Microseconds(result) == About(10));
  CHECK(result.ops(0).bottleneck() == "on_chip");
}

TEST_CASE("A healthy machine folds to one chip and one host") {
  const std::string pod =
      "{slice: {accelerator_type: v5p-128, node_count: 2}, workload: {ops: {op: all_reduce, size: "
      "1GB}}}";
  CHECK(ResultOf(pod).engine().chip_actors() == 1);
  CHECK(ResultOf(pod).engine().host_actors() == 1);
  CHECK(ResultOf(pod, {}, Detail::kChips).engine().chip_actors() == 128);
  CHECK(ResultOf(pod, {}, Detail::kChips).engine().host_actors() == 32);
}

TEST_CASE("A level of detail that cannot hold a run names one that can") {
  const std::string pods =
      "{slice: {accelerator_type: v5p-12288, node_count: 8}, workload: {ops: {op: all_to_all, "
      "size: 1GB}}}";
  CHECK_THAT(ErrorOf(TryRun(pods, {}, Detail::kChips)), Contains("--detail folded"));
  CHECK_THAT(ErrorOf(TryRun(pods, {"slice.node_count=1"}, Detail::kLinks)),
             Contains("--detail chips"));
}

TEST_CASE("A slow chip holds up its group, and is named") {
  const proto::Result result = OnRing(
      {kOneMillisecond, kGather}, GENERATE(EveryDetail()),
      "{kind: slow_chip, chip: [1, 0], factor: 0.8}, {kind: slow_chip, chip: [2, 0], factor: 0.5}");
  CHECK(Microseconds(result) == About(2030));
  CHECK_THAT(FindingOf(result, "straggler"),
             Contains("chip [2, 0]") && Contains("2.03 ms against 1.03 ms"));
}

TEST_CASE("Waiting for a slow chip is idle time, not the collective's") {
  // Chip 0 is reported, as the first of those that end last. It waits 1 ms for chip 2.
  const proto::Result result = OnRing({kOneMillisecond, kGather}, GENERATE(EveryDetail()),
                                      "{kind: slow_chip, chip: [2, 0], factor: 0.5}");
  CHECK(result.ops(1).exposed_seconds() == About(30e-6));
  CHECK(result.communication(0).exposed_seconds() == About(30e-6));
  CHECK(result.breakdown().idle_seconds() == About(1e-3));
}

TEST_CASE("A device that sends and receives at different times is exposed for one transfer") {
  // Chip 0 sends to 1 at 1 ms, and receives from the slow chip 3 at 2 ms.
  const proto::Result result =
      OnRing({kOneMillisecond, "op: permute, size: 1MB, pairs: [[0, 1], [3, 0]]"},
             GENERATE(EveryDetail()), "{kind: slow_chip, chip: [3, 0], factor: 0.5}");
  CHECK(Microseconds(result) == About(2010));
  CHECK(result.ops(1).exposed_seconds() == About(10e-6));
  CHECK(result.breakdown().exposed_ici_seconds() == About(10e-6));
  CHECK(result.breakdown().idle_seconds() == About(1e-3));
}

TEST_CASE("Permutes take as long in a long run, and beside a fault that never starts") {
  // Each has one slow pair, and not the same one.
  const std::string permutes = GENERATE(
      "{op: permute, size: 1MB, pairs: [[0, 2], [2, 1], [1, 3], [3, 4], [4, 5], [5, 6], [6, 7], "
      "[7, 0]]}, "
      "{op: permute, size: 1MB, pairs: [[0, 1], [1, 2], [2, 3], [3, 4], [4, 6], [6, 5], [5, 7], "
      "[7, 0]]}",
      "{op: permute, size: 1MB, shift: 3}, {op: permute, size: 1MB}");
  const auto time = [&](int repeat, const std::string& faults) {
    return Microseconds(ResultOf(
        kRingOfFour, {"slice.topology=8x1",
                      "workload={ops: [" + permutes + "], repeat: " + std::to_string(repeat) + "}",
                      "faults=[" + faults + "]"}));
  };
  CHECK(time(2000, "") == Approx(2 * time(1000, "")).epsilon(1e-3));
  CHECK(time(2000, "{kind: link_down, from: [0, 0], to: [1, 0], at: 1d}") == About(time(2000, "")));
}

TEST_CASE("A fault in mid-op keeps what is done") {
  const Detail detail = GENERATE(EveryDetail());
  // 400 us at half speed lose 200 us.
  CHECK(Microseconds(
            OnRing({kOneMillisecond}, detail,
                   "{kind: slow_chip, chip: [0, 0], factor: 0.5, at: 100us, until: 500us}")) ==
        About(1200));
  // Half is done by 15 us, and the rest takes twice as long.
  CHECK(Microseconds(OnRing(
            {kGather}, detail,
            "{kind: slow_link, from: [0, 0], to: [1, 0], factor: 0.5, at: 15us}")) == About(45));
  // Nothing moves for 100 us.
  CHECK(Microseconds(OnRing({kGather}, detail,
                            "{kind: host_down, host: 0, at: 15us, until: 115us}")) == About(130));
}

TEST_CASE("A ring with a dead link becomes a line") {
  const proto::Result result = OnRing({"op: all_gather, size: 4MB"}, GENERATE(EveryDetail()),
                                      "{kind: link_down, from: [1, 0], to: [2, 0]}");
  CHECK(Microseconds(result) == About(30));
}

TEST_CASE("A job that cannot finish says who waits for whom") {
  const Detail detail = GENERATE(EveryDetail());
  const absl::Status dead = TryRun(R"(
slice: {accelerator_type: v5p-128}
workload: {ops: [{op: compute, time: 1ms}, {name: gradients, op: all_reduce, size: 1MB}]}
faults: [{kind: host_down, host: 11, at: 0.5ms}])",
                                   {}, detail)
                                .status();
  CHECK(ExitCode(dead) == 3);
  CHECK_THAT(ErrorOf(dead),
             Contains("host 11 is down") && Contains("waits in all_reduce \"gradients\""));
  const absl::Status cut = TryOnRing({kGather}, detail,
                                     "{kind: link_down, from: [0, 0], to: [1, 0]}, {kind: "
                                     "link_down, from: [2, 0], to: [3, 0]}")
                               .status();
  CHECK(ExitCode(cut) == 3);
  CHECK_THAT(ErrorOf(cut), Contains("the torus is cut"));
}

TEST_CASE("A failed switch costs an all-to-all about what was measured") {
  // Zu et al., NSDI 2024: 75.9 falls to 70.0 GB/s on 4x4x4, and 54.3 to 53.7 on twisted 4x8x8.
  const auto [slice, measured] = GENERATE(table<std::string, double>(
      {{"{generation: v4, topology: 4x4x4}", 70.0 / 75.9},
       {"{generation: v4, topology: 4x8x8, twisted: true}", 53.7 / 54.3}}));
  const std::string yaml = "{slice: " + slice + ", workload: {ops: {op: all_to_all, size: 1GB}}}";
  const double kept = Microseconds(ResultOf(yaml)) /
                      Microseconds(ResultOf(yaml, {"faults={kind: switch_down, axis: x}"}));
  CHECK(kept <= 1);
  CHECK(kept == Approx(measured).margin(0.02));
}

}  // namespace
}  // namespace slicesim
