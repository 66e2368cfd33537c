// Low-rank adapters (Hu et al., arXiv 2106.09685).
#pragma once

#include "absl/status/statusor.h"
#include "proto/train.pb.h"
#include "sim/model/model.h"

namespace slicesim {

struct Lora {
  double rank;
  unsigned targets;  // A bit for each MatrixRole.

  // 0 for a matrix that has no adapter.
  double RankOn(const Matrix& matrix) const;
};

// Errors blame keys.
absl::StatusOr<Lora> ResolveLora(const proto::Train::Lora& spec);

// Each adapter is two matrices: from the inputs to the rank, and from there to the outputs.
inline double AdapterWeights(const Matrix& matrix, double rank) {
  return rank * (matrix.inputs + matrix.outputs) * matrix.copies;
}

double CountAdapterParameters(const Model& model, const Lora& lora);

}  // namespace slicesim
