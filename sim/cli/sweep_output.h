// How `sweep` and `merge` print.
#pragma once

#include <optional>

#include "proto/sweep_result.pb.h"
#include "sim/cli/command.h"

namespace slicesim {

struct SweepOutput {
  Output output;
  std::optional<int> top;
  std::string html;
};

// --top, --format, --output and --html.
void AddSweepOutputFlags(CLI::App& command, SweepOutput& flags);

// Writes the sweep as the flags ask. It also warns of crashed variants on standard error, since a
// file of results may go unread.
absl::Status PrintSweep(const SweepOutput& flags, proto::SweepResult sweep);

}  // namespace slicesim
