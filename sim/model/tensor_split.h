// What tensor parallelism leaves of a layer to each device (Shoeybi et al., arXiv 1909.08053).
#pragma once

#include "sim/model/layer_spec.h"

namespace slicesim {

// Its heads, over `ways` devices. With more devices than key heads, several hold the same one.
Attention SplitHeads(Attention attention, double ways);

// The devices that hold the same part of one of that layer's matrices, and so repeat its product.
double ReplicasOf(const Matrix& matrix, const Attention& attention, double ways);

// A block's first matrices are split by their outputs, and its last by its inputs.
Matrix SplitMatrix(Matrix matrix, double ways);

// Whether its product is a partial sum, which the devices then add up.
bool ClosesBlock(const Matrix& matrix);

}  // namespace slicesim
