// What `accuracy` and `calibrate` print.
#pragma once

#include <string>

#include "proto/accuracy.pb.h"

namespace slicesim {

std::string ToText(const proto::AccuracyReport& report);
// A row for each measurement.
std::string ToCsv(const proto::AccuracyReport& report);

// A `hardware` block to paste into a scenario, with all else in comments.
std::string ToText(const proto::CalibrationReport& report);
// A row for each constant.
std::string ToCsv(const proto::CalibrationReport& report);

}  // namespace slicesim
