#include "sim/workload/serve/trace_times.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/spelling.h"
#include "sim/workload/serve/trace_numbers.h"

namespace slicesim {
namespace {

using Notation = TraceTimes::Notation;

constexpr char kWriteDates[] = "a time such as 2023-11-16 18:15:46.68";
constexpr size_t kYearDigits = 4;

bool IsDate(Notation notation) { return notation >= Notation::kYearFirst; }

// A date's three numbers, if it has as many, and the time of day after them.
struct DateParts {
  std::vector<absl::string_view> numbers;
  absl::string_view time_of_day;
};

std::optional<DateParts> SplitDate(absl::string_view cell) {
  const size_t end = cell.find_first_of(" Tt");
  if (end == absl::string_view::npos) return std::nullopt;
  DateParts parts{absl::StrSplit(cell.substr(0, end), absl::ByAnyChar("-/.")),
                  absl::StripSuffix(cell.substr(end + 1), "UTC")};
  if (parts.numbers.size() != 3) return std::nullopt;
  return parts;
}

// In seconds since 1970. The others are places among its numbers. A time without a zone is UTC.
std::optional<double> DateInCell(absl::string_view cell, int year, int month, int day) {
  const std::optional<DateParts> parts = SplitDate(cell);
  if (!parts || parts->numbers[year].size() != kYearDigits) return std::nullopt;
  const std::string plain =
      absl::StrCat(parts->numbers[year], "-", parts->numbers[month], "-", parts->numbers[day], " ",
                   absl::StrReplaceAll(parts->time_of_day, {{",", "."}}));
  for (const char* format :
       {"%Y-%m-%d %H:%M:%E*S", "%Y-%m-%d %H:%M:%E*S %Ez", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M %Ez"}) {
    if (absl::Time time; absl::ParseTime(format, plain, &time, nullptr))
      return absl::ToDoubleSeconds(time - absl::UnixEpoch());
  }
  return std::nullopt;
}

std::optional<double> TimeInCell(absl::string_view cell, Notation notation, bool dots_may_group) {
  switch (notation) {
    case Notation::kDecimalPoint:
      return NumberInCell(cell, '.', ',');
    case Notation::kDecimalComma:
      return NumberInCell(cell, ',', dots_may_group ? '.' : '\0');
    case Notation::kYearFirst:
      return DateInCell(cell, /*year=*/0, /*month=*/1, /*day=*/2);
    case Notation::kMonthFirst:
      return DateInCell(cell, /*year=*/2, /*month=*/0, /*day=*/1);
    case Notation::kDayFirst:
      break;
  }
  return DateInCell(cell, /*year=*/2, /*month=*/1, /*day=*/0);
}

struct TraceTimeUnit {
  const char* name;
  double in_a_second;
};

// Only one of these puts a number between the years 2001 and 2096.
std::optional<TraceTimeUnit> UnitSince1970(double number) {
  constexpr TraceTimeUnit kUnits[] = {{"seconds since 1970", 1},
                                      {"milliseconds since 1970", 1e3},
                                      {"microseconds since 1970", 1e6},
                                      {"nanoseconds since 1970", 1e9}};
  for (const TraceTimeUnit& unit : kUnits) {
    if (number >= 1e9 * unit.in_a_second && number < 4e9 * unit.in_a_second) return unit;
  }
  return std::nullopt;
}

// Of a column of numbers, from the least of them.
absl::StatusOr<TraceTimeUnit> UnitOfTimes(const char* column, TraceClock clock, double earliest) {
  const auto unclear = [&](absl::string_view doubt, absl::string_view fix) {
    return BadInput(absl::StrCat(column, " starts at ", FormatExactly(earliest), ", which ", doubt),
                    fix);
  };
  const std::optional<TraceTimeUnit> dated = UnitSince1970(earliest);
  const bool in_milliseconds = clock == TraceClock::kMilliseconds;
  if (dated && dated->in_a_second == 1 && in_milliseconds) {
    return unclear("may be seconds since 1970, or milliseconds as in Mooncake's traces",
                   "multiply seconds by 1000, or count milliseconds from the first request");
  }
  if (dated) return *dated;
  // Spreadsheets count days from 1900. These are the years 2000 to 2099.
  if (clock == TraceClock::kDates && earliest >= 36'526 && earliest < 73'051) {
    return unclear("may be seconds, or a spreadsheet's date as a count of days",
                   absl::StrCat("write ", kWriteDates, ", or seconds from the first request"));
  }
  return in_milliseconds ? TraceTimeUnit{"milliseconds", 1e3} : TraceTimeUnit{"seconds", 1};
}

}  // namespace

TraceTimes::TraceTimes(const char* column, TraceClock clock, char separator)
    : column_(column),
      clock_(clock),
      dots_may_group_(separator == ';' || separator == '\t'),
      readings_{{Notation::kDecimalPoint},
                {Notation::kDecimalComma},
                {Notation::kYearFirst},
                {Notation::kMonthFirst},
                {Notation::kDayFirst}} {}

absl::Status TraceTimes::Add(absl::string_view cell, int line) {
  size_t rows = 0;
  for (Reading& reading : readings_) {
    const std::optional<double> value = TimeInCell(cell, reading.notation, dots_may_group_);
    if (!value) continue;
    reading.values.push_back(*value);
    rows = reading.values.size();
  }
  if (rows == 0) return Unreadable(cell);
  std::erase_if(readings_, [&](const Reading& reading) { return reading.values.size() < rows; });

  // No cell is both a number and a date, or has its year at both ends, so at most two are left.
  constexpr double kRoundingOfDates = 1e-6;
  const auto elapsed = [](const Reading& one) { return one.values.back() - one.values.front(); };
  if (first_doubt_.empty() &&
      std::abs(elapsed(readings_.front()) - elapsed(readings_.back())) > kRoundingOfDates)
    first_doubt_ = absl::StrCat(Quoted(cell), " on line ", line);
  return absl::OkStatus();
}

absl::Status TraceTimes::Unreadable(absl::string_view cell) const {
  constexpr char kWriteNumbers[] = "a number such as 12.5";
  const std::string cause = absl::StrCat(column_, " is ", cell.empty() ? "empty" : Quoted(cell));
  const std::optional<DateParts> date = SplitDate(cell);
  if (date && std::ranges::all_of(date->numbers, [](auto number) { return number.size() <= 2; })) {
    return BadInput(absl::StrCat(cause, ", whose year of two digits cannot be told from its day"),
                    absl::StrCat("write ", kWriteDates));
  }
  const Reading& above = readings_.front();
  if (above.values.empty())
    return BadInput(cause, absl::StrCat("write ", kWriteNumbers, ", or ", kWriteDates));
  return BadInput(cause, absl::StrCat("write all rows alike, each with ",
                                      IsDate(above.notation) ? kWriteDates : kWriteNumbers));
}

absl::StatusOr<TraceArrivals> TraceTimes::Finish() const {
  const auto& [notation, values] = readings_.front();
  if (readings_.size() > 1 && !first_doubt_.empty()) {
    return BadInput(
        absl::StrCat(column_, " is ", first_doubt_, ", and no row shows whether ",
                     IsDate(notation) ? "the day or the month comes first"
                                      : "the column's marks stand for decimals or thousands"),
        IsDate(notation) ? absl::StrCat("write ", kWriteDates)
                         : "drop any marks for thousands, or write decimals with a fourth digit");
  }
  const auto [earliest, latest] = std::ranges::minmax(values);
  TraceTimeUnit unit{"dates", 1};
  if (!IsDate(notation)) {
    ASSIGN_OR_RETURN(unit, UnitOfTimes(column_, clock_, earliest));
  }
  constexpr Seconds kLongestSpan(5 * 365.25 * 86'400);
  if (const Seconds span((latest - earliest) / unit.in_a_second); span > kLongestSpan) {
    return BadInput(absl::StrCat("as ", unit.name, ", the times under ", column_, " span ",
                                 Format(span), ", which is over five years"),
                    "check their unit, and look for a stray value among the least and greatest");
  }
  TraceArrivals arrivals{.reading = unit.name};
  arrivals.times.reserve(values.size());
  for (const double value : values)
    arrivals.times.emplace_back((value - earliest) / unit.in_a_second);
  return arrivals;
}

}  // namespace slicesim
