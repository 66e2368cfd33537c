// Text for a terminal.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace slicesim {

// Users' text with "?" for each control character, so that it cannot steer the terminal.
std::string Printable(absl::string_view text);

// Breaks text into lines of about 100 columns. All lines but the first start with `indent`.
std::string Wrapped(absl::string_view text, absl::string_view indent);

class TextTable {
 public:
  // A heading that starts with ">" makes its column right-aligned. A column whose cells are all
  // empty is left out, and so is a heading row of only empty headings.
  explicit TextTable(std::vector<std::string> headings);

  // Missing cells are empty.
  void AddRow(std::vector<std::string> cells);

  // Each line starts with `indent` and ends with a newline.
  std::string Render(absl::string_view indent = "  ") const;

 private:
  std::vector<bool> right_aligned_;
  std::vector<std::vector<std::string>> rows_;  // The headings first.
};

}  // namespace slicesim
