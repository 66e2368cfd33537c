#include "sim/workload/serve/request_trace.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "sim/workload/serve/trace_rows.h"

namespace slicesim {
namespace {

struct TraceForm {
  std::array<const char*, 3> columns;  // The time, the prompt's tokens and the reply's.
  double seconds_per_unit;             // Of a time that is a number.
};

constexpr TraceForm kTraceForms[] = {
    {{"TIMESTAMP", "ContextTokens", "GeneratedTokens"}, 1},          // Azure
    {{"timestamp", "input_length", "output_length"}, 1e-3},          // Mooncake
    {{"Timestamp", "Request tokens", "Response tokens"}, 1},         // BurstGPT
    {{"arrived_at", "num_prefill_tokens", "num_decode_tokens"}, 1},  // Vidur
};

// A form, and where each of its columns is.
struct TraceColumns {
  const TraceForm* form;
  std::array<size_t, 3> places;
};

absl::StatusOr<TraceColumns> FindTraceColumns(const std::vector<std::string>& names) {
  const auto uses = [&](const char* name) {
    return std::ranges::count(names, BareColumnName(name));
  };
  const auto matches = [&](const TraceForm& form) {
    return std::ranges::count_if(form.columns, uses);
  };
  const TraceForm& form = *std::ranges::max_element(kTraceForms, {}, matches);
  if (matches(form) < 2) {
    return BadInput("these are not the columns of a request trace",
                    absl::StrCat("name them ", absl::StrJoin(kTraceForms[3].columns, ", "),
                                 ", or as Azure, Mooncake or BurstGPT do"));
  }
  TraceColumns columns{&form};
  for (int i = 0; i < form.columns.size(); ++i) {
    const char* name = form.columns[i];
    if (uses(name) != 1) {
      return BadInput(absl::StrCat(name, uses(name) == 0 ? " is missing" : " is there twice"),
                      absl::StrCat("give ", absl::StrJoin(form.columns, ", "), " once each"));
    }
    columns.places[i] = std::ranges::find(names, BareColumnName(name)) - names.begin();
  }
  return columns;
}

std::optional<double> NumberInCell(absl::string_view cell) {
  double number = 0;
  if (!absl::SimpleAtod(cell, &number) || !(std::abs(number) <= kMaxMagnitude)) return std::nullopt;
  return number;
}

// Since 1970. A time without a zone is taken as UTC.
std::optional<Seconds> DateInCell(absl::string_view cell) {
  for (const char* format :
       {"%Y-%m-%d %H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S%Ez", "%Y-%m-%d%ET%H:%M:%E*S",
        "%Y-%m-%d%ET%H:%M:%E*S%Ez", "%Y/%m/%d %H:%M:%E*S"}) {
    absl::Time time;
    if (!absl::ParseTime(format, cell, &time, nullptr)) continue;
    const Seconds seconds(absl::ToDoubleSeconds(time - absl::UnixEpoch()));
    if (std::isfinite(seconds.value())) return seconds;
  }
  return std::nullopt;
}

absl::StatusOr<int> TokensInCell(const char* column, absl::string_view cell) {
  const double tokens = NumberInCell(cell).value_or(-1);
  // "1.000" is a thousand in some countries.
  if (tokens >= 0 && !absl::EndsWith(cell, ".000") && tokens <= kMaxRequestTokens &&
      tokens == std::floor(tokens))
    return static_cast<int>(tokens);
  return BadInput(
      absl::StrCat(column, " is ", cell.empty() ? "empty" : Quoted(cell)),
      absl::StrCat("write a whole number from 0 to ", kMaxRequestTokens, ", in digits alone"));
}

// Collects the requests of one file.
class RequestTraceParser {
 public:
  absl::Status Add(absl::string_view line) {
    const bool is_first = !reader_;
    if (is_first) reader_.emplace(line);
    if (is_first && reader_->has_heading()) return FindColumns();
    ASSIGN_OR_RETURN(TraceRow row, reader_->Read(line));
    if (!reader_->has_heading()) RETURN_IF_ERROR(FindColumns());
    row.cells.resize(reader_->names().size());
    if (IsHeadingAgain(row)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Request request, RequestIn(row));
    if (request.input_tokens == 0 || request.output_tokens == 0) {
      ++load_.empty_rows;
      return absl::OkStatus();
    }
    load_.requests.push_back(request);
    blocks_ += static_cast<double>(row.blocks.size());
    distinct_blocks_.insert(row.blocks.begin(), row.blocks.end());
    if (requests() <= kMaxRequests) return absl::OkStatus();
    return BadInput(absl::StrCat("the trace is past the limit of ", Count(kMaxRequests, "request")),
                    "set requests.count, to replay only its start");
  }

  int requests() const { return static_cast<int>(load_.requests.size()); }

  // There must be a request.
  Load Finish() && {
    std::ranges::stable_sort(load_.requests, {}, &Request::arrival);
    const Seconds start = load_.requests.front().arrival;
    for (Request& request : load_.requests) request.arrival -= start;
    const Seconds span = load_.requests.back().arrival;
    if (span > Seconds(0)) load_.rate = (requests() - 1) / span.value();
    if (blocks_ > 0) load_.repeated_share = 1 - distinct_blocks_.size() / blocks_;
    return std::move(load_);
  }

 private:
  absl::Status FindColumns() {
    ASSIGN_OR_RETURN(columns_, FindTraceColumns(reader_->names()));
    return absl::OkStatus();
  }

  // As where two files were joined.
  bool IsHeadingAgain(const TraceRow& row) const {
    const size_t place = columns_.places[1];
    return BareColumnName(row.cells[place]) == reader_->names()[place];
  }

  absl::StatusOr<Request> RequestIn(const TraceRow& row) {
    const auto& [time, input, output] = columns_.places;
    Request request;
    ASSIGN_OR_RETURN(request.arrival, TimeIn(row.cells[time]));
    ASSIGN_OR_RETURN(request.input_tokens,
                     TokensInCell(columns_.form->columns[1], row.cells[input]));
    ASSIGN_OR_RETURN(request.output_tokens,
                     TokensInCell(columns_.form->columns[2], row.cells[output]));
    return request;
  }

  // The first row decides whether times are numbers or dates.
  absl::StatusOr<Seconds> TimeIn(absl::string_view cell) {
    const std::optional<double> number = NumberInCell(cell);
    const bool is_first = !dated_;
    if (is_first) dated_ = !number;
    if (number && !*dated_) return Seconds(*number * columns_.form->seconds_per_unit);
    if (const auto date = *dated_ ? DateInCell(cell) : std::nullopt) return *date;
    return BadInput(
        absl::StrCat(columns_.form->columns[0], " is ", cell.empty() ? "empty" : Quoted(cell)),
        absl::StrCat(is_first ? "" : "as in the first row, ", "write ",
                     is_first || !*dated_ ? "a number such as 12.5" : "", is_first ? ", or " : "",
                     *dated_ ? "a time such as 2023-11-16 18:15:46.68" : ""));
  }

  std::optional<TraceRowReader> reader_;
  TraceColumns columns_{};
  std::optional<bool> dated_;
  Load load_;
  double blocks_ = 0;
  absl::flat_hash_set<int64_t> distinct_blocks_;
};

// Blank, or a spreadsheet's empty row.
bool IsEmptyRow(absl::string_view line) {
  return line.find_first_not_of(" 	,;\"") == absl::string_view::npos;
}

// The lines above the heading or the first JSON object, such as a title or a comment. 0 if there is
// neither near the top.
int TitleLinesOf(absl::string_view text) {
  constexpr int kMostTitleLines = 20;
  int above = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const TraceRowReader reader(line);
    if (!reader.has_heading() || FindTraceColumns(reader.names()).ok()) return above;
    if (++above > kMostTitleLines) break;
  }
  return 0;
}

}  // namespace

absl::StatusOr<Load> ParseRequestTrace(absl::string_view text, absl::string_view file,
                                       int most_requests) {
  const int titles = TitleLinesOf(text);
  RequestTraceParser parser;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (parser.requests() == most_requests) break;
    if (++number <= titles || IsEmptyRow(line)) continue;
    if (const absl::Status status = parser.Add(line); !status.ok())
      return AtPlace(absl::StrCat(file, ":", number), status);
  }
  if (parser.requests() > 0) return std::move(parser).Finish();
  return AtPlace(file, BadInput("the trace has no request with a prompt and a reply",
                                "give it a row for each request"));
}

}  // namespace slicesim
