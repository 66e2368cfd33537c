#include "sim/report/accuracy_report.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/report/csv.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

using FittedConstant = proto::CalibrationReport::Constant;

std::string SignedError(double error) { return absl::StrFormat("%+.1f%%", error * 100); }

std::string SummaryTable(const proto::AccuracyReport& report, absl::string_view indent) {
  TextTable table({"group", ">measurements", ">median error", ">9 in 10 within", ">worst"});
  for (const proto::ErrorSummary& group : report.groups()) {
    table.AddRow({group.group(), FormatNumber(group.measurements()),
                  FormatPercent(group.median_error()), FormatPercent(group.nine_in_ten_error()),
                  FormatPercent(group.worst_error())});
  }
  return table.Render(indent);
}

std::string SkippedLine(const proto::AccuracyReport& report, absl::string_view start) {
  if (report.skipped().empty()) return "";
  return Wrapped(absl::StrCat(start, "Skipped, for want of a measurement: ",
                              absl::StrJoin(report.skipped(), ", ")),
                 absl::StrCat(start, "  "));
}

std::string MissesComment(const proto::AccuracyReport& report) {
  constexpr double kMiss = 0.2;
  TextTable table({">error", "scenario", "group", ">measured", ">predicted"});
  for (const proto::AccuracyReport::Row& row : report.rows()) {
    if (std::abs(row.error()) <= kMiss) continue;
    table.AddRow({SignedError(row.error()), row.scenario(), row.group(),
                  Format(Seconds(row.measured_seconds())),
                  Format(Seconds(row.predicted_seconds()))});
  }
  const auto misses = [](const auto& row) { return std::abs(row.error()) > kMiss; };
  if (std::ranges::none_of(report.rows(), misses)) return "";
  return "# Still more than 20% off, so the fit cannot meet these beside the others. Check "
         "them:\n" +
         table.Render("#   ");
}

std::string ValueText(const FittedConstant& constant) {
  if (constant.unit() == "seconds") return Format(Seconds(constant.value()));
  return FormatExactly(constant.value()) + (constant.unit() == "bytes" ? " B" : "");
}

std::string ConstantLine(const FittedConstant& constant) {
  const std::string value = ValueText(constant);
  if (constant.pinned()) {
    return absl::StrFormat("      %-33s # not determined, and kept as it was\n",
                           absl::StrCat(constant.name(), ": ", value));
  }
  if (!constant.fitted()) {
    return absl::StrCat("      # ", constant.name(), " is not determined and stays ", value, ": ",
                        constant.note(), "\n");
  }
  return absl::StrFormat(
      "      %-33s # +-%s, from %s%s\n", absl::StrCat(constant.name(), ": ", value),
      FormatPercent(constant.uncertainty()), Count(constant.measurements(), "measurement"),
      constant.note().empty() ? "" : "; " + constant.note());
}

std::string SupportLines(const proto::GroupSupport& entry) {
  std::string lines = absl::StrCat(
      "        ", entry.group(), ":\n          measurements: ", entry.support().measurements(),
      "\n          factor: ", FormatExactly(entry.support().factor()), "\n");
  if (!entry.support().reach().empty()) lines += "          reach:\n";
  for (const proto::Support::Reach& reach : entry.support().reach()) {
    absl::StrAppend(&lines, "            ", reach.trait(), ": [", FormatExactly(reach.range(0)),
                    ", ", FormatExactly(reach.range(1)), "]\n");
  }
  return lines;
}

std::string SupportBlock(const proto::CalibrationReport& report, const std::string& generation) {
  std::string block;
  for (const proto::CalibrationReport::OwnSupport& own : report.support()) {
    if (own.generation() != generation) continue;
    block = "      support:  # 9 in 10 were within `factor` of a fit without them\n";
    for (const proto::GroupSupport& entry : own.support()) block += SupportLines(entry);
  }
  return block;
}

std::string MemoryTable(const proto::AccuracyReport& report) {
  TextTable table({"scenario", "group", ">measured or usable", ">predicted", ">error"});
  bool any = false;
  for (const proto::AccuracyReport::Memory& row : report.memory()) {
    if (row.group() == "ran" && row.error() == 0) continue;
    any = true;
    table.AddRow({row.scenario(), row.group(), FormatGibibytes(Bytes(row.measured_bytes())),
                  FormatGibibytes(Bytes(row.predicted_bytes())), SignedError(row.error())});
  }
  return any ? table.Render("") + "\n" : "";
}

std::string PairsTable(const proto::AccuracyReport& report) {
  TextTable table({"scenario", "versus", ">measured ratio", ">predicted", ">error"});
  for (const proto::AccuracyReport::Pair& pair : report.pairs()) {
    table.AddRow({pair.scenario(), pair.versus(), FormatNumber(pair.measured_ratio()),
                  FormatNumber(pair.predicted_ratio()), SignedError(pair.error())});
  }
  return report.pairs().empty() ? "" : table.Render("") + "\n";
}

std::string GenerationBlock(const proto::CalibrationReport& report, const std::string& generation) {
  std::string block =
      absl::StrCat("    ", generation, ":\n      format_version: ", report.format_version(), "\n");
  std::vector<std::string> unused;
  for (const FittedConstant& constant : report.constants()) {
    if (constant.generation() != generation) continue;
    if (constant.measurements() > 0 || constant.pinned()) {
      block += ConstantLine(constant);
    } else {
      unused.push_back(constant.name());
    }
  }
  block += SupportBlock(report, generation);
  if (unused.empty()) return block;
  return block + Wrapped("      # Not determined, since no measurement depends on them: " +
                             absl::StrJoin(unused, ", "),
                         "      #   ");
}

}  // namespace

std::string ToText(const proto::AccuracyReport& report) {
  TextTable table({"scenario", "group", ">measured", ">predicted", ">error"});
  for (const proto::AccuracyReport::Row& row : report.rows()) {
    table.AddRow({row.scenario(), row.group(), Format(Seconds(row.measured_seconds())),
                  Format(Seconds(row.predicted_seconds())), SignedError(row.error())});
  }
  return absl::StrCat(report.rows().empty() ? "" : table.Render("") + "\n", PairsTable(report),
                      MemoryTable(report), SummaryTable(report, ""), SkippedLine(report, ""));
}

std::string ToCsv(const proto::AccuracyReport& report) {
  std::string csv = "scenario,group,generation,measured_seconds,predicted_seconds,error,source\n";
  for (const proto::AccuracyReport::Row& row : report.rows()) {
    csv += CsvRow({row.scenario(), row.group(), row.generation(), row.measured_seconds(),
                   row.predicted_seconds(), row.error(), row.source()});
  }
  return csv;
}

std::string ToText(const proto::CalibrationReport& report) {
  std::string text = absl::StrCat(
      "# From slicesim calibrate, on ", Count(report.after().rows_size(), "measurement"), ".\n",
      SkippedLine(report.after(), "# "), "# Before the fit:\n",
      SummaryTable(report.before(), "#   "), "# After it:\n", SummaryTable(report.after(), "#   "),
      report.has_left_out() ? "# Left out of it:\n" + SummaryTable(report.left_out(), "#   ") : "",
      MissesComment(report.after()), "hardware:\n  calibration:\n");
  std::string generation;
  for (const FittedConstant& constant : report.constants()) {
    if (std::exchange(generation, constant.generation()) != constant.generation())
      text += GenerationBlock(report, generation);
  }
  return text;
}

std::string ToCsv(const proto::CalibrationReport& report) {
  std::string csv = "generation,name,unit,value,fitted,uncertainty,measurements,note\n";
  for (const FittedConstant& constant : report.constants()) {
    csv += CsvRow({constant.generation(), constant.name(), constant.unit(), constant.value(),
                   CsvFlag(constant.fitted()), constant.uncertainty(),
                   1.0 * constant.measurements(), constant.note()});
  }
  return csv;
}

}  // namespace slicesim
