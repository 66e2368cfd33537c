// The lines of a request trace as named cells, whether it is a table or JSON lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace slicesim {

struct TraceRow {
  std::vector<std::string> cells;
  std::vector<int64_t> blocks;  // Mooncake's `hash_ids`: one for each block of the prompt.
};

// Reads one file's lines in order. None of them is blank.
class TraceRowReader {
 public:
  // The first line is a heading, or else already a JSON object.
  explicit TraceRowReader(absl::string_view first_line);

  bool has_heading() const { return separator_ != 0; }
  // Of the cells of the last row, in lower case and with only their letters.
  const std::vector<std::string>& names() const { return names_; }

  absl::StatusOr<TraceRow> Read(absl::string_view line);

 private:
  absl::StatusOr<TraceRow> ReadCells(absl::string_view line) const;
  absl::StatusOr<TraceRow> ReadObject(absl::string_view line);

  char separator_ = 0;
  std::vector<std::string> names_;
};

// A column's name as `names` has it.
std::string BareColumnName(absl::string_view name);

}  // namespace slicesim
