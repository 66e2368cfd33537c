// The text, CSV and JSON of `plan`.
#pragma once

#include <string>

#include "proto/plan.pb.h"

namespace slicesim {

// The front, and one plan in full: `shown`, counted from 1, or for 0 the recommended or nearest.
std::string ToText(const proto::PlanResult& answer, int shown);

// A row for each plan of the front.
std::string ToCsv(const proto::PlanResult& answer);

// With each `scenario` as an object.
std::string ToJsonWithScenarios(proto::PlanResult answer);

}  // namespace slicesim
