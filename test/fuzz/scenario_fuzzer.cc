// Reads any text as a scenario, and builds its machine, mesh, workload and faults.
#include <string>

#include "sim/scenario/scenario.h"
#include "sim/scenario/scenario_file.h"
#include "test/fuzz/fuzzer.h"

namespace slicesim {
namespace {

// Larger machines are valid, but would leave little time for other inputs.
constexpr int kMostFuzzedChips = 512;

}  // namespace

void Fuzz(absl::string_view input) {
  const absl::StatusOr<YamlNode> tree = ParseYaml(std::string(input), "fuzz.yaml");
  if (!Accepted(tree.status())) return;
  const absl::StatusOr<ScenarioFile> file = MakeScenarioFile(*tree, {});
  if (!Accepted(file.status())) return;
  const absl::StatusOr<Machine> machine = BuildMachine(file->spec.slice(), file->spec.hardware());
  if (!Accepted(machine.status()) || machine->chips() > kMostFuzzedChips) return;
  const proto::Workload& workload = file->spec.workload();
  // These would open whatever path the input names.
  if (workload.has_hlo() || !workload.serve().requests().trace().empty()) return;
  const absl::Status built = BuildScenario(file->spec, ".").status();
  if (!absl::IsAborted(built)) Accepted(built);  // A server's weights may not fit.
}

}  // namespace slicesim
