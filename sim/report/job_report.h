#pragma once

#include <string>

#include "proto/job_result.pb.h"

namespace slicesim {

// A long run's duration, where it goes, and what was assumed.
std::string JobSection(const proto::JobResult& job);

}  // namespace slicesim
