#include "sim/workload/hlo/trip_count.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"

namespace slicesim::hlo {
namespace {

// An operand, seen through copies; null if `user` is not an `opcode` with such an operand.
const Instruction* OperandOf(const Computation& computation, const Instruction* user,
                             absl::string_view opcode, int64_t index) {
  if (user == nullptr || user->opcode != opcode || index < 0 || index >= std::ssize(user->operands))
    return nullptr;
  const Instruction* operand = &computation.Operand(*user, index);
  while (operand->opcode == "copy" && !operand->operands.empty())
    operand = &computation.Operand(*operand, 0);
  return operand;
}

std::optional<double> ConstantValue(const Instruction* instruction) {
  int64_t value = 0;
  if (instruction == nullptr || !absl::SimpleAtoi(instruction->literal, &value))
    return std::nullopt;
  return value;
}

// Which element of the loop's state this is.
std::optional<int64_t> StateIndex(const Computation& computation, const Instruction* element) {
  const Instruction* state = OperandOf(computation, element, "get-tuple-element", 0);
  if (state == nullptr || state->opcode != "parameter") return std::nullopt;
  return element->index;
}

std::optional<double> Increment(const Computation& body, int64_t counter) {
  const Instruction* next = OperandOf(body, &body[body.root], "tuple", counter);
  if (StateIndex(body, OperandOf(body, next, "add", 0)) != counter) return std::nullopt;
  return ConstantValue(OperandOf(body, next, "add", 1));
}

}  // namespace

std::optional<double> TripCount(const Module& module, const Computation& computation,
                                const Instruction& loop) {
  if (const std::optional<double> noted = ConfigNumber(loop, "known_trip_count", "n")) return noted;
  const Computation& condition = module.computations[loop.callees[1]];
  const Instruction* test = &condition[condition.root];
  const std::optional<int64_t> counter =
      StateIndex(condition, OperandOf(condition, test, "compare", 0));
  if (!counter || test->Attribute("direction") != "LT") return std::nullopt;
  const Instruction* state = OperandOf(computation, &loop, "while", 0);
  const std::optional<double> first =
      ConstantValue(OperandOf(computation, state, "tuple", *counter));
  const std::optional<double> limit = ConstantValue(OperandOf(condition, test, "compare", 1));
  const std::optional<double> step = Increment(module.computations[loop.callees[0]], *counter);
  if (!first || !limit || !step || *step <= 0) return std::nullopt;
  return std::max(0.0, std::ceil((*limit - *first) / *step));
}

}  // namespace slicesim::hlo
