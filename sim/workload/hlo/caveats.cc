#include "sim/workload/hlo/caveats.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"

namespace slicesim::hlo {
namespace {

constexpr size_t kMostNamed = 3;

struct Wording {
  Caveat caveat;
  const char* code;
  const char* noun;
  const char* consequence;
};

constexpr Wording kWordings[] = {
    {Caveat::kOpaqueKernel, "uncosted_op", "opaque kernel",
     "Only memory traffic is charged, so the real step is slower. Give a Pallas kernel a "
     "cost_estimate, or add its profiled time."},
    {Caveat::kHostTransfer, "uncosted_op", "unpriced transfer",
     "No time is charged. Compile the step without callbacks and debug prints."},
    {Caveat::kRaggedSize, "uncosted_op", "ragged all-to-all",
     "What it sends is known only at run time, so its whole input is charged, spread evenly. "
     "Uneven routing is slower; a buffer that is part empty is faster."},
    {Caveat::kDcnTarget, "uncosted_op", "DCN transfer",
     "Its peers cannot be read, so every slice takes part, and a one-to-one transfer goes to the "
     "next slice. Check that against the program."},
    {Caveat::kBranch, "uncosted_op", "conditional",
     "The branch is chosen at run time, so the costliest is charged. To time another, compile "
     "the step with the choice fixed."},
    {Caveat::kTripCount, "unknown_trip_count", "loop",
     "No trip count can be read, so one pass is charged. Set workload.hlo.trip_count."},
};

// "%attention.1 (custom-call "tpu_custom_call", from jit(step)/pallas_call)".
std::string Label(const Instruction& instruction) {
  const std::string target = AsUtf8(instruction.Attribute("custom_call_target"));
  const std::string source = instruction.Source();
  return absl::StrCat("%", instruction.name, " (", instruction.opcode, target.empty() ? "" : " ",
                      target, source.empty() ? "" : " from ", source, ")");
}

std::string Labels(const std::vector<const Instruction*>& instructions) {
  std::vector<std::string> labels;
  for (const Instruction* instruction : instructions) {
    if (labels.size() == kMostNamed)
      return absl::StrCat(absl::StrJoin(labels, ", "), " and others");
    labels.push_back(Label(*instruction));
  }
  return absl::StrJoin(labels, ", ");
}

}  // namespace

std::vector<Finding> Caveats::Findings() const {
  std::vector<Finding> findings;
  for (const auto& [caveat, code, noun, consequence] : kWordings) {
    if (CountOf(caveat) == 0) continue;
    findings.push_back({code, absl::StrCat("The program has ", Count(CountOf(caveat), noun), ": ",
                                           Labels(noted_.at(caveat)), ". ", consequence)});
  }
  return findings;
}

Finding Caveats::CpuDump(bool as_tpu) const {
  std::vector<std::string> inflations;
  if (const size_t widened = CountOf(Caveat::kWidened)) {
    inflations.push_back(absl::StrCat("widened the type of ", Count(widened, "collective")));
  }
  if (const size_t scattered = CountOf(Caveat::kScattered)) {
    inflations.push_back(absl::StrCat("seems to have written ", Count(scattered, "reduce-scatter"),
                                      " as all-reduce"));
  }
  std::string message =
      "This program was not compiled for a TPU, whose compiler fuses and overlaps differently.";
  if (!inflations.empty()) {
    absl::StrAppend(&message, " The CPU back end ", absl::StrJoin(inflations, " and "),
                    ", which doubles their traffic; ",
                    as_tpu ? "as_tpu has undone that." : "set workload.hlo.as_tpu to undo that.");
  }
  if (const size_t dense = CountOf(Caveat::kDenseRagged)) {
    absl::StrAppend(&message, " It seems to have ", Count(dense, "ragged dot"),
                    " in the CPU's dense form, where every row meets every group, so those FLOPs "
                    "are too high by the number of groups.");
  }
  if (const size_t dense = CountOf(Caveat::kDenseDepthwise)) {
    absl::StrAppend(&message, " It seems to compute the weight gradient of ",
                    Count(dense, "depthwise convolution"),
                    " densely, so those FLOPs are too high by the number of channels.");
  }
  if (const size_t rolled = CountOf(Caveat::kRolledRandom)) {
    absl::StrAppend(&message, " It makes random bits in ", Count(rolled, "loop"),
                    " over whole arrays, where a TPU needs one kernel; ",
                    as_tpu ? "as_tpu charges no time for the passes."
                           : "set workload.hlo.as_tpu to leave the passes out.");
  }
  return {"cpu_dump", message + " For the closest figure, compile for a TPU."};
}

}  // namespace slicesim::hlo
