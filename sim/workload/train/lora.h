// Low-rank adapters (Hu et al., arXiv 2106.09685).
#pragma once

#include <string>
#include <vector>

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

// By MaxText's names, such as "query".
std::vector<std::string> LoraTargetNames();
// The one that stands for such a matrix; null if none does.
const char* LoraTargetOf(MatrixRole role);

// Errors blame keys.
absl::StatusOr<Lora> ResolveLora(const proto::Train::Lora& spec);

// Each adapter is two matrices: from the inputs to the rank, and from there to the outputs.
inline double AdapterWeights(const Matrix& matrix, double rank) {
  return rank * (matrix.inputs + matrix.outputs) * matrix.copies;
}

double CountAdapterParameters(const Model& model, const Lora& lora);

}  // namespace slicesim
