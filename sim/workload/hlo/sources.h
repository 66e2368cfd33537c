// Where in the user's Python an instruction comes from.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "sim/workload/hlo/scanner.h"

namespace slicesim::hlo {

// All that a report shows of a source's path, since folders hold the names of accounts.
absl::string_view WithoutFolders(absl::string_view path);

// The tables that precede a module's computations, to which `stack_frame_id` refers.
class SourceTables {
 public:
  // Takes a table's title or one of its numbered lines, if that is what comes next.
  bool TakeLine(Scanner& in);

  // "model.py:31" for an instruction's metadata; empty if it has no place. Frames inside JAX and
  // its libraries are passed over.
  std::string LineOf(absl::string_view metadata) const;

 private:
  enum Table { kFileNames, kFunctionNames, kFileLocations, kStackFrames, kTables };

  // Rows count from 1. Empty if there is no such row.
  absl::string_view Row(Table table, int64_t number) const;

  std::vector<absl::string_view> rows_[kTables];
  Table reading_ = kFunctionNames;
};

}  // namespace slicesim::hlo
