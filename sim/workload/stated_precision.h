// A scenario's precision, as the cost model names it.
#pragma once

#include "proto/train.pb.h"
#include "sim/graph/kernel.h"

namespace slicesim {

inline Precision StatedPrecision(proto::Train::Precision given) {
  if (given == proto::Train::PRECISION_INT8) return Precision::kInt8;
  return given == proto::Train::PRECISION_FP8 ? Precision::kFp8 : Precision::kBf16;
}

}  // namespace slicesim
