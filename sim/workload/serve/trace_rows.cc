#include "sim/workload/serve/trace_rows.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"

namespace slicesim {
namespace {

std::vector<std::string> SplitCells(absl::string_view line, char separator) {
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator, const char*> split(
      line.begin(), line.end(), Separator(/*e=*/"", std::string(1, separator), /*q=*/"\""));
  std::vector<std::string> cells(split.begin(), split.end());
  for (std::string& cell : cells) absl::StripAsciiWhitespace(&cell);
  return cells;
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

TraceRowReader::TraceRowReader(absl::string_view first_line) {
  if (absl::StripLeadingAsciiWhitespace(first_line).find_first_of("{[") == 0) return;
  separator_ = std::ranges::max({',', ';', '\t'}, {},
                                [&](char mark) { return std::ranges::count(first_line, mark); });
  names_ = SplitCells(first_line, separator_);
  std::ranges::transform(names_, names_.begin(), BareColumnName);
}

absl::StatusOr<TraceRow> TraceRowReader::Read(absl::string_view line) {
  return has_heading() ? ReadCells(line) : ReadObject(line);
}

absl::StatusOr<TraceRow> TraceRowReader::ReadCells(absl::string_view line) const {
  TraceRow row{SplitCells(line, separator_)};
  while (row.cells.size() > names_.size() && row.cells.back().empty()) row.cells.pop_back();
  if (row.cells.size() <= names_.size()) return row;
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
  TraceRow row;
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
