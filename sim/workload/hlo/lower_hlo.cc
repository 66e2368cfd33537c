#include "sim/workload/hlo/lower_hlo.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/limits.h"
#include "proto/scenario.pb.h"
#include "sim/workload/hlo/parser.h"
#include "sim/workload/hlo/routine_builder.h"

namespace slicesim {
namespace hlo {
namespace {

constexpr char kFileKey[] = "workload.hlo.file";

// Before the partitioner has run, shapes are those of the whole mesh and collectives are missing.
absl::Status RefuseUncompiled(const Module& module) {
  if (!module.header || module.header->scheduled ||
      absl::StrContains(module.computations[module.entry].name, "_spmd")) {
    return absl::OkStatus();
  }
  const bool awaits_sharding = module.AnyInstruction([](const Instruction& instruction) {
    return absl::StrContains(instruction.attributes, "sharding={devices=") ||
           absl::StrContains(instruction.attributes, "xla.sdy.");
  });
  if (!awaits_sharding) return absl::OkStatus();
  return BadInput(
      absl::StrCat(module.file, ": this HLO is not compiled yet, so it is not split over devices"),
      "save jax.jit(f).lower(...).compile().as_text(), or the after_optimizations.txt of an XLA "
      "dump");
}

bool IsForTpu(const Module& module) {
  return module.AnyInstruction([](const Instruction& instruction) {
    return std::ranges::any_of(instruction.shape, &Array::tiled);
  });
}

// How the entry reaches a computation. One may be reached in both ways.
struct Reach {
  bool run = false;
  bool fused = false;
};

std::vector<Reach> ReachOf(const Module& module) {
  std::vector<Reach> reach(module.entry + 1);
  reach[module.entry].run = true;
  for (int caller = module.entry; caller >= 0; --caller) {
    for (const Instruction& instruction : module.computations[caller].instructions) {
      for (const int callee : instruction.callees) {
        const bool fuses = instruction.role == Role::kFusion;
        reach[callee].run |= reach[caller].run && !fuses;
        reach[callee].fused |= reach[caller].fused || (reach[caller].run && fuses);
      }
    }
  }
  return reach;
}

absl::StatusOr<std::vector<Routine>> BuildRoutines(const Lowering& lowering) {
  const std::vector<Reach> reach = ReachOf(lowering.module);
  std::vector<Routine> routines(reach.size());
  for (int index = 0; index < reach.size(); ++index) {
    if (reach[index].fused) RETURN_IF_ERROR(lowering.kernels.Fuse(index));
    if (!reach[index].run) continue;
    ASSIGN_OR_RETURN(routines[index], BuildRoutine(lowering, index, routines));
  }
  return routines;
}

absl::StatusOr<Workload> LowerModule(const Module& module, const proto::Hlo& spec,
                                     const Machine& machine, const Mesh& mesh) {
  RETURN_IF_ERROR(RefuseUncompiled(module));
  ASSIGN_OR_RETURN(const Ranks ranks, Ranks::Match(module, machine, mesh));
  const bool for_tpu = IsForTpu(module);
  const Inflation inflation = for_tpu         ? Inflation::kNone
                              : spec.as_tpu() ? Inflation::kUndo
                                              : Inflation::kReport;
  Workload workload;
  Caveats caveats;
  const Dataflow dataflow(module);
  Kernels kernels(module, dataflow, machine.hardware(), inflation == Inflation::kUndo, caveats);
  Collectives collectives(module, dataflow, ranks, machine, mesh, inflation, workload.graph,
                          caveats);
  OpTable ops;
  Lowering lowering{module, kernels, collectives, caveats, ops, CostModel(machine.hardware())};
  lowering.in_order = for_tpu && (!module.header || module.header->scheduled);
  lowering.inflation = inflation;
  if (spec.has_trip_count()) lowering.trip_count = spec.trip_count();

  ASSIGN_OR_RETURN(const std::vector<Routine> routines, BuildRoutines(lowering));
  Unroll(routines, module.entry, std::move(ops).TakeOps(), workload.graph);
  workload.findings = caveats.Findings();
  if (!for_tpu) workload.findings.push_back(caveats.CpuDump(spec.as_tpu()));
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
  if (!workload.ok()) return Blame(hlo::kFileKey, workload.status());
  return workload;
}

}  // namespace slicesim
