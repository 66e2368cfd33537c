// Self-contained HTML pages. The scripts in data/ draw them from JSON, and write text only as text.
#pragma once

#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"

namespace slicesim {

// The most bytes of JSON in a page, so that the whole page stays under 5 MB.
inline constexpr size_t kPageDataBytes = 4'500'000;

// A page with all styles and scripts of data/. It calls their function `show` on the JSON's value.
std::string Page(absl::string_view json, absl::string_view show);

}  // namespace slicesim
