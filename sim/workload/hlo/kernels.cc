#include "sim/workload/hlo/kernels.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/workload/hlo/cpu_idioms.h"
#include "sim/workload/hlo/matmul.h"

namespace slicesim::hlo {
namespace {

constexpr size_t kMostFusedCollectives = 64;

bool IsIn(Memory memory, const Shape& shape) {
  return std::ranges::any_of(shape, [&](const Array& array) { return array.memory == memory; });
}

bool IsBf16OrF32(const Shape& shape) {
  return shape.size() == 1 && (shape[0].type == "bf16" || shape[0].type == "f32");
}

Kernel Joined(const Kernel& a, const Kernel& b) {
  Kernel larger = a.flops * a.passes >= b.flops * b.passes ? a : b;
  larger.flops = a.flops + b.flops;
  return larger;
}

}  // namespace

absl::Status AtInstruction(const Module& module, const Instruction& instruction,
                           const absl::Status& status) {
  return AtPlace(absl::StrCat(module.PlaceOf(instruction.name), ": %", instruction.name), status);
}

absl::Status Kernels::Fuse(int computation) {
  Contents& whole = fused_[computation];
  for (int index = 0; index < module_.computations[computation].size(); ++index) {
    ASSIGN_OR_RETURN(const Contents part, ContentsOf({computation, index}));
    whole.kernel = Joined(whole.kernel, part.kernel);
    whole.collectives.insert(whole.collectives.end(), part.collectives.begin(),
                             part.collectives.end());
    whole.sent += part.sent;
    whole.starts_collective |= part.starts_collective;
    whole.ends_collective |= part.ends_collective;
    whole.only_converts &= part.only_converts;
    if (whole.collectives.size() > kMostFusedCollectives ||
        whole.kernel.flops > Flops(kMaxMagnitude)) {
      return AtInstruction(
          module_, module_.computations[computation][index],
          BadInput(absl::StrCat("its fusion is past the limit of ",
                                Count(kMostFusedCollectives, "collective"), " or 1e30 FLOPs"),
                   "use the dump as XLA printed it"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Contents> Kernels::ContentsOf(Site site) {
  const Computation& computation = module_.computations[site.computation];
  const Instruction& instruction = computation[site.instruction];
  Contents contents{.only_converts =
                        IsBf16OrF32(instruction.shape) &&
                        (instruction.role == Role::kFree || instruction.opcode == "convert")};
  switch (instruction.role) {
    case Role::kFusion:
    case Role::kCall:
      return fused_[instruction.callees[0]];
    case Role::kMatmul: {
      const int bits = std::max(OperandBits(site, 0), OperandBits(site, 1));
      const absl::StatusOr<Kernel> product =
          ProductKernel(computation, instruction, bits, hardware_);
      if (!product.ok()) return AtInstruction(module_, instruction, product.status());
      if (bits >= 32 && product->passes == 1) caveats_.Note(Caveat::kOnePass, instruction);
      contents.kernel = *product;
      break;
    }
    case Role::kCollective:
      contents.collectives.push_back(site);
      break;
    case Role::kFree:
      if (instruction.opcode != "custom-call") break;
      contents.starts_collective =
          instruction.Attribute("custom_call_target") == "\"AsyncCollectiveStart\"";
      contents.ends_collective =
          instruction.Attribute("custom_call_target") == "\"AsyncCollectiveDone\"";
      break;
    case Role::kStreaming:
      if (MasksRaggedGroups(computation, instruction))
        caveats_.Note(Caveat::kDenseRagged, instruction);
      if (MasksDepthwiseGradient(computation, instruction))
        caveats_.Note(Caveat::kDenseDepthwise, instruction);
      break;
    case Role::kTransfer:
    case Role::kWhile:
    case Role::kConditional:
    case Role::kOpaque:
      ReadCostEstimate(instruction, contents);
      break;
  }
  return contents;
}

// The author of a Pallas kernel may have stated its cost.
void Kernels::ReadCostEstimate(const Instruction& kernel, Contents& contents) {
  const auto stated = [&](const char* key) {
    return ConfigNumber(kernel, "cost_estimate", key).value_or(0);
  };
  contents.kernel.flops = Flops(stated("flops"));
  contents.sent = Bytes(stated("remote_bytes_transferred"));
  if (contents.kernel.flops > Flops()) contents.kernel.kind = KernelClass::kAttention;
  if (contents.sent > Bytes()) return caveats_.Note(Caveat::kKernelPeers, kernel);
  if (contents.kernel.flops == Flops()) caveats_.Note(Caveat::kOpaqueKernel, kernel);
  if (ConfigFlag(kernel, "has_communication")) caveats_.Note(Caveat::kKernelTraffic, kernel);
}

int Kernels::OperandBits(Site site, int operand) const {
  const Computation& computation = module_.computations[site.computation];
  const int source = computation[site.instruction].operands[operand];
  const int program_bits = dataflow_.Of(site.computation, source)[0].program_bits;
  return narrow_ && program_bits > 0 ? program_bits : computation[source].shape[0].bits;
}

Bytes Kernels::SizeOnTpu(const Array& array, const ArrayFlow& flow) const {
  if (narrow_ && flow.program_bits > 0) return Bytes(array.Elements() * flow.program_bits / 8);
  const bool narrowed = narrow_ && array.type == "f32" && (flow.widened || !flow.demand.exact);
  return narrowed ? array.Size() / 2 : array.Size();
}

Bytes Kernels::SizeOnTpu(Site site, size_t array) const {
  return SizeOnTpu(module_.computations[site.computation][site.instruction].shape[array],
                   dataflow_.Of(site.computation, site.instruction)[array]);
}

bool Kernels::IsUndoneConversion(const Computation& computation,
                                 const Instruction& instruction) const {
  if (!narrow_ || instruction.operands.empty()) return false;
  if (instruction.role == Role::kFusion) return fused_[instruction.callees[0]].only_converts;
  return instruction.opcode == "convert" && IsBf16OrF32(instruction.shape) &&
         IsBf16OrF32(computation.Operand(instruction, 0).shape);
}

Traffic Kernels::TrafficOf(Site site) const {
  const Computation& computation = module_.computations[site.computation];
  const Instruction& kernel = computation[site.instruction];
  Traffic traffic;
  for (int operand = 0; operand < kernel.operands.size(); ++operand) {
    const Instruction& source = computation.Operand(kernel, operand);
    const std::span<const ArrayFlow> flows =
        dataflow_.Of(site.computation, kernel.operands[operand]);
    const double share = dataflow_.DemandOf(computation, kernel, operand).Share();
    for (size_t i = 0; i < flows.size(); ++i) {
      const Bytes read = SizeOnTpu(source.shape[i], flows[i]) * share;
      if (source.shape[i].memory == Memory::kHost) {
        traffic.from_host += read;
      } else if (source.shape[i].memory == Memory::kHbm || WasPrefetched(computation, source)) {
        traffic.hbm += read;
      }
    }
  }
  const std::span<const ArrayFlow> flows = dataflow_.Of(site.computation, site.instruction);
  const bool copies =
      kernel.role == Role::kStreaming &&
      (Rearranges(kernel.opcode) || Selects(kernel.opcode) || kernel.opcode == "concatenate");
  for (size_t i = 0; i < flows.size(); ++i) {
    const Bytes written =
        SizeOnTpu(kernel.shape[i], flows[i]) * (copies ? 1 : flows[i].written_share);
    if (kernel.shape[i].memory == Memory::kHost) traffic.to_host += written;
    if (kernel.shape[i].memory == Memory::kHbm) traffic.hbm += written;
  }
  return traffic;
}

std::vector<Kernel> Kernels::KernelsOf(const Contents& contents, const Traffic& traffic) const {
  if (narrow_ && contents.only_converts) return {};
  Kernel kernel = contents.kernel;
  kernel.bytes = traffic.hbm;
  return {kernel};
}

bool Kernels::IsPrefetch(const Computation& computation, const Instruction& instruction) const {
  if (instruction.half != Half::kStart || instruction.operands.empty()) return false;
  absl::string_view opcode = instruction.opcode;
  if (instruction.role == Role::kCall) {
    const Computation& wrapped = module_.computations[instruction.callees[0]];
    opcode = wrapped[wrapped.root].opcode;
  }
  return (opcode == "copy" || opcode == "slice" || opcode == "dynamic-slice") &&
         IsIn(Memory::kOnChip, instruction.shape) &&
         IsIn(Memory::kHbm, computation.Operand(instruction, 0).shape);
}

bool Kernels::WasPrefetched(const Computation& computation, const Instruction& value) const {
  // A done, a bitcast, a join of slices and another bitcast may lie between.
  constexpr int kMostAliases = 6;
  const Instruction* source = &value;
  for (int i = 0; i < kMostAliases && source->role == Role::kFree && !source->operands.empty();
       ++i) {
    source = &computation.Operand(*source, 0);
  }
  return IsPrefetch(computation, *source);
}

}  // namespace slicesim::hlo
