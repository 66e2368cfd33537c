// The rows of a profile's result. Instructions share one if they do the same work, and their names
// and sources differ only in numbers, as in the layers of an unrolled model.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/profile/capture.h"
#include "sim/workload/profile/measured_run.h"

namespace slicesim::profile {

class OpRows {
 public:
  explicit OpRows(OpGraph& graph) : graph_(graph) {}

  // Adds the op to the graph with the source of `origin`, unless one like it is there. `info` is
  // that of its events, if they are to be compared between devices.
  OpId Add(Op op, const EventInfo& origin = {}, std::optional<Kernel> kernel = {},
           std::optional<int> info = {});

  // One execution that the device spent all of `time` on.
  void Record(OpId op, Seconds time);
  // One of an asynchronous collective, which took `span` from its start to the end of its done.
  void RecordOverlapped(OpId op, Seconds span, Seconds waited);

  // Gives each op that is not simulated its mean time.
  std::vector<MeasuredOp> Finish(const Module& module) &&;

 private:
  struct Row {
    std::optional<Kernel> kernel;
    std::vector<int> infos;
    Tally all;
    int64_t overlapped = 0;
    Tally awaited;  // The overlapped executions whose end the device saw, since it waited.
  };
  using Likeness = std::tuple<std::string, std::string, Work, Kernel, Collective, double, int>;

  static std::optional<Seconds> TransferOf(const Row& row, const Module& module);

  OpGraph& graph_;
  std::vector<Row> rows_;
  absl::flat_hash_map<Likeness, OpId> rows_by_likeness_;
  absl::flat_hash_set<std::string> names_;
};

}  // namespace slicesim::profile
