#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "sim/cli/command.h"
#include "sim/cli/progress_bar.h"
#include "sim/evidence/baseline.h"
#include "sim/evidence/check.h"
#include "sim/report/check_report.h"

namespace slicesim {
namespace {

struct CheckFlags {
  std::vector<std::string> paths;
  std::vector<std::string> settings;
  std::string baseline;
  std::string tolerance = "1%";
  std::string junit;
  bool update = false;
  Output output;
};

// Reads --tolerance, which needs its "%": a bare 1 might mean 1% or 100%, and 100% would pass
// nearly anything.
absl::StatusOr<double> ParseTolerance(const std::string& text) {
  absl::string_view digits = absl::StripAsciiWhitespace(text);
  const bool percent = absl::ConsumeSuffix(&digits, "%");
  const double number = ParseNumber(absl::StripAsciiWhitespace(digits)).value_or(-1);
  if (number >= 0 && (percent || number == 0)) return number / 100;
  return BadInput("--tolerance " + Quoted(text) + " is not a percentage of 0 or more",
                  "write it with its sign, as in --tolerance 1%");
}

absl::Status CheckBaselinePath(const CheckFlags& flags) {
  const auto is_baseline = [&](const std::string& path) {
    std::error_code one_is_missing;
    return path == flags.baseline ||
           std::filesystem::equivalent(path, flags.baseline, one_is_missing);
  };
  if (flags.baseline == "-")
    return BadInput("--baseline must name a file", "give its path; --update makes it");
  if (is_baseline(flags.output.path) || is_baseline(flags.junit))
    return BadInput("the report would overwrite the baseline",
                    "give --output and --junit other files");
  return absl::OkStatus();
}

absl::StatusOr<proto::Baseline> TimeWithProgress(const CheckFlags& flags) {
  ASSIGN_OR_RETURN(
      const std::vector<NamedScenario> scenarios,
      LoadScenarios(flags.paths, flags.settings, std::array{flags.baseline, flags.output.path}));
  ProgressBar bar("Simulating");
  return TimeScenarios(scenarios, bar.Updater());
}

absl::StatusOr<proto::CheckReport> CompareAndUpdate(const CheckFlags& flags) {
  ASSIGN_OR_RETURN(const double tolerance, ParseTolerance(flags.tolerance));
  ASSIGN_OR_RETURN(const proto::Baseline baseline, flags.update
                                                       ? ReadBaselineToReplace(flags.baseline)
                                                       : ReadBaseline(flags.baseline));
  ASSIGN_OR_RETURN(const proto::Baseline now, TimeWithProgress(flags));
  proto::CheckReport report = Compare(baseline, now, tolerance);
  if (flags.update) RETURN_IF_ERROR(WriteBaseline(flags.baseline, now));
  report.set_updated(flags.update);
  return report;
}

absl::Status CheckCommand(const CheckFlags& flags) {
  RETURN_IF_ERROR(CheckBaselinePath(flags));
  RETURN_IF_ERROR(CheckDistinctOutputs({flags.output.path, flags.junit}));
  RETURN_IF_ERROR(CheckNotAScenario(flags.output.path));
  RETURN_IF_ERROR(CheckNotAScenario(flags.junit));
  const absl::StatusOr<proto::CheckReport> report = CompareAndUpdate(flags);
  absl::Status status = report.status();
  // The JUnit file is written even after an error. Otherwise CI would show the stale file of an
  // earlier run.
  if (!flags.junit.empty())
    status.Update(
        WriteFile(flags.junit, report.ok() ? ToJunit(*report) : ToJunit(report.status())));
  RETURN_IF_ERROR(status);
  RETURN_IF_ERROR(Print(flags.output, *report, ToText, ToCsv));
  if (report->passed() || flags.update) return absl::OkStatus();
  return CheckFailed("the check against " + flags.baseline + " failed",
                     "undo the change, or accept it with --update");
}

}  // namespace

Action DeclareCheck(CLI::App& command) {
  const auto flags = std::make_shared<CheckFlags>();
  command.description("Compare timings with a baseline, and fail if they moved");
  command.add_option("PATH", flags->paths, "Scenarios, or folders that hold them")->required();
  AddFileFlag(command, "--baseline", flags->baseline, "The accepted timings")->required();
  command.add_flag("--update", flags->update, "Accept the present timings as the baseline");
  command.add_option("--tolerance", flags->tolerance, "By how much a time may differ; default 1%")
      ->option_text("PERCENT");
  AddFileFlag(command, "--junit", flags->junit, "Also write JUnit XML here");
  AddSetFlag(command, flags->settings);
  AddOutputFlags(command, flags->output);
  AddExamples(command,
              {"slicesim check scenarios/regression --baseline timings.baseline --update"});
  return [flags] { return CheckCommand(*flags); };
}

}  // namespace slicesim
