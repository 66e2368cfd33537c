// What the fuzzers of workloads demand of an op graph, and the machine that they lower for.
#pragma once

#include <cmath>

#include "proto/scenario.pb.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/hlo/module.h"
#include "test/fuzz/fuzzer.h"
#include "topology/mesh_builder.h"

namespace slicesim {

inline Machine TwoSlices() {
  proto::Slice slice;
  slice.set_accelerator_type("v5p-8");
  slice.set_node_count(2);
  return *BuildMachine(slice, {});
}

inline void CheckGraph(const OpGraph& graph, int ranks) {
  for (const Op& op : graph.ops()) {
    for (const double figure : {op.stated.value(), FlopsOf(op).value(), op.size.value()}) {
      Demand(std::isfinite(figure) && figure >= 0, "costs are finite and not negative");
    }
    Demand(hlo::AsUtf8(op.name + op.source) == op.name + op.source, "names are UTF-8");
  }
  for (const Buffer& buffer : graph.buffers()) {
    Demand(std::isfinite(buffer.size.value()) && buffer.size >= Bytes(), "sizes are finite");
    Demand(buffer.made_by <= buffer.last_read_by, "buffers are made before they are read");
  }
  for (const GroupSet& set : graph.group_sets()) {
    for (const int rank : set.ranks.members()) Demand(rank >= 0 && rank < ranks, "ranks exist");
  }
  for (NodeId node = 0; node < graph.nodes(); ++node) {
    for (const NodeId before : graph.After(node)) Demand(before >= 0 && before < node, "no cycle");
  }
}

}  // namespace slicesim
