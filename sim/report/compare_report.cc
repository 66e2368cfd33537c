#include "sim/report/compare_report.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/report/csv.h"
#include "sim/report/sections.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

using Causes = google::protobuf::RepeatedPtrField<proto::Cause>;

const char* SignOf(double change) { return change < 0 ? "-" : change > 0 ? "+" : ""; }

std::string TimeText(double seconds) {
  return (seconds < 0 ? "-" : "") + Format(Seconds(std::abs(seconds)));
}

std::string TimeChangeText(double seconds) {
  return SignOf(seconds) + Format(Seconds(std::abs(seconds)));
}

std::string InputsSection(const proto::Comparison& comparison) {
  constexpr int kMostShown = 30;
  if (comparison.inputs().empty()) return "\nThe inputs are the same.\n";
  TextTable table({"", "A", "B"});
  const auto shown = [](const std::string& value) { return value.empty() ? "-" : value; };
  for (int i = 0; i < std::min(comparison.inputs_size(), kMostShown); ++i) {
    const proto::Comparison::Input& input = comparison.inputs(i);
    table.AddRow({input.path(), shown(input.a()), shown(input.b())});
  }
  const int hidden = comparison.inputs_size() - kMostShown;
  return absl::StrCat("\nInputs that differ\n", table.Render(),
                      hidden > 0 ? absl::StrCat("  and ", hidden, " more, in the JSON\n") : "");
}

std::string CausesSection(const std::string& heading, const Causes& causes, double a, double b) {
  if (causes.empty()) return "";
  const bool names_ops =
      std::ranges::any_of(causes, [](const proto::Cause& cause) { return cause.ops_size() > 0; });
  TextTable table({"", ">A", ">B", ">B - A", names_ops ? "mostly in" : ""});
  double same = a;
  for (const proto::Cause& cause : causes) {
    table.AddRow({cause.name(), TimeText(cause.a_seconds()), TimeText(cause.b_seconds()),
                  TimeChangeText(cause.seconds()), absl::StrJoin(cause.ops(), ", ")});
    same -= cause.a_seconds();
  }
  if (same > 1e-9 * a) table.AddRow({"the same in both", TimeText(same), TimeText(same)});
  table.AddRow({"total", TimeText(a), TimeText(b), TimeChangeText(b - a)});
  return absl::StrCat("\n", heading, "\n", table.Render());
}

std::string ForEqualWork(const char* heading, double work_ratio) {
  return absl::StrCat(heading, ", for equal work: B's times are multiplied by ",
                      FormatNumber(1 / work_ratio));
}

// Like the verdict, these two are for equal work.

std::string WhySection(const proto::Comparison& comparison) {
  const double work = comparison.work_ratio();
  const double a = comparison.a_seconds();
  const double b = comparison.b_seconds() / work;
  return work == 1 ? CausesSection("Why", comparison.causes(), a, b)
                   : CausesSection(ForEqualWork("Why", work), comparison.equal_work_causes(), a, b);
}

std::string WholeJobSection(const proto::Comparison& comparison) {
  constexpr char kHeading[] = "Over the whole job";
  const double work = comparison.job_work_ratio();
  if (work == 0) return "";
  const double a = comparison.a().job().expected_seconds();
  const double b = comparison.b().job().expected_seconds() / work;
  return work == 1 ? CausesSection(kHeading, comparison.job_causes(), a, b)
                   : CausesSection(ForEqualWork(kHeading, work), comparison.equal_work_job_causes(),
                                   a, b);
}

std::string MemoryChangeSection(const proto::Comparison& comparison) {
  if (comparison.memory().empty()) return "";
  TextTable table({"", ">A", ">B", ">B - A"});
  const auto add = [&](const std::string& name, double a, double b) {
    table.AddRow({name, FormatGibibytes(Bytes(a)), FormatGibibytes(Bytes(b)),
                  SignOf(b - a) + FormatGibibytes(Bytes(std::abs(b - a)))});
  };
  for (const proto::Comparison::MemoryPart& part : comparison.memory())
    add(part.name(), part.a_bytes(), part.b_bytes());
  const proto::Memory& a = comparison.a().memory();
  const proto::Memory& b = comparison.b().memory();
  add("peak", a.peak_bytes(), b.peak_bytes());
  table.AddRow({"verdict", a.verdict(), b.verdict()});
  return "\nMemory of a device\n" + table.Render();
}

// The rows that both runs have a figure for.
std::string FiguresSection(const proto::Result& a, const proto::Result& b) {
  TextTable table({"", ">A", ">B"});
  const auto add = [&](const char* name, const auto& figure, const auto& format) {
    if (figure(a) > 0 && figure(b) > 0) table.AddRow({name, format(figure(a)), format(figure(b))});
  };
  using Run = const proto::Result&;
  table.AddRow({"time", TimeText(a.total_seconds()), TimeText(b.total_seconds())});
  add(
      "chips", [](Run run) { return run.system().chips(); }, FormatNumber);
  add(
      "tokens/s", [](Run run) { return run.train().tokens_per_second(); }, FormatNumber);
  add(
      "MFU", [](Run run) { return run.train().mfu(); }, FormatPercent);
  add(
      "USD/Mtok", [](Run run) { return run.train().usd_per_million_tokens(); }, FormatNumber);
  add(
      "output tokens/s", [](Run run) { return run.serve().output_tokens_per_second(); },
      FormatNumber);
  add(
      "USD/Mtok", [](Run run) { return run.serve().usd_per_million_tokens(); }, FormatNumber);
  add(
      "p99 TTFT", [](Run run) { return run.serve().ttft().p99_seconds(); }, TimeText);
  add(
      "p99 ITL", [](Run run) { return run.serve().itl().p99_seconds(); }, TimeText);
  add(
      "job", [](Run run) { return run.job().expected_seconds(); }, TimeText);
  add(
      "job's cost", [](Run run) { return run.job().usd(); }, RoundUsd);
  return "\n" + table.Render();
}

// The findings of one run whose code the other lacks.
std::string OwnFindingsSection(const char* name, const proto::Result& run,
                               const proto::Result& other) {
  std::string text;
  for (const proto::Finding& finding : run.findings()) {
    if (std::ranges::count(other.findings(), finding.code(), &proto::Finding::code) == 0)
      text += Wrapped(absl::StrCat("  ", finding.code(), ": ", finding.message()), "    ");
  }
  return text.empty() ? "" : absl::StrCat("\nFindings of ", name, " alone\n", text);
}

}  // namespace

std::string ToText(const proto::Comparison& comparison) {
  const proto::Result& a = comparison.a();
  const proto::Result& b = comparison.b();
  return absl::StrCat(
      "A: ", Printable(comparison.a_name()), "\nB: ", Printable(comparison.b_name()), "\n\n",
      Wrapped(comparison.verdict(), ""), FiguresSection(a, b), WhySection(comparison),
      WholeJobSection(comparison), InputsSection(comparison), MemoryChangeSection(comparison),
      OwnFindingsSection("A", a, b), OwnFindingsSection("B", b, a));
}

std::string ToCsv(const proto::Comparison& comparison) {
  std::string csv = "name,seconds,a_seconds,b_seconds,ops\n";
  for (const proto::Cause& cause : comparison.causes()) {
    csv += CsvRow({cause.name(), cause.seconds(), cause.a_seconds(), cause.b_seconds(),
                   absl::StrJoin(cause.ops(), "; ")});
  }
  return csv;
}

std::string CausesLine(const Causes& causes) {
  if (causes.empty()) return "";
  const auto append = [](std::string* out, const proto::Cause& cause) {
    absl::StrAppend(out, cause.name(), " ", TimeChangeText(cause.seconds()));
  };
  return Wrapped("  because of: " + absl::StrJoin(causes, "; ", append), "    ");
}

}  // namespace slicesim
