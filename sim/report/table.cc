#include "sim/report/table.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace slicesim {
namespace {

// The width of a text, in characters and not bytes.
size_t WidthOf(absl::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string Printable(absl::string_view text) {
  std::string printable(text);
  std::ranges::replace_if(printable, absl::ascii_iscntrl, '?');
  return printable;
}

std::string Wrapped(absl::string_view text, absl::string_view indent) {
  constexpr size_t kColumns = 100;
  std::string wrapped;
  size_t column = 0;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    if (column > indent.size() && column + WidthOf(word) >= kColumns) {
      absl::StrAppend(&wrapped, "\n", indent);
      column = indent.size();
    } else if (word.data() != text.data()) {
      wrapped += ' ';
      ++column;
    }
    wrapped += Printable(word);
    column += WidthOf(word);
  }
  return wrapped + "\n";
}

TextTable::TextTable(std::vector<std::string> headings) {
  for (std::string& heading : headings) {
    right_aligned_.push_back(absl::StartsWith(heading, ">"));
    if (right_aligned_.back()) heading.erase(0, 1);
  }
  AddRow(std::move(headings));
}

void TextTable::AddRow(std::vector<std::string> cells) {
  cells.resize(right_aligned_.size());
  for (std::string& cell : cells) cell = Printable(cell);
  rows_.push_back(std::move(cells));
}

std::string TextTable::Render(absl::string_view indent) const {
  std::vector<size_t> widths(right_aligned_.size());
  for (size_t column = 0; column < widths.size(); ++column) {
    for (size_t row = 1; row < rows_.size(); ++row)
      widths[column] = std::max(widths[column], WidthOf(rows_[row][column]));
    if (widths[column] > 0) widths[column] = std::max(widths[column], WidthOf(rows_[0][column]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::string line(indent);
    for (size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::string padding(widths[column] - WidthOf(row[column]), ' ');
      absl::StrAppend(&line, right_aligned_[column] ? padding + row[column] : row[column] + padding,
                      "  ");
    }
    absl::StripTrailingAsciiWhitespace(&line);
    if (!line.empty()) absl::StrAppend(&text, line, "\n");
  }
  return text;
}

}  // namespace slicesim
