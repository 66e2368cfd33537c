// `run`, and `profile`, which runs a scenario made of its arguments.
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
  std::string input;
  std::vector<std::string> settings;
  Detail detail = Detail::kFolded;
  Output output;
  std::string trace;
  std::string html;
};

struct ProfileFlags : RunFlags {
  std::string type;
  std::string module;
};

absl::Status WritePictures(const RunFlags& flags, const proto::Result& result) {
  if (!flags.trace.empty()) RETURN_IF_ERROR(WriteFile(flags.trace, ToTrace(result)));
  if (!flags.html.empty()) RETURN_IF_ERROR(WriteFile(flags.html, ToHtml(result)));
  if (result.recording().truncated()) std::cerr << kTruncatedTimeline << "\n";
  return absl::OkStatus();
}

absl::Status CheckOutputs(const RunFlags& flags) {
  return CheckDistinctOutputs({flags.output.path, flags.trace, flags.html}, flags.input);
}

absl::Status RunAndPrint(const ScenarioFile& file, const RunFlags& flags) {
  const bool draws = !flags.trace.empty() || !flags.html.empty();
  ASSIGN_OR_RETURN(proto::Result result, RunWithProgress(file, {.detail = flags.detail,
                                                                .record_timeline = draws,
                                                                .explore_load = true}));
  RETURN_IF_ERROR(WritePictures(flags, result));
  result.clear_recording();
  return Print(flags.output, result, ToText, ToCsv);
}

absl::Status RunCommand(const RunFlags& flags) {
  RETURN_IF_ERROR(CheckOutputs(flags));
  ASSIGN_OR_RETURN(const ScenarioFile file, LoadScenarioFile(flags.input, flags.settings));
  return RunAndPrint(file, flags);
}

absl::Status ProfileCommand(const ProfileFlags& flags) {
  RETURN_IF_ERROR(CheckOutputs(flags));
  std::vector<std::pair<const char*, std::string>> arguments = {
      {"slice.accelerator_type", flags.type}, {"workload.profile.file", flags.input}};
  if (!flags.module.empty()) arguments.emplace_back("workload.profile.module", flags.module);
  ASSIGN_OR_RETURN(const ScenarioFile file, ScenarioFromArguments(arguments, flags.settings));
  return RunAndPrint(file, flags);
}

void AddRunFlags(CLI::App& command, RunFlags& flags) {
  AddSetFlag(command, flags.settings);
  AddDetailFlag(command, flags.detail);
  AddOutputFlags(command, flags.output);
  AddFileFlag(command, "--trace", flags.trace, "Also write a timeline for ui.perfetto.dev");
  AddHtmlFlag(command, flags.html);
}

}  // namespace

Action DeclareRun(CLI::App& command) {
  const auto flags = std::make_shared<RunFlags>();
  command.description("Simulate one scenario");
  command.add_option("SCENARIO", flags->input, "A YAML file, or - for standard input")->required();
  AddRunFlags(command, *flags);
  AddExamples(command, {"slicesim run scenarios/multislice_all_reduce.yaml --html run.html",
                        "slicesim run scenarios/multislice_all_reduce.yaml --set "
                        "'workload.ops[1].size=4GiB' --format json"});
  return [flags] { return RunCommand(*flags); };
}

Action DeclareProfile(CLI::App& command) {
  const auto flags = std::make_shared<ProfileFlags>();
  command.description("Say where a profiled step's time went, and replay it");
  command
      .add_option("FILE", flags->input, "An .xplane.pb, a .trace.json.gz or a folder of XProf's")
      ->required();
  command.add_option("TYPE", flags->type, "The accelerator type that it was captured on")
      ->required();
  command.add_option("--module", flags->module, "The program; default: the one with the most time")
      ->type_name("NAME");
  AddRunFlags(command, *flags);
  AddExamples(command, {"slicesim profile examples/profile v5p-32",
                        "slicesim profile examples/profile v5p-32 --set "
                        "hardware.ici.bandwidth=50GB/s"});
  return [flags] { return ProfileCommand(*flags); };
}

}  // namespace slicesim
