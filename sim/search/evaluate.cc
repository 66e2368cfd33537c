#include "sim/search/evaluate.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "sim/run/run.h"

namespace slicesim {

absl::StatusOr<proto::Result> Evaluate(proto::Scenario spec, std::string folder,
                                       RecentPlans* recent_plans) {
  const ScenarioFile file{.spec = std::move(spec), .folder = std::move(folder)};
  absl::StatusOr<proto::Result> result = RunScenario(file, {.recent_plans = recent_plans});
  if (!result.ok()) {
    return absl::Status(result.status().code(),
                        absl::StripPrefix(result.status().message(), file.tree.Place() + ": "));
  }
  if (result->has_job() && result->job().goodput() <= 0)
    return BadInput("the job makes no progress", "write checkpoints more often");
  return result;
}

std::string OnOneLine(const absl::Status& error) {
  return absl::StrReplaceAll(error.message(), {{"\n  ", "; "}, {"\n", "; "}});
}

}  // namespace slicesim
