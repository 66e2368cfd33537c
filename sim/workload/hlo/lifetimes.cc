#include "sim/workload/hlo/lifetimes.h"

#include <algorithm>

namespace slicesim::hlo {
namespace {

constexpr int kOwnBuffer = -1;

using BufferIds = absl::InlinedVector<int, 2>;

Bytes HbmTaken(const Array& array, Bytes size) {
  return array.memory == Memory::kHbm ? size * array.padding : Bytes();
}

class LifetimeTracer {
 public:
  LifetimeTracer(const Module& module, int computation, const Kernels& kernels, InPlace& in_place)
      : index_(computation),
        computation_(module.computations[computation]),
        kernels_(kernels),
        in_place_(in_place) {}

  Lifetimes Trace() && {
    for (int index = 0; index < computation_.size(); ++index) {
      NoteReads(index);
      Place(index);
    }
    MarkResults();
    for (int index = 0; index < computation_.size(); ++index) OverwriteDeadOperands(index);
    return std::move(traced_);
  }

 private:
  void NoteReads(int index) {
    const Instruction* reader = &computation_[index];
    if (reader->opcode == "tuple" || reader->opcode == "get-tuple-element") return;
    ReadOperands(*reader, index);
    // An asynchronous op reads its operands until it is done.
    if (reader->half == Half::kDone) ReadOperands(computation_.Operand(*reader, 0), index);
  }

  void ReadOperands(const Instruction& reader, int when) {
    for (const int operand : reader.operands) {
      for (const int buffer : traced_.of_value[operand])
        traced_.buffers[buffer].last_read_by = when;
    }
  }

  void Place(int index) {
    const Instruction& instruction = computation_[index];
    const bool is_parameter = instruction.opcode == "parameter";
    BufferIds buffers = Inherited(instruction);
    buffers.resize(instruction.shape.size(), kOwnBuffer);
    for (size_t i = 0; i < buffers.size(); ++i) {
      if (buffers[i] != kOwnBuffer) continue;
      const Array& array = instruction.shape[i];
      const Bytes size = is_parameter ? array.Size() : kernels_.SizeOnTpu({index_, index}, i);
      buffers[i] = static_cast<int>(traced_.buffers.size());
      traced_.buffers.push_back({HbmTaken(array, size), index, index, is_parameter});
    }
    traced_.of_value.push_back(std::move(buffers));
  }

  // The operands' buffers that the first arrays of the result live in.
  BufferIds Inherited(const Instruction& instruction) const {
    if (instruction.operands.empty()) return {};
    if (instruction.opcode == "get-tuple-element")
      return ElementOf(instruction.operands[0], instruction.index);
    BufferIds buffers;
    if (instruction.role == Role::kFree || instruction.role == Role::kWhile ||
        instruction.opcode == "send" || kernels_.IsUndoneConversion(computation_, instruction)) {
      for (const int operand : instruction.operands) {
        if (buffers.size() >= instruction.shape.size()) break;
        const BufferIds& more = traced_.of_value[operand];
        buffers.insert(buffers.end(), more.begin(), more.end());
      }
      return buffers;
    }
    buffers.resize(instruction.shape.size(), kOwnBuffer);
    for (const auto& [result, operand, element] : in_place_.UpdatesOf(instruction)) {
      if (result >= buffers.size() || operand < 0 || operand >= std::ssize(instruction.operands))
        continue;
      const BufferIds updated = ElementOf(instruction.operands[operand], element);
      if (!updated.empty()) buffers[result] = updated[0];
    }
    return buffers;
  }

  BufferIds ElementOf(int tuple, int64_t element) const {
    const Shape& shape = computation_[tuple].shape;
    const std::span<const Array> arrays = TupleElement(shape, element);
    const int* const first = traced_.of_value[tuple].data() + (arrays.data() - shape.data());
    return {first, first + arrays.size()};
  }

  void MarkResults() {
    const Shape& shape = computation_[computation_.root].shape;
    for (size_t i = 0; i < shape.size(); ++i) {
      Lifetime& result = traced_.buffers[traced_.of_value[computation_.root][i]];
      result.is_result = true;
      result.last_read_by = computation_.size();
      if (!result.is_parameter) result.size = HbmTaken(shape[i], shape[i].Size());
    }
  }

  // A result that takes an operand's place ends that operand's life one step early.
  void OverwriteDeadOperands(int index) {
    const Instruction& user = computation_[index];
    std::vector<Bytes> unplaced;
    for (const int result : traced_.of_value[index]) {
      if (traced_.buffers[result].made_by == index)
        unplaced.push_back(traced_.buffers[result].size);
    }
    for (int operand = 0; operand < user.operands.size() && !unplaced.empty(); ++operand) {
      const BufferIds& buffers = traced_.of_value[user.operands[operand]];
      if (buffers.size() != 1) continue;
      Lifetime& read = traced_.buffers[buffers[0]];
      if (read.last_read_by != index || !in_place_.MayOverwrite(computation_, user, operand))
        continue;
      const auto result = std::ranges::find(unplaced, read.size);
      if (result == unplaced.end()) continue;
      --read.last_read_by;
      read.is_overwritten = true;
      unplaced.erase(result);
    }
  }

  const int index_;
  const Computation& computation_;
  const Kernels& kernels_;
  InPlace& in_place_;
  Lifetimes traced_;
};

}  // namespace

Lifetimes LifetimesIn(const Module& module, int computation, const Kernels& kernels,
                      InPlace& in_place) {
  return LifetimeTracer(module, computation, kernels, in_place).Trace();
}

}  // namespace slicesim::hlo
