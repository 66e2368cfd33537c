// The question that `plan` answers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/units.h"
#include "sim/scenario/scenario_file.h"

namespace slicesim {

struct Limits {
  std::optional<Seconds> within;
  std::optional<double> budget;

  // The larger of the time over the deadline and the cost over the budget; 0 with neither. At most
  // 1 for a job that meets both.
  double ShareUsedBy(double seconds, double usd) const;
};

struct PlanRequest {
  // What every plan's scenario starts from. The search leaves alone each setting that it gives.
  ScenarioFile base;
  std::vector<std::string> machines;  // Generations and accelerator types; empty for all.
  std::vector<std::string> prices;    // Each is "GENERATION=USD".
  int max_slices = 16;
  Limits limits;
};

// Gives the base its default batch, and refuses keys that only the search may set.
absl::Status CompleteBase(ScenarioFile& base);

// Whether the base has the key at a path, such as {"workload", "train", "remat"}.
bool Gives(const ScenarioFile& base, std::initializer_list<const char*> path);

}  // namespace slicesim
