#include "sim/workload/serve/request_trace.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/workload/serve/trace_numbers.h"
#include "sim/workload/serve/trace_rows.h"
#include "sim/workload/serve/trace_times.h"

namespace slicesim {
namespace {

struct TraceForm {
  std::array<const char*, 3> columns;  // The time, the prompt's tokens and the reply's.
  TraceClock clock;
};

// Those of Azure, Mooncake, BurstGPT and Vidur.
constexpr TraceForm kTraceForms[] = {
    {{"TIMESTAMP", "ContextTokens", "GeneratedTokens"}, TraceClock::kDates},
    {{"timestamp", "input_length", "output_length"}, TraceClock::kMilliseconds},
    {{"Timestamp", "Request tokens", "Response tokens"}, TraceClock::kSeconds},
    {{"arrived_at", "num_prefill_tokens", "num_decode_tokens"}, TraceClock::kSeconds},
};

// A form, and where each of its columns is.
struct TraceColumns {
  const TraceForm* form;
  std::array<size_t, 3> places;
};

int UsesOfColumn(const char* column, const std::vector<std::string>& names) {
  return static_cast<int>(std::ranges::count(names, BareColumnName(column)));
}

// The form with most of its columns among `names`, and how many those are.
std::pair<const TraceForm*, int> NearestForm(const std::vector<std::string>& names) {
  const auto matches = [&](const TraceForm& form) {
    return static_cast<int>(std::ranges::count_if(
        form.columns, [&](const char* column) { return UsesOfColumn(column, names) > 0; }));
  };
  const TraceForm* form = std::ranges::max_element(kTraceForms, {}, matches);
  return {form, matches(*form)};
}

absl::StatusOr<TraceColumns> FindTraceColumns(const std::vector<std::string>& names) {
  const auto [nearest, matches] = NearestForm(names);
  const TraceForm& form = *nearest;
  if (matches < 2) {
    return BadInput("these are not the columns of a request trace",
                    absl::StrCat("name them ", absl::StrJoin(kTraceForms[3].columns, ", "),
                                 ", or as Azure, Mooncake or BurstGPT do"));
  }
  TraceColumns columns{&form};
  for (int i = 0; i < form.columns.size(); ++i) {
    const char* name = form.columns[i];
    if (const int uses = UsesOfColumn(name, names); uses != 1) {
      return BadInput(absl::StrCat(name, uses == 0 ? " is missing" : " is there twice"),
                      absl::StrCat("give ", absl::StrJoin(form.columns, ", "), " once each"));
    }
    columns.places[i] = std::ranges::find(names, BareColumnName(name)) - names.begin();
  }
  return columns;
}

absl::StatusOr<int> TokensInCell(const char* column, absl::string_view cell, char separator) {
  // Where cells are not separated by commas, a comma may mark decimals.
  const double tokens = NumberInCell(cell, '.', separator == ',' ? ',' : '\0').value_or(-1);
  // "1.000" is a thousand in some countries.
  if (tokens >= 0 && !absl::EndsWith(cell, ".000") && tokens <= kMaxRequestTokens &&
      tokens == std::floor(tokens))
    return static_cast<int>(tokens);
  return BadInput(
      absl::StrCat(column, " is ", cell.empty() ? "empty" : Quoted(cell)),
      absl::StrCat("write a whole number from 0 to ", kMaxRequestTokens, ", in digits alone"));
}

// As when a spreadsheet has saved the times as it shows them.
bool LacksSeconds(const std::vector<Request>& requests) {
  const auto on_the_minute = [](const Request& one) {
    return std::fmod(one.arrival.value(), 60) == 0;
  };
  return requests.back().arrival > Seconds(0) && std::ranges::all_of(requests, on_the_minute) &&
         std::ranges::adjacent_find(requests, {}, &Request::arrival) != requests.end();
}

// Collects the requests of one file.
class RequestTraceParser {
 public:
  // Reads the row or heading that `text` starts with, and returns its length. A further heading, as
  // where two files were joined, holds for the rows below it.
  absl::StatusOr<size_t> Add(absl::string_view text, int line) {
    if (reader_) {
      absl::StatusOr<size_t> length = AddRow(*reader_, text, line);
      if (length.ok() || NearestForm(TraceRowReader(text).names()).second < 2) return length;
    }
    TraceRowReader& reader = reader_.emplace(text);
    if (!reader.has_heading()) return AddRow(reader, text, line);
    RETURN_IF_ERROR(FindColumns(reader));
    ASSIGN_OR_RETURN(const TraceRow heading, reader.Read(text));
    return heading.length;
  }

  int requests() const { return static_cast<int>(load_.requests.size()); }

  absl::StatusOr<Load> Finish() && {
    if (requests() == 0) {
      return BadInput("the trace has no request with a prompt and a reply",
                      "give it a row for each request");
    }
    ASSIGN_OR_RETURN(const TraceArrivals arrivals, times_->Finish());
    for (int i = 0; i < requests(); ++i) load_.requests[i].arrival = arrivals.times[i];
    std::ranges::stable_sort(load_.requests, {}, &Request::arrival);
    const Seconds span = load_.requests.back().arrival;
    if (span > Seconds(0)) load_.rate = (requests() - 1) / span.value();
    if (blocks_ > 0) load_.repeated_share = 1 - distinct_blocks_.size() / blocks_;
    load_.reading_of_times =
        absl::StrCat("the trace's times are ", arrivals.reading, ", so they span ", Format(span),
                     LacksSeconds(load_.requests)
                         ? "; they are whole minutes, so each minute's requests come at once"
                         : "");
    return std::move(load_);
  }

 private:
  absl::Status FindColumns(const TraceRowReader& reader) {
    const TraceForm* above = columns_.form;
    ASSIGN_OR_RETURN(columns_, FindTraceColumns(reader.names()));
    const TraceForm& form = *columns_.form;
    if (above == nullptr)
      times_ = std::make_unique<TraceTimes>(form.columns[0], form.clock, reader.separator());
    if (above == nullptr || above == &form) return absl::OkStatus();
    return BadInput(
        absl::StrCat("the columns change to ", absl::StrJoin(form.columns, ", "),
                     ", whose times do not compare with those above"),
        absl::StrCat("give all rows as ", absl::StrJoin(above->columns, ", "), ", on one clock"));
  }

  absl::StatusOr<size_t> AddRow(TraceRowReader& reader, absl::string_view text, int line) {
    ASSIGN_OR_RETURN(const TraceRow row, reader.Read(text));
    if (!reader.has_heading()) RETURN_IF_ERROR(FindColumns(reader));
    const auto tokens = [&](int column) {
      return TokensInCell(columns_.form->columns[column], row.cells[columns_.places[column]],
                          reader.separator());
    };
    Request request;
    ASSIGN_OR_RETURN(request.input_tokens, tokens(1));
    ASSIGN_OR_RETURN(request.output_tokens, tokens(2));
    if (request.input_tokens == 0 || request.output_tokens == 0) {
      ++load_.empty_rows;
      return row.length;
    }
    RETURN_IF_ERROR(times_->Add(row.cells[columns_.places[0]], line));
    load_.requests.push_back(request);
    blocks_ += static_cast<double>(row.blocks.size());
    distinct_blocks_.insert(row.blocks.begin(), row.blocks.end());
    if (requests() <= kMaxRequests) return row.length;
    return BadInput(absl::StrCat("the trace is past the limit of ", Count(kMaxRequests, "request")),
                    "set requests.count, to replay only its start");
  }

  std::optional<TraceRowReader> reader_;
  TraceColumns columns_{};
  std::unique_ptr<TraceTimes> times_;  // Once the form is known.
  Load load_;
  double blocks_ = 0;
  absl::flat_hash_set<int64_t> distinct_blocks_;
};

// Blank, or a spreadsheet's empty row, whose cells may be pairs of quotes.
bool IsEmptyRow(absl::string_view line) {
  return line.find_first_not_of(" \t\r,;\"") == absl::string_view::npos &&
         std::ranges::count(line, '"') % 2 == 0;
}

// Drops that many characters, and the line break after them.
void DropRow(size_t length, absl::string_view& text) {
  text.remove_prefix(std::min(length + 1, text.size()));
}

// The lines above the first JSON object, or above the line near the top that is most like a
// heading. They are a title or a comment.
int TitleLinesOf(absl::string_view text) {
  constexpr int kMostTitleLines = 20;
  int titles = 0;
  int most_matches = 0;
  for (int above = 0; above <= kMostTitleLines && !text.empty(); ++above) {
    const TraceRowReader reader(text);
    if (!reader.has_heading()) return most_matches < 2 ? above : titles;
    if (FindTraceColumns(reader.names()).ok()) return above;
    if (const int matches = NearestForm(reader.names()).second; matches > most_matches) {
      most_matches = matches;
      titles = above;
    }
    DropRow(FirstLineOf(text).size(), text);
  }
  return titles;
}

}  // namespace

absl::StatusOr<Load> ParseRequestTrace(absl::string_view text, absl::string_view file,
                                       int most_requests) {
  const int titles = TitleLinesOf(text);
  RequestTraceParser parser;
  for (int line = 1; !text.empty() && parser.requests() < most_requests; ++line) {
    absl::StatusOr<size_t> length = FirstLineOf(text).size();
    if (line > titles && !IsEmptyRow(FirstLineOf(text))) length = parser.Add(text, line);
    if (!length.ok()) return AtPlace(absl::StrCat(file, ":", line), length.status());
    line += static_cast<int>(std::ranges::count(text.substr(0, *length), '\n'));
    DropRow(*length, text);
  }
  absl::StatusOr<Load> load = std::move(parser).Finish();
  if (!load.ok()) return AtPlace(file, load.status());
  return load;
}

}  // namespace slicesim
