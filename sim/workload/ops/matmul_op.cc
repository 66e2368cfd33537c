#include "sim/workload/ops/matmul_op.h"

#include "base/errors.h"
#include "sim/graph/cost_model.h"
#include "sim/workload/stated_precision.h"

namespace slicesim {

absl::StatusOr<Kernel> KernelOfMatmul(const proto::Op::Matmul& spec, const std::string& key,
                                      const Hardware& hardware) {
  const Precision precision = StatedPrecision(spec.precision());
  if (!HasPrecision(hardware, precision)) {
    return BadKey(key + ".precision", "this generation's matrix unit has no such precision",
                  "use bf16, or a generation that has it");
  }
  if (!spec.has_m() || !spec.has_k() || !spec.has_n()) {
    return BadKey(key, "a matmul of [m, k] by [k, n] needs all three sides",
                  "write it as in matmul: {m: 512, k: 8192, n: 8192}");
  }
  const double m = spec.m();
  const double k = spec.k();
  const double n = spec.n();
  const double operand = ElementBytes(precision);
  Kernel product = MatrixProduct(
      {m, k, n}, {.left = operand, .right = operand, .result = spec.wide_result() ? 4.0 : 2.0});
  product.precision = precision;
  return product;
}

}  // namespace slicesim
