#include "sim/workload/ops/matmul_op.h"

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/graph/cost_model.h"
#include "sim/workload/stated_precision.h"

namespace slicesim {

absl::StatusOr<Kernel> KernelOfMatmul(const proto::Op::Matmul& spec, const std::string& key) {
  if (!spec.has_m() || !spec.has_k() || !spec.has_n()) {
    return BadKey(key, "a matmul of [m, k] by [k, n] needs all three sides",
                  "write it as in matmul: {m: 512, k: 8192, n: 8192}");
  }
  const double m = spec.m();
  const double k = spec.k();
  const double n = spec.n();
  const Precision precision = StatedPrecision(spec.precision());
  const double operand_bytes = precision == Precision::kBf16 ? 2 : 1;
  const double result_bytes = spec.wide_result() ? 4 : 2;
  return Kernel{.kind = KernelClass::kProduct,
                .flops = Flops(2 * m * k * n),
                .bytes = Bytes(operand_bytes * (m * k + k * n) + result_bytes * m * n),
                .shape = {.rows = m, .inner = k, .columns = n},
                .precision = precision};
}

absl::Status CheckMatmulPrecisions(const proto::Workload& spec, const Hardware& hardware) {
  for (int index = 0; index < spec.ops_size(); ++index) {
    if (PeakFlops(hardware, StatedPrecision(spec.ops(index).matmul().precision())) >
        FlopsPerSecond(0))
      continue;
    return BadKey(absl::StrCat("workload.ops[", index, "].matmul.precision"),
                  "this generation's matrix unit has no such precision",
                  "use bf16, or a generation that has it");
  }
  return absl::OkStatus();
}

}  // namespace slicesim
