// Findings about how collectives lie on the machine.
#pragma once

#include <span>
#include <vector>

#include "proto/result.pb.h"
#include "proto/scenario.pb.h"
#include "sim/engine/outcome.h"
#include "sim/scenario/scenario.h"

namespace slicesim {

void AddFindings(std::span<const Finding> findings,
                 google::protobuf::RepeatedPtrField<proto::Finding>& into);

// `no_wraparound`, for each mesh axis that lies on an open line.
std::vector<Finding> FindOpenAxes(const Machine& machine, const Mesh& mesh,
                                  proto::Mesh::Placement placement);

// `no_wraparound`, for the groups of collectives that the run waits for, with their time.
std::vector<Finding> FindOpenGroups(const Scenario& scenario, const Outcome& outcome,
                                    proto::Mesh::Placement placement);

// `algorithm_not_applicable`, where an op ran another algorithm than it asked for.
std::vector<Finding> FindReplacedAlgorithms(const OpGraph& graph, const Outcome& outcome);

}  // namespace slicesim
