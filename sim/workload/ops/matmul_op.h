// `matmul` in a list of ops: one product of two matrices in HBM.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "proto/scenario.pb.h"
#include "sim/graph/kernel.h"
#include "topology/hardware.h"

namespace slicesim {

// `key` is the matmul's own. A precision that the chip lacks is refused.
absl::StatusOr<Kernel> KernelOfMatmul(const proto::Op::Matmul& spec, const std::string& key,
                                      const Hardware& hardware);

}  // namespace slicesim
