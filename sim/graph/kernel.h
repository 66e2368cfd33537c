// Work for a device's compute unit, as a lowering describes it. Only the cost model gives it a
// time.
#pragma once

#include <utility>

#include "base/units.h"

namespace slicesim {

enum class KernelClass {
  kProduct,         // Of two matrices.
  kGroupedProduct,  // Of runs of rows, each by a matrix of its own, as for routed experts.
  kAttention,       // Scores, their softmax and the weighted sum, or another hand-written kernel.
  kElementwise,     // Reads and writes arrays in order.
  kGather,          // Reads or writes rows at computed places, as a sort or a lookup does.
};

// The mode of the matrix unit.
enum class Precision { kBf16, kInt8, kFp8 };

constexpr double ElementBytes(Precision precision) { return precision == Precision::kBf16 ? 2 : 1; }

// Activations and gradients travel and wait in bf16.
constexpr Bytes InBf16(double elements) { return Bytes(ElementBytes(Precision::kBf16) * elements); }

// `rows` x `inner` times `inner` x `columns`. In attention, `inner` is the width of a key head, and
// `columns` that of a value head. A gather has only `rows`. A side of 0 is unknown, and so not
// padded.
struct ProductShape {
  double rows = 0;
  double inner = 0;
  double columns = 0;
  double groups = 1;  // The runs into which a grouped product's rows fall.

  bool operator==(const ProductShape&) const = default;
};

struct Kernel {
  KernelClass kind = KernelClass::kElementwise;
  Flops flops;  // Of the matrix unit, without padding.
  Bytes bytes;  // To and from HBM.
  // Whether `bytes` is only the least that the work needs, as a layer spec gives it. A compiled
  // program moves more, in copies and wider types, and then lists all of that.
  bool least_bytes = false;
  ProductShape shape;
  Precision precision = Precision::kBf16;
  int passes = 1;  // Through the matrix unit, as a product in full f32 needs.
  // What a real kernel computes over what `flops` counts, padding aside: masked parts of blocks,
  // and scores that the backward pass computes again.
  double surplus = 1;
  // Whether it is a product only to move rows, as a lookup by a one-hot matrix is. Its FLOPs take
  // time, but are no part of any count.
  bool only_moves = false;
  double count = 1;  // How often it runs. The figures above are those of one run.

  bool operator==(const Kernel&) const = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Kernel& kernel) {
    return Hash::combine(std::move(hash), kernel.flops.value(), kernel.bytes.value());
  }
};

// The bytes of one element in each of a product's arrays.
struct ElementSizes {
  double left = ElementBytes(Precision::kBf16);
  double right = ElementBytes(Precision::kBf16);
  double result = ElementBytes(Precision::kBf16);
};

// Reads both operands from HBM, with a right one for each group, and writes the result.
inline Kernel MatrixProduct(ProductShape shape, ElementSizes sizes = {}) {
  const auto [rows, inner, columns, groups] = shape;
  return {.kind = KernelClass::kProduct,
          .flops = Flops(2 * rows * inner * columns),
          .bytes = Bytes(rows * (sizes.left * inner + sizes.result * columns) +
                         sizes.right * groups * inner * columns),
          .shape = shape};
}

// Reads that many rows at computed places, and writes them in order; or the reverse.
inline Kernel RowGather(double rows, Bytes row) {
  return {.kind = KernelClass::kGather,
          .bytes = 2 * rows * row,
          .least_bytes = true,
          .shape = {.rows = rows}};
}

// Element-wise work of a layer: `launches` kernels that together must read and write so many bytes.
inline Kernel Streaming(Bytes bytes, double launches = 1) {
  return {.bytes = bytes / launches, .least_bytes = true, .count = launches};
}

// The same, where each of so many activations is read once and written once.
inline Kernel Rewriting(double elements, double launches = 1) {
  return Streaming(2 * InBf16(elements), launches);
}

}  // namespace slicesim
