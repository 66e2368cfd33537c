// Numbers as spreadsheets write them.
#pragma once

#include <optional>

#include "absl/strings/string_view.h"

namespace slicesim {

// `thousands` may stand between groups of three digits; 0 for no such mark.
std::optional<double> NumberInCell(absl::string_view cell, char decimal, char thousands);

}  // namespace slicesim
