#include "sim/workload/hlo/communication.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace slicesim::hlo {
namespace {

constexpr char kDcnTransferType[] = "_xla_megascale_transfer_type";

struct Spelling {
  Collective collective;
  const char* opcode;
  const char* dcn_transfer_type;
};

// The first that fits applies, so a fusion named "all-reduce-scatter" is a reduce-scatter.
constexpr Spelling kSpellings[] = {
    {Collective::kReduceScatter, "reduce-scatter", "REDUCE_SCATTER"},
    {Collective::kAllReduce, "all-reduce", "ALL_REDUCE"},
    {Collective::kAllGather, "all-gather", "ALL_GATHER"},
    {Collective::kAllToAll, "all-to-all", "ALL_TO_ALL"},
    {Collective::kAllToAll, "ragged-all-to-all", "RAGGED_ALL_TO_ALL"},
    {Collective::kPermute, "collective-permute", "ONE_TO_ONE"},
    {Collective::kBroadcast, "collective-broadcast", "BROADCAST"},
};

}  // namespace

std::optional<Collective> CollectiveNamedIn(absl::string_view words) {
  const std::string text = absl::StrReplaceAll(absl::AsciiStrToLower(words), {{"_", "-"}});
  for (const Spelling& spelling : kSpellings) {
    if (absl::StrContains(text, spelling.opcode)) return spelling.collective;
  }
  return std::nullopt;
}

bool SendsFirstOperandOnly(const Instruction& collective) {
  return collective.opcode == "ragged-all-to-all" || !collective.Attribute("slice_sizes").empty();
}

bool IsDcnTransfer(const Instruction& instruction) {
  return instruction.role == Role::kTransfer &&
         absl::StrContains(instruction.attributes, kDcnTransferType);
}

std::optional<Collective> CollectiveOverDcn(const Instruction& transfer) {
  const absl::string_view type = QuotedField(transfer.attributes, kDcnTransferType);
  for (const Spelling& spelling : kSpellings) {
    if (type == spelling.dcn_transfer_type) return spelling.collective;
  }
  return std::nullopt;
}

absl::string_view RendezvousOf(const Instruction& transfer) {
  return QuotedField(transfer.attributes, "_xla_host_transfer_rendezvous");
}

}  // namespace slicesim::hlo
