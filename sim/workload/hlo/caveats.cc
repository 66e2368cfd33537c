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
     "cost_estimate, or put its profiled time in workload.hlo.kernel_times."},
    {Caveat::kKernelPeers, "uncosted_op", "communicating kernel",
     "Its peers are not in the dump, so what it sends is charged as an all-gather over the whole "
     "slice, beside its arithmetic. Over fewer links it is slower: put its profiled time in "
     "workload.hlo.kernel_times."},
    {Caveat::kKernelTraffic, "uncosted_op", "communicating kernel",
     "What it sends is not stated, so that takes no time. Give its cost_estimate "
     "remote_bytes_transferred, or put its profiled time in workload.hlo.kernel_times."},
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

std::string Labels(const Module& module, const std::vector<const Instruction*>& instructions) {
  std::vector<std::string> labels;
  for (const Instruction* instruction : instructions) {
    if (labels.size() == kMostNamed)
      return absl::StrCat(absl::StrJoin(labels, ", "), " and others");
    labels.push_back(module.Label(*instruction));
  }
  return absl::StrJoin(labels, ", ");
}

// The CPU back end drops copies to the host. Only the header remembers those at the boundary.
std::string LostOffloading(const Module& module) {
  Bytes on_host;
  for (const Array& array : module.header.value_or(Header()).boundary) {
    if (array.memory == Memory::kHost) on_host += array.Size();
  }
  if (on_host == Bytes())
    return " Any offloading to the host is lost: it takes no time, and frees no HBM.";
  return absl::StrCat(" It has ", Format(on_host),
                      " of arguments and results in host memory, but the CPU back end drops all "
                      "offloading: they count as HBM, and take no time over PCIe.");
}

}  // namespace

void Caveats::Withdraw(const Instruction& kernel) {
  for (auto& [caveat, instructions] : noted_) {
    if (!instructions.empty() && instructions.back() == &kernel) instructions.pop_back();
  }
}

std::vector<Finding> Caveats::Findings(const Module& module) const {
  std::vector<Finding> findings;
  for (const auto& [caveat, code, noun, consequence] : kWordings) {
    if (CountOf(caveat) == 0) continue;
    findings.push_back({code, absl::StrCat("The program has ", Count(CountOf(caveat), noun), ": ",
                                           Labels(module, noted_.at(caveat)), ". ", consequence)});
  }
  return findings;
}

Finding Caveats::CpuDump(const Module& module, bool as_tpu) const {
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
  if (CountOf(Caveat::kOnePass) > 0 && module.header && module.header->partitions > 1) {
    absl::StrAppend(&message,
                    " Products of f32 take one bf16 pass: an algorithm such as BF16_BF16_F32_X3 is "
                    "lost in a dump for several CPUs, so write it as precision high or highest.");
  }
  absl::StrAppend(&message, LostOffloading(module),
                  " For the closest figure, compile for a TPU, as docs/hlo.md shows.");
  return {"cpu_dump", message};
}

}  // namespace slicesim::hlo
