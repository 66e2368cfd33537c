// What `check` prints.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "proto/check.pb.h"

namespace slicesim {

std::string ToText(const proto::CheckReport& report);

// A row for each difference.
std::string ToCsv(const proto::CheckReport& report);

// JUnit XML, with a test case for each scenario. After an update none fails.
std::string ToJunit(const proto::CheckReport& report);

// For a check that could not run: one test case, with the error.
std::string ToJunit(const absl::Status& error);

}  // namespace slicesim
