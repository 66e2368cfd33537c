// CSV as in RFC 4180, for pandas and spreadsheets.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace slicesim {

// A missing number is std::monostate.
using CsvCell = std::variant<std::monostate, std::string, double>;

// With its newline. Numbers keep every digit. Text that a spreadsheet would run as a formula gets
// an apostrophe in front.
std::string CsvRow(const std::vector<CsvCell>& cells);

inline CsvCell CsvFlag(bool value) { return value ? "true" : "false"; }

}  // namespace slicesim
