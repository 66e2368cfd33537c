#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/cli/sweep_output.h"
#include "sim/search/sweep/merge.h"

namespace slicesim {
namespace {

struct MergeFlags {
  std::vector<std::string> files;
  SweepOutput printing;
};

absl::Status MergeCommand(const MergeFlags& flags) {
  RETURN_IF_ERROR(CheckDistinctOutputs({flags.printing.output.path, flags.printing.html}));
  ASSIGN_OR_RETURN(proto::SweepResult sweep, MergeShards(flags.files));
  return PrintSweep(flags.printing, std::move(sweep));
}

}  // namespace

Action DeclareMerge(CLI::App& command) {
  const auto flags = std::make_shared<MergeFlags>();
  command.description("Join the shards of a sweep into the result of the whole sweep");
  command.add_option("FILE", flags->files, "The JSON of each shard, in any order")->required();
  AddSweepOutputFlags(command, flags->printing);
  AddExamples(command,
              {"slicesim merge shard-*.json", "slicesim merge shard-*.json --output sweep.csv"});
  return [flags] { return MergeCommand(*flags); };
}

}  // namespace slicesim
