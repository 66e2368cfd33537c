#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace slicesim::shell {

using ValueOfName = std::function<std::string(const std::string&)>;

// What stands in $((...)): whole numbers, variables, + - * / % and brackets. Nothing for anything
// else.
std::optional<int64_t> Calculate(absl::string_view expression, const ValueOfName& value_of);

// The variables that an expression changes, as in `A += 1`, `A++` or `--A`.
std::vector<std::string> AssignedIn(absl::string_view expression);

}  // namespace slicesim::shell
