#include "sim/report/accuracy_report.h"

#include <algorithm>
#include <cmath>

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
  return Wrapped(absl::StrCat(start, "Skipped, for want of a measured.time: ",
                              absl::StrJoin(report.skipped(), ", ")),
                 absl::StrCat(start, "  "));
}

std::string MissesComment(const proto::AccuracyReport& report) {
  constexpr double kMiss = 0.2;
  TextTable table({">error", "scenario"});
  for (const proto::AccuracyReport::Row& row : report.rows()) {
    if (std::abs(row.error()) > kMiss) table.AddRow({SignedError(row.error()), row.scenario()});
  }
  const auto misses = [](const proto::ErrorSummary& group) { return group.worst_error() > kMiss; };
  if (std::ranges::none_of(report.groups(), misses)) return "";
  return "# Still more than 20% off:\n" + table.Render("#   ");
}

std::string ConstantLine(const FittedConstant& constant) {
  const std::string value = constant.unit() == "seconds" ? Format(Seconds(constant.value()))
                                                         : FormatNumber(constant.value());
  if (!constant.fitted()) {
    return absl::StrCat("      # ", constant.name(), " is not determined and stays ", value, ": ",
                        constant.note(), "\n");
  }
  return absl::StrFormat(
      "      %-33s # +-%s, from %s%s\n", absl::StrCat(constant.name(), ": ", value),
      FormatPercent(constant.uncertainty()), Count(constant.measurements(), "measurement"),
      constant.note().empty() ? "" : "; " + constant.note());
}

std::string GenerationBlock(const proto::CalibrationReport& report, const std::string& generation) {
  std::string block =
      absl::StrCat("    ", generation, ":\n      format_version: ", report.format_version(), "\n");
  std::vector<std::string> unused;
  for (const FittedConstant& constant : report.constants()) {
    if (constant.generation() != generation) continue;
    if (constant.measurements() > 0) {
      block += ConstantLine(constant);
    } else {
      unused.push_back(constant.name());
    }
  }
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
  return absl::StrCat(table.Render(""), "\n", SummaryTable(report, ""), SkippedLine(report, ""));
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
      MissesComment(report.after()), "hardware:\n  calibration:\n");
  for (const proto::Coverage& measured : report.after().coverage())
    text += GenerationBlock(report, measured.generation());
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
