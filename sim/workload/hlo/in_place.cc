#include "sim/workload/hlo/in_place.h"

namespace slicesim::hlo {
namespace {

bool UpdatesFirstOperand(const Instruction& instruction) {
  return (instruction.opcode == "dynamic-update-slice" || instruction.opcode == "scatter") &&
         !instruction.operands.empty();
}

bool ReadsInOrder(const Instruction& user, const Instruction& operand) {
  const bool moves_elements = Selects(user.opcode) || UpdatesFirstOperand(user) ||
                              user.opcode == "transpose" || user.opcode == "reverse" ||
                              user.opcode == "reduce-window" || user.opcode == "pad";
  return user.role == Role::kStreaming && !moves_elements && user.shape.size() == 1 &&
         operand.shape.size() == 1 && user.shape[0].dims == operand.shape[0].dims;
}

absl::flat_hash_set<int64_t> ParametersReadInOrder(const Computation& fused) {
  absl::flat_hash_set<int64_t> parameters;
  std::vector<bool> in_order(fused.size(), true);
  for (int index = fused.size() - 1; index >= 0; --index) {
    const Instruction& user = fused[index];
    if (user.opcode == "parameter" && in_order[index]) parameters.insert(user.index);
    for (const int operand : user.operands) {
      if (!in_order[index] || (user.opcode != "tuple" && !ReadsInOrder(user, fused[operand])))
        in_order[operand] = false;
    }
  }
  return parameters;
}

// The first number of "{1,0}"; 0 for "{}".
int64_t ReadOuterIndex(Scanner& in) {
  const std::vector<int64_t> index = in.Integers("{", "}");
  return index.empty() ? 0 : index[0];
}

}  // namespace

std::vector<Alias> ParseAliases(absl::string_view text, const Shape& result) {
  std::vector<Alias> aliases;
  Scanner in(text);
  if (!in.Take("{")) return aliases;
  in.ListUntil("}", [&] {
    const std::span<const Array> arrays = TupleElement(result, ReadOuterIndex(in));
    in.Expect(":");
    in.Expect("(");
    const int64_t operand = in.Integer();
    in.Expect(",");
    const int64_t element = ReadOuterIndex(in);
    if (in.Take(",")) in.Word();
    in.Expect(")");
    if (in.ok() && arrays.size() == 1)
      aliases.push_back({static_cast<size_t>(arrays.data() - result.data()), operand, element});
  });
  return aliases;
}

std::vector<Alias> InPlace::UpdatesOf(const Instruction& instruction) const {
  if (UpdatesFirstOperand(instruction)) return {{.result = 0, .operand = 0}};
  std::vector<Alias> updates =
      ParseAliases(instruction.Attribute("output_to_operand_aliasing"), instruction.shape);
  if (instruction.role != Role::kFusion) return updates;
  const Computation& fused = module_.computations[instruction.callees[0]];
  const std::span<const int> results = fused[fused.root].opcode == "tuple"
                                           ? std::span<const int>(fused[fused.root].operands)
                                           : std::span(&fused.root, 1);
  for (size_t result = 0; result < results.size(); ++result) {
    if (const std::optional<int64_t> parameter = UpdatedParameter(fused, results[result]))
      updates.push_back({result, *parameter});
  }
  return updates;
}

std::optional<int64_t> InPlace::UpdatedParameter(const Computation& fused, int value) const {
  constexpr int kLongestChain = 64;
  bool updated = false;
  for (int link = 0; link < kLongestChain && !fused[value].operands.empty(); ++link) {
    const Instruction& step = fused[value];
    const bool renames = step.opcode == "bitcast" || (narrow_ && step.opcode == "convert");
    if (!renames && !UpdatesFirstOperand(step)) break;
    updated |= !renames;
    value = step.operands[0];
  }
  if (!updated || fused[value].opcode != "parameter") return std::nullopt;
  return fused[value].index;
}

bool InPlace::MayOverwrite(const Computation& computation, const Instruction& user, int operand) {
  if (user.role != Role::kFusion)
    return user.opcode != "copy" && ReadsInOrder(user, computation.Operand(user, operand));
  const auto [known, is_new] = read_in_order_.try_emplace(user.callees[0]);
  if (is_new) known->second = ParametersReadInOrder(module_.computations[user.callees[0]]);
  return known->second.contains(operand);
}

}  // namespace slicesim::hlo
