// `matmul` in a list of ops: one product of two matrices in HBM.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/graph/kernel.h"
#include "topology/hardware.h"

namespace slicesim {

// `key` is the matmul's own.
absl::StatusOr<Kernel> KernelOfMatmul(const proto::Op::Matmul& spec, const std::string& key);

// Refuses a matmul in a precision that the chip lacks.
absl::Status CheckMatmulPrecisions(const proto::Workload& spec, const Hardware& hardware);

}  // namespace slicesim
