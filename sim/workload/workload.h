#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/train_result.pb.h"
#include "sim/graph/cost_model.h"
#include "sim/graph/op_graph.h"
#include "sim/workload/profile/measured_run.h"

namespace slicesim {

// Something wrong or wasteful. The message has its figures and its remedy.
struct Finding {
  std::string code;
  std::string message;
};

// The codes of findings that several parts of the program make or act on.
inline constexpr char kOutOfMemory[] = "out_of_memory";
inline constexpr char kHeavyAxisOnDcn[] = "heavy_axis_on_dcn";
inline constexpr char kHostBound[] = "host_bound";

struct Server;

// What a lowering returns.
struct Workload {
  OpGraph graph;  // Not yet priced.
  Software software;
  // Those that need no simulation.
  std::vector<Finding> findings;
  std::vector<std::string> assumptions;  // A sentence each.
  // For a training step: the figures that do not depend on its time.
  std::optional<proto::TrainResult> train;
  // For serving. The graph then has the parts of its steps.
  std::shared_ptr<const Server> server;
  // For a profile: what it measured.
  std::optional<MeasuredRun> profile;
};

}  // namespace slicesim
