// Which results of an instruction need no memory of their own, by the rules of XLA's buffer
// assignment.
#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {

// An array of a result that lives in an array of an operand or of a parameter.
struct Alias {
  size_t result;  // Among the arrays of its shape.
  int64_t operand;
  int64_t element = 0;  // Of the operand, if that is a tuple.
};

// Reads "{ {0}: (2, {}, may-alias), ... }": the module's donated arguments, or the
// output_to_operand_aliasing of an instruction whose shape is `result`.
std::vector<Alias> ParseAliases(absl::string_view text, const Shape& result);

class InPlace {
 public:
  // With `narrow`, conversions around an update count as the CPU back end's, and are seen through.
  InPlace(const Module& module, bool narrow) : module_(module), narrow_(narrow) {}

  // The results that are operands, updated where they lie.
  std::vector<Alias> UpdatesOf(const Instruction& instruction) const;

  // Whether it reads each element of the operand only to write the same element of a result, and so
  // may write over an operand that nothing reads later.
  bool MayOverwrite(const Computation& computation, const Instruction& user, int operand);

 private:
  std::optional<int64_t> UpdatedParameter(const Computation& fused, int value) const;

  const Module& module_;
  bool narrow_;
  // By fused computation: the numbers of the parameters that it reads element by element.
  absl::flat_hash_map<int, absl::flat_hash_set<int64_t>> read_in_order_;
};

}  // namespace slicesim::hlo
