#include <iostream>

#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/cli/simulate.h"
#include "sim/report/run_page.h"
#include "sim/report/run_report.h"
#include "sim/report/timeline.h"
#include "sim/report/trace.h"

namespace slicesim {
namespace {

struct RunFlags {
  std::string scenario;
  std::vector<std::string> settings;
  Detail detail = Detail::kFolded;
  Output output;
  std::string trace;
  std::string html;
};

absl::Status WritePictures(const RunFlags& flags, const proto::Result& result) {
  if (!flags.trace.empty()) RETURN_IF_ERROR(WriteFile(flags.trace, ToTrace(result)));
  if (!flags.html.empty()) RETURN_IF_ERROR(WriteFile(flags.html, ToHtml(result)));
  if (result.recording().truncated()) std::cerr << kTruncatedTimeline << "\n";
  return absl::OkStatus();
}

absl::Status RunCommand(const RunFlags& flags) {
  RETURN_IF_ERROR(
      CheckDistinctOutputs({flags.output.path, flags.trace, flags.html}, flags.scenario));
  ASSIGN_OR_RETURN(const ScenarioFile file, LoadScenarioFile(flags.scenario, flags.settings));
  const bool draws = !flags.trace.empty() || !flags.html.empty();
  ASSIGN_OR_RETURN(proto::Result result, RunWithProgress(file, {.detail = flags.detail,
                                                                .record_timeline = draws,
                                                                .explore_load = true}));
  RETURN_IF_ERROR(WritePictures(flags, result));
  result.clear_recording();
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
  AddFileFlag(command, "--trace", flags->trace, "Also write a timeline for ui.perfetto.dev");
  AddHtmlFlag(command, flags->html);
  AddExamples(command, {"slicesim run scenarios/multislice_all_reduce.yaml --html run.html",
                        "slicesim run scenarios/multislice_all_reduce.yaml --set "
                        "'workload.ops[1].size=4GiB' --format json"});
  return [flags] { return RunCommand(*flags); };
}

}  // namespace slicesim
