#include "test/support/runs.h"

#include "base/errors.h"
#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {

absl::StatusOr<proto::Result> TryRun(const std::string& yaml,
                                     const std::vector<std::string>& settings, Detail detail) {
  ASSIGN_OR_RETURN(YamlNode tree, ParseYaml(yaml, "test.yaml"));
  std::vector<std::string> all = settings;
  if (tree.Find("hardware") == nullptr)
    all.insert(all.begin(), std::string("hardware=") + kRoundHardware);
  ASSIGN_OR_RETURN(const ScenarioFile file, MakeScenarioFile(std::move(tree), all));
  return RunScenario(file, {.detail = detail});
}

proto::Result ResultOf(const std::string& yaml, const std::vector<std::string>& settings,
                       Detail detail) {
  return Ok(TryRun(yaml, settings, detail));
}

std::string FindingOf(const proto::Result& result, const std::string& code) {
  const auto found = std::ranges::find(result.findings(), code, &proto::Finding::code);
  return found == result.findings().end() ? "" : found->message();
}

}  // namespace slicesim
