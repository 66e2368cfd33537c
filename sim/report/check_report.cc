#include "sim/report/check_report.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/unicode.h"
#include "sim/report/compare_report.h"
#include "sim/report/csv.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

using CheckedScenario = proto::CheckReport::Scenario;

int FailuresIn(const proto::CheckReport& report) {
  return static_cast<int>(std::ranges::count(report.scenarios(), false, &CheckedScenario::passed));
}

// "1.2 ms -> 1.5 ms (+25%)", or the one time that there is.
std::string TimesText(const proto::CheckReport::Difference& difference) {
  const Seconds before(difference.baseline_seconds());
  const Seconds now(difference.seconds());
  if (!difference.has_seconds()) return Format(before);
  if (!difference.has_baseline_seconds() || before == now) return Format(now);
  return absl::StrCat(
      Format(before), " -> ", Format(now),
      before > Seconds(0) ? absl::StrFormat(" (%+.2f%%)", (now / before - 1) * 100) : "");
}

std::string DifferencesTable(const CheckedScenario& scenario) {
  TextTable table({"", "", "", ""});
  for (const proto::CheckReport::Difference& difference : scenario.differences()) {
    std::vector<std::string> notes(difference.changes().begin(), difference.changes().end());
    if (!difference.source().empty()) notes.push_back("from " + difference.source());
    table.AddRow({difference.kind() == "crosses_dcn" ? "now crosses DCN" : difference.kind(),
                  difference.subject(), TimesText(difference), absl::StrJoin(notes, "; ")});
  }
  return table.Render() + CausesLine(scenario.causes());
}

std::string VersionNote(const proto::CheckReport& report) {
  const std::string& earlier = report.baseline_slicesim_version();
  if (earlier.empty() || earlier == report.slicesim_version()) return "";
  return Wrapped(absl::StrCat("The baseline is from slicesim ", earlier, ", and this is ",
                              report.slicesim_version(),
                              ": a difference may be a change of the model, not of a scenario."),
                 "");
}

// Text escaped for XML. What XML 1.0 cannot hold is replaced: control characters other than the
// newline, malformed UTF-8, U+FFFE and U+FFFF.
std::string XmlText(absl::string_view bytes) {
  std::string text = WellFormedUtf8(bytes);
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n'; }, '?');
  return absl::StrReplaceAll(text, {{"&", "&amp;"},
                                    {"<", "&lt;"},
                                    {">", "&gt;"},
                                    {"\"", "&quot;"},
                                    {"\uFFFE", "?"},
                                    {"\uFFFF", "?"}});
}

std::string TestCase(const proto::CheckReport& report, const CheckedScenario& scenario) {
  const std::string start = absl::StrCat(R"(    <testcase classname="slicesim.check" name=")",
                                         XmlText(scenario.name()), "\"");
  if (scenario.passed() || report.updated()) return start + "/>\n";
  const proto::CheckReport::Difference& first =
      *std::ranges::find_if(scenario.differences(), &proto::CheckReport::Difference::fails);
  return absl::StrFormat(
      "%s>\n      <failure type=\"%s\" message=\"%s\">%s</failure>\n    </testcase>\n", start,
      first.kind(),
      XmlText(absl::StrCat(first.kind(), ": ", first.subject(), ", ", TimesText(first))),
      XmlText(DifferencesTable(scenario) + VersionNote(report)));
}

std::string TestSuite(int tests, int failures, int errors, absl::string_view cases) {
  const std::string counts =
      absl::StrFormat(R"(tests="%d" failures="%d" errors="%d")", tests, failures, errors);
  return absl::StrCat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ", counts,
                      ">\n  <testsuite name=\"slicesim check\" ", counts, ">\n", cases,
                      "  </testsuite>\n</testsuites>\n");
}

std::string Verdict(const proto::CheckReport& report) {
  const int failures = FailuresIn(report);
  const std::string all = Count(report.scenarios_size(), "scenario");
  if (failures == 0) {
    return absl::StrCat(all, " within ", FormatNumber(report.tolerance() * 100),
                        "% of the baseline");
  }
  return absl::StrCat(FormatNumber(failures), " of ", all, failures == 1 ? " differs" : " differ",
                      " from the baseline");
}

}  // namespace

std::string ToText(const proto::CheckReport& report) {
  if (report.baseline_slicesim_version().empty())
    return absl::StrCat("Wrote a new baseline of ", Count(report.scenarios_size(), "scenario"),
                        "\n");
  std::string text;
  for (const CheckedScenario& scenario : report.scenarios()) {
    if (scenario.differences().empty()) continue;
    absl::StrAppend(&text, scenario.passed() || report.updated() ? "" : "FAIL ",
                    Printable(scenario.name()), "\n", DifferencesTable(scenario), "\n");
  }
  return absl::StrCat(text, VersionNote(report), Verdict(report),
                      report.updated() ? ", which is now updated\n" : "\n");
}

std::string ToCsv(const proto::CheckReport& report) {
  std::string csv = "scenario,subject,kind,fails,baseline_seconds,seconds,changes,source\n";
  for (const CheckedScenario& scenario : report.scenarios()) {
    for (const proto::CheckReport::Difference& row : scenario.differences()) {
      csv += CsvRow({scenario.name(), row.subject(), row.kind(), CsvFlag(row.fails()),
                     row.has_baseline_seconds() ? CsvCell(row.baseline_seconds()) : CsvCell(),
                     row.has_seconds() ? CsvCell(row.seconds()) : CsvCell(),
                     absl::StrJoin(row.changes(), "; "), row.source()});
    }
  }
  return csv;
}

std::string ToJunit(const proto::CheckReport& report) {
  std::string cases;
  for (const CheckedScenario& scenario : report.scenarios()) cases += TestCase(report, scenario);
  return TestSuite(report.scenarios_size(), report.updated() ? 0 : FailuresIn(report),
                   /*errors=*/0, cases);
}

std::string ToJunit(const absl::Status& error) {
  return TestSuite(
      /*tests=*/1, /*failures=*/0, /*errors=*/1,
      absl::StrCat("    <testcase classname=\"slicesim.check\" name=\"check\">\n      <error>",
                   XmlText(std::string(error.message())), "</error>\n    </testcase>\n"));
}

}  // namespace slicesim
