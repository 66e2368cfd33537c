#include "sim/workload/hlo/lower_hlo.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/limits.h"
#include "proto/scenario.pb.h"
#include "sim/workload/hlo/memory.h"
#include "sim/workload/hlo/parser.h"
#include "sim/workload/hlo/routine_builder.h"

namespace slicesim {
namespace hlo {
namespace {

constexpr char kFileKey[] = "workload.hlo.file";

bool IsTiled(const Shape& shape) { return std::ranges::any_of(shape, &Array::tiled); }

// Before the partitioner has run, shapes are those of the whole mesh and collectives are missing.
bool AwaitsSharding(const Module& module) {
  return !absl::StrContains(module.computations[module.entry].name, "_spmd") &&
         module.AnyInstruction([](const Instruction& instruction) {
           return absl::StrContains(instruction.attributes, "sharding={devices=") ||
                  absl::StrContains(instruction.attributes, "xla.sdy.");
         });
}

// A TPU's program has tiles in its header from the start, and in its body only once compiled.
bool AwaitsFusion(const Module& module, const Header& header) {
  if (module.AnyInstruction([](const Instruction& any) { return any.role == Role::kFusion; }))
    return false;
  return absl::StrContains(module.file, "before_optimizations") ||
         (IsTiled(header.boundary) && module.AnyInstruction([](const Instruction& instruction) {
           return instruction.role != Role::kFree && !IsTiled(instruction.shape);
         }));
}

absl::Status RefuseUncompiled(const Module& module) {
  if (!module.header || module.header->scheduled) return absl::OkStatus();
  const bool awaits_sharding = AwaitsSharding(module);
  if (!awaits_sharding && !AwaitsFusion(module, *module.header)) return absl::OkStatus();
  return BadInput(
      absl::StrCat(module.file, ": this HLO is not compiled yet, so ",
                   awaits_sharding ? "it is not split over devices" : "its ops are not fused"),
      "save jax.jit(f).lower(...).compile().as_text(), or the after_optimizations.txt of an XLA "
      "dump");
}

// How the entry reaches each computation. One may be reached in both ways.
struct Reach {
  std::vector<bool> run;
  std::vector<bool> fused;
};

Reach ReachOf(const Module& module) {
  Reach reach{std::vector<bool>(module.entry + 1), std::vector<bool>(module.entry + 1)};
  reach.run[module.entry] = true;
  for (int caller = module.entry; caller >= 0; --caller) {
    for (const Instruction& instruction : module.computations[caller].instructions) {
      for (const int callee : instruction.callees) {
        const bool fuses = instruction.role == Role::kFusion;
        if (reach.run[caller] && !fuses) reach.run[callee] = true;
        if (reach.fused[caller] || (reach.run[caller] && fuses)) reach.fused[callee] = true;
      }
    }
  }
  return reach;
}

absl::StatusOr<std::vector<Routine>> BuildRoutines(const Lowering& lowering, const Reach& reach) {
  std::vector<Routine> routines(reach.run.size());
  for (int index = 0; index < routines.size(); ++index) {
    if (reach.fused[index]) RETURN_IF_ERROR(lowering.kernels.Fuse(index));
    if (!reach.run[index]) continue;
    ASSIGN_OR_RETURN(routines[index], BuildRoutine(lowering, index, routines));
  }
  RETURN_IF_ERROR(lowering.kernel_times.CheckAllUsed(lowering.module));
  return routines;
}

std::vector<Finding> FindingsOf(const Lowering& lowering, const Routine& entry,
                                const ProgramMemory& memory, Bytes usable) {
  const bool for_tpu = lowering.inflation == Inflation::kNone;
  std::vector<Finding> findings;
  for (const std::optional<Finding>& finding :
       {FindOutOfMemory(lowering.module, memory, usable, for_tpu),
        lowering.scores.FindUnfused(entry.scores, entry.weight, lowering.cost_model)}) {
    if (finding) findings.push_back(*finding);
  }
  std::ranges::move(lowering.caveats.Findings(lowering.module), std::back_inserter(findings));
  if (!for_tpu) {
    findings.push_back(
        lowering.caveats.CpuDump(lowering.module, lowering.inflation == Inflation::kUndo));
  }
  return findings;
}

absl::StatusOr<Workload> LowerModule(const Module& module, const proto::Hlo& spec,
                                     const Machine& machine, const Mesh& mesh) {
  RETURN_IF_ERROR(RefuseUncompiled(module));
  ASSIGN_OR_RETURN(const Ranks ranks, Ranks::Match(module, machine, mesh));
  ASSIGN_OR_RETURN(KernelTimes kernel_times, KernelTimes::Read(spec));
  const bool for_tpu =
      module.AnyInstruction([](const Instruction& any) { return IsTiled(any.shape); });
  const Inflation inflation = for_tpu         ? Inflation::kNone
                              : spec.as_tpu() ? Inflation::kUndo
                                              : Inflation::kReport;
  Workload workload;
  Caveats caveats;
  const Dataflow dataflow(module);
  const Scores scores(module);
  Kernels kernels(module, dataflow, machine.hardware(), inflation == Inflation::kUndo, caveats);
  Collectives collectives(module, dataflow, ranks, machine, mesh, inflation, workload.graph,
                          caveats);
  OpTable ops;
  Lowering lowering{module, kernels,      collectives, caveats,
                    ops,    kernel_times, scores,      CostModel(machine.hardware())};
  lowering.in_order = for_tpu && (!module.header || module.header->scheduled);
  lowering.inflation = inflation;
  if (spec.has_trip_count()) lowering.trip_count = spec.trip_count();

  const Reach reach = ReachOf(module);
  ASSIGN_OR_RETURN(const std::vector<Routine> routines, BuildRoutines(lowering, reach));
  Unroll(routines, module.entry, std::move(ops).TakeOps(), workload.graph);
  // Gaps follow from exact sizes and from the back end's packing, which is known only for the CPU.
  const ProgramMemory memory =
      MemoryOf(module, reach.run, kernels, /*with_gaps=*/!for_tpu && !kernels.narrows());
  for (const Buffer& buffer : memory.buffers) workload.graph.AddBuffer(buffer);
  workload.findings =
      FindingsOf(lowering, routines[module.entry], memory, machine.hardware().usable_hbm);
  return workload;
}

}  // namespace
}  // namespace hlo

absl::StatusOr<Workload> LowerHloText(absl::string_view text, const proto::Hlo& spec,
                                      const Machine& machine, const Mesh& mesh) {
  ASSIGN_OR_RETURN(const hlo::Module module, hlo::ParseModule(text, spec.file()));
  return hlo::LowerModule(module, spec, machine, mesh);
}

absl::StatusOr<Workload> LowerHlo(const proto::Hlo& spec, const std::filesystem::path& folder,
                                  const Machine& machine, const Mesh& mesh) {
  if (spec.file().empty()) {
    return BadKey("workload.hlo", "workload.hlo has no file",
                  "give the path of the compiled program's text, such as file: step.hlo");
  }
  const absl::StatusOr<std::string> text =
      ReadTextFile((folder / spec.file()).string(), kMaxHloBytes);
  if (!text.ok()) return Blame(hlo::kFileKey, text.status());
  absl::StatusOr<Workload> workload = LowerHloText(*text, spec, machine, mesh);
  if (!workload.ok() && BlamedKey(workload.status()).empty())
    return Blame(hlo::kFileKey, workload.status());
  return workload;
}

}  // namespace slicesim
