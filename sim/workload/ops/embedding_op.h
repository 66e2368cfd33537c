// `op: embedding`: a lookup in a table that is dealt over a group. docs/embeddings.md has the
// model.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/workload/workload.h"
#include "topology/hardware.h"
#include "topology/mesh.h"

namespace slicesim {

// How many ops LowerEmbedding returns.
int CountEmbeddingOps(const proto::Op& spec);

// Its ops, which follow each other, each named for its part: ".ids". Adds its share of the table
// to the graph's buffers. `key` is the op's, for errors.
absl::StatusOr<std::vector<Op>> LowerEmbedding(const proto::Op& spec, const std::string& key,
                                               const Hardware& hardware, const Mesh& mesh,
                                               OpGraph& graph);

// For a workload with embeddings: states the assumptions, and finds `out_of_memory`.
void ReviewEmbeddings(const Hardware& hardware, Workload& workload);

}  // namespace slicesim
