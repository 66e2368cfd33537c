// The page of `plan`.
#pragma once

#include <string>

#include "proto/plan.pb.h"

namespace slicesim {

std::string ToHtml(proto::PlanResult answer);

}  // namespace slicesim
