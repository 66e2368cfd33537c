#include "sim/model/tensor_split.h"

#include <algorithm>

namespace slicesim {

Attention SplitHeads(Attention attention, double ways) {
  attention.heads /= ways;
  attention.kv_heads = std::max(1.0, attention.kv_heads / ways);
  return attention;
}

double ReplicasOf(const Matrix& matrix, const Attention& attention, double ways) {
  const MatrixRole other =
      attention.kind == AttentionKind::kLinear ? MatrixRole::kQuery : MatrixRole::kValue;
  const bool by_key_head = matrix.role == MatrixRole::kKey || matrix.role == other;
  return by_key_head ? std::max(1.0, ways / attention.kv_heads) : 1;
}

Matrix SplitMatrix(Matrix matrix, double ways) {
  (ClosesBlock(matrix) ? matrix.inputs : matrix.outputs) /= ways;
  return matrix;
}

bool ClosesBlock(const Matrix& matrix) {
  return matrix.role == MatrixRole::kAttentionOutput ||
         matrix.role == MatrixRole::kFeedForwardOutput;
}

}  // namespace slicesim
