#include "sim/workload/ops/embedding_op.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/workload/ops/op_groups.h"

namespace slicesim {
namespace {

constexpr Bytes kIdBytes(4);
constexpr Bytes kTableEntryBytes(4);
// On v5p, v6e and tpu7x (JAX, pallas/mosaic/tpu_info.py).
constexpr double kTilesPerSparseCore = 16;

// Assumed: each tile of a SparseCore fetches rows as fast as a TensorCore does.
double RowsAtOnce(const Hardware& hardware) {
  return std::max(1.0, hardware.sparse_cores * kTilesPerSparseCore);
}

absl::Status CheckEmbedding(const proto::Op& spec, const std::string& key) {
  if (!spec.has_ids() || !spec.has_rows() || !spec.has_width()) {
    return BadKey(key, "an embedding needs ids, rows and width",
                  "write it as in {op: embedding, ids: 4096, rows: 1e8, width: 128}");
  }
  if (spec.ids() <= spec.rows()) return absl::OkStatus();
  return BadKey(
      key + ".ids",
      absl::StrCat("a table of ", Count(static_cast<double>(spec.rows()), "row"), " has no ",
                   FormatNumber(static_cast<double>(spec.ids())), " distinct ones"),
      "count an id once, however often a device's batch has it");
}

}  // namespace

int CountEmbeddingOps(const proto::Op& spec) { return spec.gradient() ? 5 : 3; }

absl::StatusOr<std::vector<Op>> LowerEmbedding(const proto::Op& spec, const std::string& key,
                                               const Hardware& hardware, const Mesh& mesh,
                                               OpGraph& graph) {
  RETURN_IF_ERROR(CheckEmbedding(spec, key));
  ASSIGN_OR_RETURN(const GroupSetId groups, GroupsOfListedOp(spec, key, mesh, graph));
  const auto ids = static_cast<double>(spec.ids());
  const Bytes row = spec.width() * kTableEntryBytes;
  const auto shards = static_cast<double>(graph.group_sets()[groups].ranks[0].size());
  graph.AddBuffer({.part = MemoryPart::kWeights,
                   .size = std::ceil(static_cast<double>(spec.rows()) / shards) * row});

  const auto exchange = [&](const char* name, Bytes each) {
    return Op{.name = name,
              .work = Work::kCollective,
              .collective = Collective::kAllToAll,
              .size = ids * each,
              .groups = groups};
  };
  const Work work = hardware.sparse_cores > 0 ? Work::kSparse : Work::kCompute;
  const Kernel gather = RowGather(ids / RowsAtOnce(hardware), row * RowsAtOnce(hardware));
  std::vector<Op> ops = {exchange(".ids", kIdBytes),
                         {.name = ".gather", .work = work, .kernels = {gather}},
                         exchange(".rows", row),
                         exchange(".gradients", row),
                         {.name = ".update", .work = work, .kernels = {gather, gather}}};
  ops.resize(CountEmbeddingOps(spec));
  return ops;
}

void ReviewEmbeddings(const Hardware& hardware, Workload& workload) {
  workload.assumptions = {
      "an embedding's ids fall evenly on the devices that hold its table, and an update reads and "
      "writes each row once",
      hardware.sparse_cores > 0
          ? absl::StrCat("SparseCores gather ", FormatNumber(RowsAtOnce(hardware)),
                         " rows in the time that a TensorCore waits for one, and do not slow it")
          : "the TensorCore gathers embeddings as it does the rows of a transformer's tokens",
      "no measured lookup supports these, so there is no interval; only the tables count as "
      "memory"};
  const Bytes tables = PeakOf(workload.graph.buffers()).total();
  if (tables <= hardware.usable_hbm) return;
  workload.findings.push_back(
      {kOutOfMemory,
       absl::StrCat("The embedding tables need ", FormatGibibytes(tables),
                    " on each device, which can use ", FormatGibibytes(hardware.usable_hbm),
                    ". Deal them over more devices.")});
}

}  // namespace slicesim
