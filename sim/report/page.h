// Self-contained HTML pages. The scripts in data/ draw them from JSON, and write text only as text.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>

#include "absl/strings/string_view.h"

namespace slicesim {

// The most bytes of JSON in a page, so that the whole page stays under 5 MB.
inline constexpr size_t kPageDataBytes = 4'500'000;

// `scripts` name files of data/, which run in that order after page.js.
std::string Page(absl::string_view json, std::initializer_list<absl::string_view> scripts);

}  // namespace slicesim
