#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/cli/simulate.h"
#include "sim/report/run_report.h"

namespace slicesim {
namespace {

struct RunFlags {
  std::string scenario;
  std::vector<std::string> settings;
  Detail detail = Detail::kFolded;
  Output output;
};

absl::Status RunCommand(const RunFlags& flags) {
  ASSIGN_OR_RETURN(const ScenarioFile file, LoadScenarioFile(flags.scenario, flags.settings));
  ASSIGN_OR_RETURN(const proto::Result result, RunWithProgress(file, {.detail = flags.detail}));
  return Print(flags.output, result, ToText, ToCsv);
}

}  // namespace

Action DeclareRun(CLI::App& command) {
  const auto flags = std::make_shared<RunFlags>();
  command.description("Simulate one scenario");
  command.add_option("SCENARIO", flags->scenario, "A YAML file, or - for standard input")
      ->required();
  AddSetFlag(command, flags->settings);
  AddDetailFlag(command, flags->detail);
  AddOutputFlags(command, flags->output);
  AddExamples(command, {"slicesim run scenarios/multislice_all_reduce.yaml",
                        "slicesim run scenarios/multislice_all_reduce.yaml --set "
                        "'workload.ops[1].size=4GiB' --format json"});
  return [flags] { return RunCommand(*flags); };
}

}  // namespace slicesim
