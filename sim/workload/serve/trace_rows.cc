#include "sim/workload/serve/trace_rows.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/format.h"

namespace slicesim {
namespace {

// Takes a cell off the front of `text`, up to the separator or line break after it. As in RFC 4180,
// only a quote at its start protects those. Nothing if that quote has no proper end.
std::optional<absl::string_view> TakeCell(absl::string_view& text, char separator) {
  const char ends[] = {separator, '\n', '\0'};
  while (absl::ConsumePrefix(&text, " ")) continue;
  std::optional<absl::string_view> quoted;
  if (absl::StartsWith(text, "\"")) {
    size_t close = text.find('"', 1);
    while (close != absl::string_view::npos && text.substr(close, 2) == "\"\"")
      close = text.find('"', close + 2);
    if (close == absl::string_view::npos) return std::nullopt;
    quoted = text.substr(1, close - 1);
    text.remove_prefix(close + 1);
  }
  const absl::string_view bare = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(bare.size());
  if (!quoted) return bare;
  if (absl::StripAsciiWhitespace(bare).empty()) return quoted;
  // A stray quote would otherwise swallow the rows up to the next quoted cell.
  if (absl::StrContains(*quoted, '\n')) return std::nullopt;
  return absl::string_view(quoted->data(), bare.end() - quoted->begin());
}

std::optional<TraceRow> SplitCells(absl::string_view text, char separator) {
  TraceRow row;
  absl::string_view rest = text;
  do {
    const std::optional<absl::string_view> cell = TakeCell(rest, separator);
    if (!cell) return std::nullopt;
    row.cells.emplace_back(absl::StripAsciiWhitespace(*cell));
  } while (absl::ConsumePrefix(&rest, absl::string_view(&separator, 1)));
  row.length = text.size() - rest.size();
  return row;
}

std::string CellOf(const rapidjson::Value& value) {
  if (value.IsNumber()) return FormatExactly(value.GetDouble());
  return value.IsString() ? std::string(value.GetString(), value.GetStringLength()) : "";
}

}  // namespace

std::string BareColumnName(absl::string_view name) {
  std::string bare = absl::AsciiStrToLower(name);
  std::erase_if(bare, [](char letter) { return !absl::ascii_isalpha(letter); });
  return bare;
}

absl::string_view FirstLineOf(absl::string_view text) { return text.substr(0, text.find('\n')); }

TraceRowReader::TraceRowReader(absl::string_view text) {
  const absl::string_view line = FirstLineOf(text);
  const size_t start = line.find_first_not_of(" \t[");
  if (start != absl::string_view::npos && line[start] == '{') return;
  separator_ = std::ranges::max({',', ';', '\t'}, {},
                                [&](char mark) { return std::ranges::count(line, mark); });
  names_ = SplitCells(text, separator_).value_or(TraceRow()).cells;
  std::ranges::transform(names_, names_.begin(), BareColumnName);
}

absl::StatusOr<TraceRow> TraceRowReader::Read(absl::string_view text) {
  return has_heading() ? ReadCells(text) : ReadObject(FirstLineOf(text));
}

absl::StatusOr<TraceRow> TraceRowReader::ReadCells(absl::string_view text) const {
  std::optional<TraceRow> split = SplitCells(text, separator_);
  if (!split) {
    return BadInput("a cell starts with a quote, but does not end with one",
                    "close the quote, and write any quote within the cell twice");
  }
  TraceRow& row = *split;
  while (row.cells.size() > names_.size() && row.cells.back().empty()) row.cells.pop_back();
  if (row.cells.size() <= names_.size()) {
    row.cells.resize(names_.size());
    return std::move(row);
  }
  return BadInput(absl::StrCat("the row has ", Count(row.cells.size(), "cell"),
                               ", but the heading has ", names_.size()),
                  "write numbers without commas, or put the cell in quotes");
}

absl::StatusOr<TraceRow> TraceRowReader::ReadObject(absl::string_view line) {
  constexpr char kFix[] = "write one JSON object on each line, with no brackets around them all";
  rapidjson::Document object;
  object.Parse<rapidjson::kParseIterativeFlag>(line.data(), line.size());
  if (object.HasParseError()) {
    return BadInput(absl::StrCat("the line is not JSON, at column ", object.GetErrorOffset() + 1,
                                 ": ", rapidjson::GetParseError_En(object.GetParseError())),
                    kFix);
  }
  if (!object.IsObject()) return BadInput("the line is not a JSON object", kFix);
  TraceRow row{.length = line.size()};
  names_.clear();
  for (const auto& member : object.GetObject()) {
    names_.push_back(BareColumnName(CellOf(member.name)));
    row.cells.push_back(CellOf(member.value));
    if (names_.back() != "hashids" || !member.value.IsArray()) continue;
    for (const rapidjson::Value& block : member.value.GetArray()) {
      if (block.IsInt64()) row.blocks.push_back(block.GetInt64());
    }
  }
  return row;
}

}  // namespace slicesim
