#include "sim/cli/simulate.h"

#include "sim/cli/progress_bar.h"

namespace slicesim {

absl::StatusOr<proto::Result> RunWithProgress(const ScenarioFile& file, EngineOptions options) {
  ProgressBar bar("Simulating flows");
  options.on_progress = bar.Updater();
  return RunScenario(file, options);
}

}  // namespace slicesim
