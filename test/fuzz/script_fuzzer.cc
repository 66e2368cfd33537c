// Reads any text as a launch script, and imports the command that it finds.
#include <string>

#include "sim/maxtext/import.h"
#include "sim/maxtext/launch_script.h"
#include "sim/maxtext/shell/unknown.h"
#include "test/fuzz/fuzzer.h"

namespace slicesim {

void Fuzz(absl::string_view input) {
  absl::StatusOr<Launch> launch = ReadLaunchScript(std::string(input), "run.sh", {});
  if (!Accepted(launch.status())) return;
  // A config could name any file of this machine, and a large slice takes long to lay out.
  launch->config.clear();
  const std::string settings[] = {"slice.accelerator_type=v5p-16", "slice.node_count=2"};
  const absl::StatusOr<ImportedScenario> imported =
      ImportMaxText(*launch, settings, /*ignore_unknown=*/true);
  if (Accepted(imported.status()))
    Demand(!shell::HasUnknown(imported->yaml), "what a script leaves open is not printed");
}

}  // namespace slicesim
