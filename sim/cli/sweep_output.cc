#include "sim/cli/sweep_output.h"

#include <iostream>
#include <limits>

#include "base/errors.h"
#include "base/format.h"
#include "sim/report/sweep_page.h"
#include "sim/report/sweep_report.h"

namespace slicesim {

void AddSweepOutputFlags(CLI::App& command, SweepOutput& flags) {
  command
      .add_option("--top", flags.top, "Only the best N rows. Default: 10 in text, otherwise all")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()))
      ->option_text("N");
  AddOutputFlags(command, flags.output);
  AddHtmlFlag(command, flags.html);
}

absl::Status PrintSweep(const SweepOutput& flags, proto::SweepResult sweep) {
  constexpr int kRowsInText = 10;
  if (sweep.counts().crashed() > 0)
    std::cerr << Count(sweep.counts().crashed(), "variant") << " crashed; the last rows say how\n";
  if (flags.top && *flags.top < sweep.rows_size())
    sweep.mutable_rows()->DeleteSubrange(*flags.top, sweep.rows_size() - *flags.top);
  const OutputFormat format = flags.output.format();
  const std::string report = format == OutputFormat::kJson ? ToJsonByRows(sweep)
                             : format == OutputFormat::kCsv
                                 ? ToCsv(sweep)
                                 : ToText(sweep, flags.top.value_or(kRowsInText));
  RETURN_IF_ERROR(WriteFile(flags.output.path, report));
  return flags.html.empty() ? absl::OkStatus() : WriteFile(flags.html, ToHtml(sweep));
}

}  // namespace slicesim
