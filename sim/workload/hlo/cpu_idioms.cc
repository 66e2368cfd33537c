#include "sim/workload/hlo/cpu_idioms.h"

#include <algorithm>

namespace slicesim::hlo {
namespace {

// Null unless it is a select whose mask is made by `opcode` from two operands.
const Instruction* MaskOf(const Computation& computation, const Instruction& select,
                          absl::string_view opcode) {
  if (select.opcode != "select" || select.operands.size() != 3) return nullptr;
  const Instruction& mask = computation.Operand(select, 0);
  return mask.opcode == opcode && mask.operands.size() == 2 ? &mask : nullptr;
}

}  // namespace

bool MasksRaggedGroups(const Computation& computation, const Instruction& select) {
  const Instruction* mask = MaskOf(computation, select, "and");
  if (mask == nullptr) return false;
  const Instruction& copies = computation.Operand(select, 1);
  return copies.opcode == "broadcast" && copies.Attribute("dimensions") == "{1,2}" &&
         computation.Operand(*mask, 0).Attribute("direction") == "LE" &&
         computation.Operand(*mask, 1).Attribute("direction") == "LT";
}

bool MasksDepthwiseGradient(const Computation& computation, const Instruction& select) {
  const Instruction* mask = MaskOf(computation, select, "compare");
  return mask != nullptr && mask->Attribute("direction") == "EQ" &&
         computation.Operand(*mask, 0).opcode == "iota" &&
         computation.Operand(*mask, 1).opcode == "iota" && mask->Source().empty();
}

bool IsRolledThreefry(const Instruction& loop, double trips) {
  const auto is_word = [](const Array& array) {
    return array.type == "u32" || (array.dims.empty() && !array.IsFloat());
  };
  const auto is_table = [](const Array& array) {
    return array.dims.size() == 1 && array.dims[0] == 4;
  };
  return trips == 5 && std::ranges::all_of(loop.shape, is_word) &&
         std::ranges::count_if(loop.shape, is_table) >= 2;
}

}  // namespace slicesim::hlo
