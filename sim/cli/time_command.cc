#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "sim/cli/command.h"
#include "sim/cli/simulate.h"
#include "sim/report/run_report.h"

namespace slicesim {
namespace {

struct TimeFlags {
  std::string op;
  std::string sizes;
  std::string type;
  std::vector<std::string> settings;
  Detail detail = Detail::kFolded;
  Output output;
};

// Appends copies of the workload's one op, each twice the size of the last, up to `largest`.
absl::Status AddDoublings(absl::string_view largest, proto::Workload& workload) {
  ASSIGN_OR_RETURN(const Bytes last, ParseBytes(largest));
  proto::Op op = workload.ops(0);
  if (op.size() == 0 || op.size() > last.value()) {
    return BadInput(
        absl::StrCat("doubling ", Format(Bytes(op.size())), " never reaches ", Format(last)),
        "give the smaller size first, and above 0, as in 1KiB..1GiB");
  }
  while (2 * op.size() <= last.value()) {
    op.set_size(2 * op.size());
    *workload.add_ops() = op;
  }
  return absl::OkStatus();
}

absl::Status TimeCommand(const TimeFlags& flags) {
  const std::vector<std::string> range = absl::StrSplit(flags.sizes, absl::MaxSplits("..", 1));
  ASSIGN_OR_RETURN(ScenarioFile file, ScenarioFromArguments({{"slice.accelerator_type", flags.type},
                                                             {"workload.ops[0].op", flags.op},
                                                             {"workload.ops[0].size", range[0]}},
                                                            flags.settings));
  if (range.size() == 2 && !file.spec.workload().ops().empty()) {
    const absl::Status doubled = AddDoublings(range[1], *file.spec.mutable_workload());
    if (!doubled.ok()) return AtPlace("argument " + Quoted(flags.sizes), doubled);
  }
  ASSIGN_OR_RETURN(const proto::Result result, RunWithProgress(file, {.detail = flags.detail}));
  return Print(flags.output, result, ToTimingText, ToCsv);
}

}  // namespace

Action DeclareTime(CLI::App& command) {
  const auto flags = std::make_shared<TimeFlags>();
  command.description("Time one collective, with no file");
  command
      .add_option("OP", flags->op,
                  "all_reduce, reduce_scatter, all_gather, all_to_all, permute or broadcast")
      ->required();
  command
      .add_option("SIZE", flags->sizes,
                  "The whole buffer on one device; 1KiB..1GiB doubles it from row to row")
      ->required();
  command.add_option("TYPE", flags->type, "An accelerator type, such as v5p-128")->required();
  AddSetFlag(command, flags->settings);
  AddDetailFlag(command, flags->detail);
  AddOutputFlags(command, flags->output);
  AddExamples(command,
              {"slicesim time all_reduce 1GiB v5p-128",
               "slicesim time all_gather 1KiB..1GiB v6e-256 --format csv",
               "slicesim time all_reduce 1GiB v5p-128 --set slice.node_count=4",
               "slicesim time all_reduce 1GiB v4-128 --set 'workload.ops[0].algorithm=ring'"});
  return [flags] { return TimeCommand(*flags); };
}

}  // namespace slicesim
