// A finding appears where there is a cost, and nowhere else.
#include "absl/strings/str_cat.h"
#include "test/support/catch.h"
#include "test/support/runs.h"

namespace slicesim {
namespace {

// An open line of 4 chips, beside a second.
constexpr char kTwoOpenLines[] = R"(
slice: {generation: v5e, topology: 4x2}
mesh: {axes: [y, x], ici: [2, 4], placement: raster}
)";

TEST_CASE("A slow chip is a straggler from a cost of 0.1% on") {
  const auto finding_at = [](double factor) {
    return FindingOf(
        ResultOf(kTwoOpenLines,
                 {"workload.ops={op: compute, time: 1s}",
                  absl::StrCat("faults={kind: slow_chip, chip: [0], factor: ", factor, "}")}),
        "straggler");
  };
  CHECK(finding_at(0.9995).empty());
  CHECK_THAT(finding_at(0.998), Contains("(+0.2%)"));
}

TEST_CASE("An open line costs nothing while compute hides its traffic") {
  const auto finding_beside = [](const char* time) {
    return FindingOf(
        ResultOf(kTwoOpenLines, {absl::StrCat("workload.ops=[{op: all_gather, size: 1GB, over: x}, "
                                              "{op: compute, after: [], time: ",
                                              time, "}]")}),
        "no_wraparound");
  };
  // The gather takes 0.75 GB / 100 GB/s = 7.5 ms.
  CHECK_THAT(finding_beside("5ms"), Contains("open line of 4 chips"));
  CHECK(finding_beside("10ms").empty());
}

TEST_CASE("A detour that relieves the busiest link is explained") {
  // Both transfers cross the middle link of the first line, until one has to leave that line.
  const proto::Result result =
      ResultOf(kTwoOpenLines, {"workload.ops={op: permute, size: 1GB, pairs: [[0, 2], [1, 3]]}",
                               "faults={kind: link_down, from: [0, 0], to: [1, 0]}"});
  CHECK(result.total_seconds() < 2 * 1e9 / 100e9);
  CHECK_THAT(FindingOf(result, "faster_with_faults"), Contains("take load off the busiest"));
  CHECK(FindingOf(result, "straggler").empty());
}

}  // namespace
}  // namespace slicesim
