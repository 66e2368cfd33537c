// What is well-formed YAML, but no workload or fault of this machine.
#include "base/errors.h"
#include "test/support/catch.h"
#include "test/support/runs.h"

namespace slicesim {
namespace {

// `line` becomes line 3 of a scenario on an open 4x4 slice.
void CheckRefusal(const std::string& line, const std::string& cause) {
  const absl::Status status =
      TryRun("slice: {accelerator_type: v5e-16}\nmesh: {axes: [data, tensor], ici: [4, 4]}\n" +
             line)
          .status();
  CHECK(ExitCode(status) == 2);
  CHECK_THAT(ErrorOf(status), Contains(":3: ") && Contains(cause) && Contains("to fix: "));
}

TEST_CASE("A wrong op is refused with its line, cause and fix") {
  const auto [ops, cause] = GENERATE(table<std::string, std::string>({
      {"{size: 1MB}", "has no op"},
      {"{op: all_reduce}", "has no size"},
      {"{op: compute}", "either time or flops"},
      {"{op: compute, time: 1ms, size: 1MB}", "size means nothing to compute"},
      {"{op: all_reduce, size: 1MB, shift: 2}", "shift means nothing to all_reduce"},
      {"{op: all_to_all, size: 1MB, algorithm: ring}", "no choice of algorithm"},
      {"{op: all_reduce, size: 1MB, algorithm: tours}", "did you mean torus?"},
      {"{op: all_reduce, size: 1MB, over: tensr}", "did you mean tensor?"},
      {"{op: all_reduce, size: 1MB, over: [data, data]}", "twice"},
      {"{op: all_reduce, size: 1MB, groups: [[0, 1], [1, 2]]}", "rank 1 is in a group twice"},
      {"{op: all_reduce, size: 1MB, groups: []}", "groups is empty"},
      {"{op: all_reduce, size: 1MB, over: []}", "over is empty"},
      {"{op: all_reduce, size: 1MB, groups: [[0, 16]]}", "rank 16 is not in the mesh"},
      {"{op: all_reduce, size: 1MB, groups: [[0, 1]], over: data}", "both over and groups"},
      {"{op: permute, size: 1MB, pairs: [[0, 1], [2, 1]]}", "rank 1 is a target twice"},
      {"{op: compute, time: 1ms, name: a}, {op: compute, time: 1ms, name: a}", "two ops"},
      {"{op: compute, time: 1ms, after: b}", "no op is named \"b\""},
      {"{op: compute, time: 1ms, name: a, after: b}, {op: compute, time: 1ms, name: b}",
       "\"a\" waits for \"b\" waits for \"a\""},
  }));
  CheckRefusal("workload: {ops: [" + ops + "]}", cause);
}

TEST_CASE("A wrong fault is refused with its line, cause and fix") {
  const auto [fault, cause] = GENERATE(table<std::string, std::string>({
      {"host: 1", "has no kind"},
      {"kind: slow_chip, chip: [0, 0]", "needs factor"},
      {"kind: host_down, host: 0, factor: 0.5", "takes no factor"},
      {"kind: slow_chip, chip: [4, 0], factor: 0.5", "no chip [4, 0]"},
      {"kind: link_down, from: [0, 0], to: [3, 0]", "no link joins"},
      {"kind: host_down, host: 4", "no host 4"},
      {"kind: host_down, host: 0, slice: 1", "no slice 1"},
      {"kind: host_down, host: 0, at: 2ms, until: 1ms", "ends at 1 ms"},
      {"kind: switch_down, axis: x", "no optical switch"},
  }));
  CheckRefusal("faults: [{" + fault + "}]\nworkload: {ops: {op: compute, time: 1ms}}", cause);
}

}  // namespace
}  // namespace slicesim
