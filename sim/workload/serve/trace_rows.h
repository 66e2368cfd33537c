// The rows of a request trace as named cells, whether it is a table or JSON lines.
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
  size_t length = 0;            // Of its text, without the last line break.
};

// Reads one file's rows in order. Each `text` starts with a row that is not blank, and runs to the
// end of the file, since a quoted cell may hold line breaks.
class TraceRowReader {
 public:
  // The first row is a heading, or else already a JSON object.
  explicit TraceRowReader(absl::string_view text);

  bool has_heading() const { return separator_ != 0; }
  // Of cells; 0 for JSON.
  char separator() const { return separator_; }
  // Of the cells of the last row, in lower case and with only their letters.
  const std::vector<std::string>& names() const { return names_; }

  // The row has a cell for each name.
  absl::StatusOr<TraceRow> Read(absl::string_view text);

 private:
  absl::StatusOr<TraceRow> ReadCells(absl::string_view text) const;
  absl::StatusOr<TraceRow> ReadObject(absl::string_view line);

  char separator_ = 0;
  std::vector<std::string> names_;
};

// A column's name as `names` has it.
std::string BareColumnName(absl::string_view name);

// Without its line break.
absl::string_view FirstLineOf(absl::string_view text);

}  // namespace slicesim
