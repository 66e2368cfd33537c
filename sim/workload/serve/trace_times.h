// The times of a request trace. One cell seldom shows how it is meant: 01/02/2024 is in January or
// February, and 50.500 is fifty or fifty thousand. So the column is read in every way at once, and
// accepted if all the ways that suit every row put the requests equally far apart.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/units.h"

namespace slicesim {

// What a form of trace is published with.
enum class TraceClock { kDates, kSeconds, kMilliseconds };

struct TraceArrivals {
  std::vector<Seconds> times;  // By row, from the earliest.
  std::string reading;         // "milliseconds since 1970".
};

class TraceTimes {
 public:
  enum class Notation { kDecimalPoint, kDecimalComma, kYearFirst, kMonthFirst, kDayFirst };

  // `separator` is that of the table's cells, or 0 for JSON.
  TraceTimes(const char* column, TraceClock clock, char separator);

  // Fails if no notation suits both this cell and those before it.
  absl::Status Add(absl::string_view cell, int line);
  // Fails if the notation or the unit is in doubt. There must be a row.
  absl::StatusOr<TraceArrivals> Finish() const;

 private:
  struct Reading {
    Notation notation;
    std::vector<double> values;  // By row: the number, or a date's seconds since 1970.
  };

  absl::Status Unreadable(absl::string_view cell) const;

  const char* column_;
  TraceClock clock_;
  bool dots_may_group_;
  std::vector<Reading> readings_;  // Those that suit every row so far; never none.
  std::string first_doubt_;        // The first cell on which two of them differ, with its line.
};

}  // namespace slicesim
