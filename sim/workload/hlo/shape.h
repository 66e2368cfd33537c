// The type of an HLO value, such as "(bf16[8,128]{1,0:T(8,128)(2,1)S(1)}, u32[])".
#pragma once

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"
#include "base/units.h"
#include "sim/workload/hlo/scanner.h"

namespace slicesim::hlo {

enum class Memory : uint8_t { kHbm, kOnChip, kHost };

struct Array {
  absl::string_view type;  // "bf16".
  absl::InlinedVector<int64_t, 4> dims;
  double padding = 1;  // How many times larger whole tiles make it in memory.
  int element = 0;     // Its place in the outermost tuple.
  uint8_t bits = 0;
  Memory memory = Memory::kHbm;
  bool tiled = false;  // Only TPU layouts are.

  bool IsFloat() const { return type == "bf16" || (!type.empty() && type[0] == 'f'); }
  double Elements() const;
  Bytes Size() const { return Bytes(Elements() * bits / 8); }
};

// The arrays of a value, with tuples flattened.
using Shape = absl::InlinedVector<Array, 1>;

Shape ReadShape(Scanner& in);

// The arrays that make up one element of a tuple.
std::span<const Array> TupleElement(const Shape& tuple, int64_t index);

Bytes SizeOf(std::span<const Array> arrays);

}  // namespace slicesim::hlo
