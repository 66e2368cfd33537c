#include "sim/workload/hlo/dataflow.h"

#include <algorithm>

#include "absl/strings/match.h"

namespace slicesim::hlo {
namespace {

constexpr Demand kWholeArray = {.fixed_share = 1, .exact = true};

double ElementsOf(const Instruction& instruction) {
  return instruction.shape.empty() ? 0 : instruction.shape[0].Elements();
}

double ShareOf(const Instruction& part, const Instruction& whole) {
  return ElementsOf(part) < ElementsOf(whole) ? ElementsOf(part) / ElementsOf(whole) : 1;
}

bool HasFloats(const Instruction& instruction, int bits) {
  if (instruction.shape.size() != 1) return false;
  const absl::string_view type = instruction.shape[0].type;
  return bits == 16 ? type == "bf16" || type == "f16" : type == "f32";
}

// A conversion that the program asked for has a source of its own. One that the back end added has
// none, or that of the product which it feeds.
bool IsBackEndsWidening(const Instruction& convert, const Instruction& operand) {
  if (convert.shape.size() != 1 || operand.shape.size() != 1) return false;
  const Array& from = operand.shape[0];
  const Array& to = convert.shape[0];
  if (from.bits >= to.bits || from.IsFloat() != to.IsFloat() || from.type == "pred") return false;
  const std::string source = convert.Source();
  return source.empty() || absl::EndsWith(source, "/dot_general");
}

// The operand that is written into the first in place; 0 if there is none.
int UpdateOperand(const Instruction& instruction) {
  if (instruction.opcode == "dynamic-update-slice" && instruction.operands.size() >= 2) return 1;
  return instruction.opcode == "scatter" && instruction.operands.size() == 3 ? 2 : 0;
}

bool KeepsValues(const Instruction& instruction) {
  return Rearranges(instruction.opcode) || Selects(instruction.opcode) ||
         instruction.opcode == "concatenate" || instruction.opcode == "all-gather" ||
         instruction.opcode == "all-to-all" || instruction.opcode == "collective-permute";
}

// Where the element that a get-tuple-element takes starts among the arrays of its tuple.
size_t OffsetInTuple(const Computation& computation, const Instruction& element) {
  const Shape& tuple = computation.Operand(element, 0).shape;
  return TupleElement(tuple, element.index).data() - tuple.data();
}

}  // namespace

void Demand::Add(const Demand& other) {
  fixed_share = std::min(1.0, fixed_share + other.fixed_share);
  dynamic_share = std::max(dynamic_share, other.dynamic_share);
  exact |= other.exact;
}

Dataflow::Dataflow(const Module& module) : module_(module) {
  flows_.reserve(module.computations.size());
  for (const Computation& computation : module.computations) {
    Flows flows{.starts = {0}};
    for (const Instruction& instruction : computation.instructions) {
      flows.starts.push_back(flows.starts.back() + instruction.shape.size());
      flows.readers.push_back(0);
      for (const int operand : instruction.operands) ++flows.readers[operand];
      if (instruction.opcode == "parameter") flows.parameters.emplace_back();
      flows.only_rearranges &= instruction.opcode == "parameter" || Rearranges(instruction.opcode);
    }
    flows.arrays.resize(flows.starts.back());
    for (int index = 0; index < computation.size(); ++index)
      TraceOrigins(computation, index, flows);
    for (ArrayFlow& result : flows.Of(computation.root)) result.demand = kWholeArray;
    for (int index = computation.size() - 1; index >= 0; --index)
      PassDemandBack(computation, index, flows);
    flows_.push_back(std::move(flows));
  }
  PassBitsIntoFusions();
}

void Dataflow::PassBitsIntoFusions() {
  std::vector<bool> done(flows_.size());
  for (int caller = static_cast<int>(flows_.size()) - 1; caller >= 0; --caller) {
    for (const Instruction& fusion : module_.computations[caller].instructions) {
      if (fusion.role != Role::kFusion || done[fusion.callees[0]]) continue;
      done[fusion.callees[0]] = true;
      for (ArrayFlow& array : flows_[fusion.callees[0]].arrays) {
        if (array.parameter < 0 || array.parameter >= std::ssize(fusion.operands)) continue;
        const std::span<const ArrayFlow> passed = Of(caller, fusion.operands[array.parameter]);
        if (passed.size() == 1) array.program_bits = passed[0].program_bits;
      }
    }
  }
}

std::span<const ArrayFlow> Dataflow::Of(int computation, int instruction) const {
  const Flows& flows = flows_[computation];
  return {flows.arrays.data() + flows.starts[instruction],
          flows.arrays.data() + flows.starts[instruction + 1]};
}

bool Dataflow::IsWidenedForOneReader(int computation, int instruction) const {
  while (flows_[computation].readers[instruction] == 1) {
    const Instruction& value = module_.computations[computation][instruction];
    if (!HasFloats(value, 32)) return true;
    if (value.operands.empty() || value.role == Role::kCollective) break;
    instruction = value.operands[0];
  }
  return false;
}

Demand Dataflow::DemandOf(const Computation& computation, const Instruction& user,
                          int operand) const {
  if (user.role == Role::kFusion) {
    const std::vector<Demand>& parameters = flows_[user.callees[0]].parameters;
    return operand < parameters.size() ? parameters[operand] : kWholeArray;
  }
  if (operand != 0) return kWholeArray;
  const Instruction& source = computation.Operand(user, 0);
  if (user.opcode == "dynamic-slice")
    return {.dynamic_share = ShareOf(user, source), .exact = true};
  if (Selects(user.opcode)) return {.fixed_share = ShareOf(user, source), .exact = true};
  switch (UpdateOperand(user)) {
    case 1:
      return {.exact = true};
    case 2:  // A scatter reads what it adds to.
      return {.fixed_share = ShareOf(computation.Operand(user, 2), source), .exact = true};
    default:
      return kWholeArray;
  }
}

void Dataflow::TraceOrigins(const Computation& computation, int index, Flows& flows) const {
  const Instruction& instruction = computation[index];
  const std::span<ArrayFlow> results = flows.Of(index);
  const auto inherit = [&](ArrayFlow& result, int64_t operand, size_t array = 0) {
    if (operand < 0 || operand >= std::ssize(instruction.operands)) return;
    const std::span<ArrayFlow> arrays = flows.Of(instruction.operands[operand]);
    if (array < arrays.size()) result = arrays[array];
  };
  for (size_t array = 0; array < results.size(); ++array) {
    ArrayFlow& result = results[array];
    if (instruction.opcode == "parameter") {
      result.parameter = instruction.index;
    } else if (instruction.opcode == "get-tuple-element") {
      inherit(result, 0, OffsetInTuple(computation, instruction) + array);
    } else if (instruction.opcode == "tuple" || KeepsValues(instruction)) {
      inherit(result, instruction.shape[array].element);
    } else if (instruction.role == Role::kFusion) {
      const std::span<const ArrayFlow> roots =
          Of(instruction.callees[0], module_.computations[instruction.callees[0]].root);
      if (array >= roots.size()) return;
      inherit(result, roots[array].parameter);
      result.widened |= roots[array].widened;
      if (roots[array].parameter < 0) result.program_bits = roots[array].program_bits;
      result.written_share = roots[array].written_share;
    } else if (const int update = UpdateOperand(instruction)) {
      result.written_share = ShareOf(computation.Operand(instruction, update), instruction);
    }
    if (instruction.opcode == "convert" && !instruction.operands.empty()) {
      const Instruction& source = computation.Operand(instruction, 0);
      result.widened = HasFloats(instruction, 32) && HasFloats(source, 16);
      if (!IsBackEndsWidening(instruction, source)) {
        result.program_bits = 0;
      } else if (result.program_bits == 0) {
        result.program_bits = source.shape[0].bits;
      }
      result.parameter = -1;
    }
  }
}

void Dataflow::PassDemandBack(const Computation& computation, int index, Flows& flows) const {
  const Instruction& user = computation[index];
  const std::span<ArrayFlow> results = flows.Of(index);
  if (user.opcode == "parameter" && user.index >= 0 && user.index < std::ssize(flows.parameters)) {
    for (const ArrayFlow& result : results) flows.parameters[user.index].Add(result.demand);
  }
  if (user.opcode == "get-tuple-element") {
    const std::span<ArrayFlow> arrays =
        flows.Of(user.operands[0]).subspan(OffsetInTuple(computation, user));
    for (size_t i = 0; i < std::min(arrays.size(), results.size()); ++i)
      arrays[i].demand.Add(results[i].demand);
    return;
  }
  for (int operand = 0; operand < user.operands.size(); ++operand) {
    Demand demand = DemandOf(computation, user, operand);
    if (operand == 0 && results.size() == 1) {
      if (Rearranges(user.opcode)) demand = results[0].demand;
      if (Selects(user.opcode)) demand.exact = results[0].demand.exact;
      if (user.opcode == "convert") demand.exact = !HasFloats(user, 16);
    }
    // A fusion that only rearranges its operand passes its own readers' demand on.
    if (user.role == Role::kFusion && results.size() == 1 &&
        flows_[user.callees[0]].only_rearranges) {
      demand = {results[0].demand.fixed_share, results[0].demand.dynamic_share,
                demand.exact && results[0].demand.exact};
    }
    for (ArrayFlow& array : flows.Of(user.operands[operand])) array.demand.Add(demand);
  }
}

}  // namespace slicesim::hlo
