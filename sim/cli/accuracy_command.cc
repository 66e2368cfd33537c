// `accuracy` and `calibrate`, which read the same measurements.
#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/cli/progress_bar.h"
#include "sim/evidence/calibrate.h"
#include "sim/report/accuracy_report.h"

namespace slicesim {
namespace {

struct MeasuredFlags {
  std::vector<std::string> paths;
  std::vector<std::string> settings;
  Output output;
};

std::shared_ptr<MeasuredFlags> AddMeasuredFlags(CLI::App& command) {
  auto flags = std::make_shared<MeasuredFlags>();
  command
      .add_option("PATH", flags->paths,
                  "Scenarios with a measured.time, folders that hold them, or profiles")
      ->required();
  AddSetFlag(command, flags->settings);
  AddOutputFlags(command, flags->output);
  return flags;
}

absl::StatusOr<MeasurementSet> LoadAndRun(const MeasuredFlags& flags) {
  RETURN_IF_ERROR(CheckNotAScenario(flags.output.path));
  ASSIGN_OR_RETURN(std::vector<NamedScenario> scenarios,
                   LoadScenarios(flags.paths, flags.settings, {&flags.output.path, 1}));
  ProgressBar bar("Simulating");
  return RunMeasured(std::move(scenarios), bar.Updater());
}

absl::StatusOr<proto::CalibrationReport> CalibrateWithProgress(const MeasurementSet& set,
                                                               FitStart start) {
  ProgressBar bar("Fitting");
  return Calibrate(set, start, bar.Updater());
}

absl::Status AccuracyCommand(const MeasuredFlags& flags) {
  ASSIGN_OR_RETURN(const MeasurementSet set, LoadAndRun(flags));
  return Print(flags.output, AccuracyOf(set), ToText, ToCsv);
}

absl::Status CalibrateCommand(const MeasuredFlags& flags, FitStart start) {
  ASSIGN_OR_RETURN(const MeasurementSet set, LoadAndRun(flags));
  ASSIGN_OR_RETURN(const proto::CalibrationReport report, CalibrateWithProgress(set, start));
  return Print(flags.output, report, ToText, ToCsv);
}

}  // namespace

Action DeclareAccuracy(CLI::App& command) {
  command.description("Set predictions beside measured times and memory");
  AddExamples(command, {"slicesim accuracy scenarios/validation",
                        "slicesim accuracy scenarios/validation --set hardware.model=ideal"});
  return [flags = AddMeasuredFlags(command)] { return AccuracyCommand(*flags); };
}

Action DeclareCalibrate(CLI::App& command) {
  command.description("Fit the hardware constants to measured times");
  AddExamples(command, {"slicesim calibrate scenarios/validation/collectives"});
  const auto from_prior = std::make_shared<bool>();
  command.add_flag("--from-prior", *from_prior,
                   "Fit as the shipped constants were: generations pooled, each source left out");
  return [flags = AddMeasuredFlags(command), from_prior] {
    return CalibrateCommand(*flags, *from_prior ? FitStart::kPrior : FitStart::kInForce);
  };
}

}  // namespace slicesim
