#include "sim/cli/sweep_output.h"

#include <iostream>
#include <limits>

#include "base/format.h"
#include "sim/report/sweep_report.h"

namespace slicesim {

void AddSweepOutputFlags(CLI::App& command, SweepOutput& flags) {
  command
      .add_option("--top", flags.top, "Only the best N rows. Default: 10 in text, otherwise all")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()))
      ->option_text("N");
  AddOutputFlags(command, flags.output);
}

absl::Status PrintSweep(const SweepOutput& flags, proto::SweepResult sweep) {
  constexpr int kRowsInText = 10;
  if (sweep.counts().crashed() > 0)
    std::cerr << Count(sweep.counts().crashed(), "variant") << " crashed; the last rows say how\n";
  if (flags.top && *flags.top < sweep.rows_size())
    sweep.mutable_rows()->DeleteSubrange(*flags.top, sweep.rows_size() - *flags.top);
  const OutputFormat format = flags.output.format();
  return WriteFile(flags.output.path, format == OutputFormat::kJson ? ToJson(sweep)
                                      : format == OutputFormat::kCsv
                                          ? ToCsv(sweep)
                                          : ToText(sweep, flags.top.value_or(kRowsInText)));
}

}  // namespace slicesim
