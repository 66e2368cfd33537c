#include "sim/report/csv.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"

namespace slicesim {
namespace {

std::string CsvText(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\n\r") == std::string::npos) return text;
  return absl::StrCat("\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

void AppendCsvCell(std::string* row, const CsvCell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) *row += CsvText(*text);
  if (const auto* number = std::get_if<double>(&cell)) *row += FormatExactly(*number);
}

}  // namespace

std::string CsvRow(const std::vector<CsvCell>& cells) {
  return absl::StrJoin(cells, ",", AppendCsvCell) + "\n";
}

}  // namespace slicesim
