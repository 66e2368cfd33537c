#include "sim/workload/profile/instruction.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/workload/hlo/communication.h"
#include "sim/workload/hlo/matmul.h"

namespace slicesim::profile {
namespace {

using hlo::CollectiveNamedIn;
using hlo::Half;
using hlo::Memory;
using hlo::Role;

// "%name = shape opcode(shape %operand, ...), attributes". An event repeats its operands' shapes.
Instruction ParseLine(const EventInfo& info) {
  Instruction read;
  hlo::Scanner in(info.text);
  read.line.name = in.Word();
  in.Expect("=");
  read.line.shape = hlo::ReadShape(in);
  read.line.opcode = in.Word();
  in.Expect("(");
  in.ListUntil(")", [&] {
    if (!in.Sees("%")) std::ranges::move(hlo::ReadShape(in), std::back_inserter(read.operands));
    const absl::string_view name = in.Word();
    if (read.first_operand.empty()) read.first_operand = name;
  });
  read.line.attributes = in.rest();
  if (in.ok()) return read;
  // The category of most instructions that are no fusion is their opcode.
  return {.line = {.name = info.name, .opcode = info.category}};
}

// A TPU spreads some collectives over several fusions, and names the first and the last.
bool IsFusedHalf(const hlo::Instruction& line) {
  return absl::StartsWith(line.name, "async-collective-");
}

void SplitOffHalf(hlo::Instruction& line) {
  const auto is = [&](absl::string_view half) {
    return absl::ConsumeSuffix(&line.opcode, half) ||
           (IsFusedHalf(line) && absl::StrContains(line.name, half));
  };
  line.half = is("-start") ? Half::kStart : is("-done") ? Half::kDone : Half::kWhole;
  line.role = hlo::RoleOfOpcode(line.opcode);
}

bool IsProduct(const EventInfo& info, const hlo::Instruction& line) {
  return line.role == Role::kMatmul || absl::StrContains(info.category, "convolution");
}

// A send starts the transfer, and the done of the matching recv ends it. A recv and a send-done are
// neither half.
void ReadDcnTransfer(Instruction& read) {
  read.over_dcn = true;
  read.collective = hlo::CollectiveOverDcn(read.line);
  if (read.line.opcode == "send")
    read.line.half = read.line.half == Half::kWhole ? Half::kStart : Half::kWhole;
}

// A fusion or an asynchronous call shows a collective only in its names and in the HloProto.
void ReadWrapper(const EventInfo& info, const Program& program, Instruction& read) {
  const absl::string_view callee = read.line.Attribute("calls");
  const bool computes_beside =
      IsProduct(info, read.line) || absl::StrContains(callee, "async_collective_fusion");
  if (computes_beside && !IsFusedHalf(read.line)) return;
  if (read.line.Attribute("kind") != "kLoop") {
    read.collective =
        CollectiveNamedIn(absl::StrCat(info.category, " ", read.line.name, " ", callee));
  }
  const auto inner = program.collectives.find(read.line.name);
  if (inner == program.collectives.end()) return;
  read.inner = &inner->second;
  if (read.collective != Collective::kReduceScatter)
    read.collective = CollectiveNamedIn(read.inner->opcode);
}

Bytes SizeIn(Memory memory, const Instruction& instruction) {
  Bytes size;
  for (const hlo::Shape* arrays : {&instruction.line.shape, &instruction.operands}) {
    for (const hlo::Array& array : *arrays) size += array.memory == memory ? array.Size() : Bytes();
  }
  return size;
}

Purpose PurposeOf(const Instruction& read) {
  const Role role = read.line.role;
  if (read.collective || read.over_dcn || IsFusedHalf(read.line)) return Purpose::kCollective;
  const bool calls = role == Role::kWhile || role == Role::kConditional || role == Role::kCall;
  if (calls && read.line.half == Half::kWhole) return Purpose::kEnclosing;
  const bool with_host = role == Role::kTransfer || SizeIn(Memory::kHost, read) > Bytes();
  return with_host ? Purpose::kHostCopy : Purpose::kCompute;
}

// Without a breakdown: all that it accesses, less its arrays on the chip.
Bytes HbmBytesOf(const EventInfo& info, const Instruction& instruction) {
  if (info.hbm_bytes) return *info.hbm_bytes;
  if (instruction.line.shape.empty()) return info.bytes;
  return std::clamp(info.bytes - SizeIn(Memory::kOnChip, instruction), Bytes(),
                    SizeIn(Memory::kHbm, instruction));
}

// The two largest operands of a fusion are taken for those of its product.
Precision PrecisionOf(hlo::Shape operands, const Hardware& hardware) {
  if (operands.size() < 2) return Precision::kBf16;
  std::ranges::stable_sort(operands, std::greater(), &hlo::Array::Elements);
  return hlo::ProductPrecision(operands[0], std::max(operands[0].bits, operands[1].bits), hardware);
}

KernelClass ClassOf(const EventInfo& info, const hlo::Instruction& line) {
  if (IsProduct(info, line)) return KernelClass::kProduct;
  if (line.opcode == "custom-call" && info.flops > Flops()) return KernelClass::kAttention;
  // A fusion's scope ends with the JAX primitive at its root.
  const std::string what =
      absl::StrCat(line.opcode, " ", info.scope.substr(info.scope.rfind('/') + 1));
  const bool by_rows = absl::StrContains(what, "gather") || absl::StrContains(what, "scatter") ||
                       absl::StrContains(what, "sort");
  return by_rows ? KernelClass::kGather : KernelClass::kElementwise;
}

}  // namespace

Instruction ReadInstruction(const EventInfo& info, const Program& program) {
  Instruction read = ParseLine(info);
  SplitOffHalf(read.line);
  if (hlo::IsDcnTransfer(read.line)) {
    ReadDcnTransfer(read);
  } else if (read.line.role == Role::kCollective) {
    read.collective = CollectiveNamedIn(read.line.opcode);
  } else if (read.line.role == Role::kFusion || read.line.opcode == "async" ||
             read.line.shape.empty()) {
    ReadWrapper(info, program, read);
  }
  read.purpose = PurposeOf(read);
  return read;
}

std::optional<Kernel> KernelOf(const EventInfo& info, const Instruction& instruction,
                               const Hardware& hardware) {
  // The halves of a copy carry its bytes, but it runs between them.
  if (instruction.line.half != Half::kWhole) return std::nullopt;
  if (info.flops == Flops() && info.bytes == Bytes()) return std::nullopt;
  Kernel kernel{.kind = ClassOf(info, instruction.line), .bytes = HbmBytesOf(info, instruction)};
  // XProf counts the vector unit's FLOPs too.
  if (kernel.kind == KernelClass::kProduct || kernel.kind == KernelClass::kAttention) {
    kernel.flops = info.flops;
    kernel.precision = PrecisionOf(instruction.operands, hardware);
  }
  return kernel;
}

}  // namespace slicesim::profile
