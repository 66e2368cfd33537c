#include "sim/report/sweep_report.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "sim/report/sections.h"
#include "sim/report/serve_section.h"
#include "sim/report/shell_words.h"
#include "sim/report/sweep_settings.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

std::string SweepHeadline(const proto::SweepResult& sweep) {
  const proto::SweepCounts& counts = sweep.counts();
  std::vector<std::string> parts = {FormatNumber(counts.ok()) + " ok"};
  for (const auto& [count, status] : {std::pair{counts.over_limit(), " over a limit"},
                                      {counts.out_of_memory(), " out of memory"},
                                      {counts.refused(), " refused"},
                                      {counts.crashed(), " crashed"}}) {
    if (count > 0) parts.push_back(FormatNumber(count) + status);
  }
  return absl::StrCat(
      sweep.shards() > 1 ? absl::StrCat("Shard ", sweep.shard(), "/", sweep.shards(), " of ") : "",
      Count(sweep.variants(), "variant"), ", ranked by ", sweep.objective(),
      sweep.has_equal_work_tokens() ? " for " + FormatCount(sweep.equal_work_tokens()) + " tokens"
                                    : "",
      ": ", absl::StrJoin(parts, ", "), "\n");
}

// "compute 81%, then ICI 12% (fsdp)".
std::string BottleneckText(const proto::SweepRow& row) {
  constexpr double kLeastShare = 0.005;
  using Part = std::pair<double, std::string>;
  const proto::Breakdown& time = row.breakdown();
  std::vector<Part> parts = {{time.compute_seconds(), "compute"},
                             {time.exposed_ici_seconds(), "ICI"},
                             {time.exposed_dcn_seconds(), "DCN"},
                             {time.idle_seconds(), "idle"}};
  std::ranges::stable_sort(parts, std::greater(), &Part::first);
  std::string over = absl::StrJoin(row.exposed_over(), ",");
  std::vector<std::string> texts;
  for (const auto& [seconds, name] : {parts[0], parts[1]}) {
    if (seconds <= kLeastShare * row.total_seconds()) break;
    texts.push_back(absl::StrFormat("%s %.0f%%", name, 100 * seconds / row.total_seconds()));
    if (!over.empty() && (name == "ICI" || name == "DCN"))
      absl::StrAppend(&texts.back(), " (", std::exchange(over, ""), ")");
  }
  return absl::StrJoin(texts, ", then ");
}

std::string BehindText(const proto::SweepRow& row) {
  return absl::StrCat(row.tied_with_best() ? "~ " : "", row.behind_best() < 0 ? "" : "+",
                      FormatPercent(row.behind_best()));
}

std::vector<std::string> RankingFigures(const proto::SweepRow& row) {
  const proto::TrainResult& train = row.train();
  const auto if_trains = [&](const std::string& text) { return row.has_train() ? text : ""; };
  const double usd = train.usd_per_million_tokens();
  return {Format(Seconds(row.total_seconds())),
          if_trains(FormatNumber(train.tokens_per_second())),
          if_trains(FormatPercent(train.mfu())),
          usd > 0 ? FormatNumber(usd) : "",
          row.has_job() ? FormatPercent(row.job().goodput()) : "",
          row.job().tokens() > 0 ? Format(Seconds(row.job().expected_seconds())) : "",
          row.job().tokens() > 0 ? RoundUsd(row.job().usd()) : "",
          BehindText(row),
          row.tight() ? "tight" : "",
          BottleneckText(row)};
}

std::vector<std::string> RankedServerFigures(const proto::SweepRow& row) {
  const proto::ServeResult& serve = row.serve();
  return {FormatNumber(serve.output_tokens_per_second()),
          serve.usd_per_million_tokens() > 0 ? FormatNumber(serve.usd_per_million_tokens()) : "",
          LatencyText(serve.ttft().p99_seconds()),
          LatencyText(serve.tpot().median_seconds()),
          BehindText(row),
          serve.decode_step().bound()};
}

// Which of the first rows have each finding.
std::string FindingsByRowSection(const proto::SweepResult& sweep, int shown) {
  std::map<std::string, std::set<int>> places_by_code;
  for (int place = 0; place < shown; ++place) {
    for (const proto::Finding& finding : sweep.rows(place).findings())
      places_by_code[finding.code()].insert(place + 1);
  }
  std::string text;
  for (const auto& [code, places] : places_by_code) {
    const std::string rows = places.size() == shown ? "all" : "#" + absl::StrJoin(places, ", #");
    text += Wrapped(absl::StrCat("  ", code, ": ", rows), "    ");
  }
  return text.empty() || shown == 1 ? "" : "\nRows above with findings\n" + text;
}

std::string MarksLegend(const proto::SweepResult& sweep, int shown) {
  std::string text;
  const auto tied = std::ranges::count_if(sweep.rows(), &proto::SweepRow::tied_with_best);
  if (tied > 0) {
    absl::StrAppend(&text, "  ~ The model cannot tell ", Count(tied, "row"),
                    " from the first: time those that you would use.\n");
  }
  if (std::ranges::any_of(sweep.rows().begin(), sweep.rows().begin() + shown,
                          &proto::SweepRow::tight))
    text += "  tight: the peak is within 10% of the usable HBM, so it may not fit.\n";
  return text;
}

std::string RankingSection(const proto::SweepResult& sweep, int most_rows) {
  const int shown = std::min({most_rows, sweep.counts().ok(), sweep.rows_size()});
  if (shown == 0)
    return sweep.counts().over_limit() > 0 ? "\nNo variant keeps the limits.\n"
                                           : "\nNo variant can run.\n";
  const std::vector<std::string> paths = SettingColumns(sweep);
  std::vector<std::string> headings = {">#"};
  for (const std::string& path : paths)
    headings.push_back(path == kSplitAxesSetting ? "split" : path);
  const bool by_energy = sweep.objective() == "energy";
  if (by_energy)
    headings.emplace_back(sweep.rows(0).energy().has_joules_per_million_tokens() ? ">energy/Mtok"
                                                                                 : ">energy");
  const bool serves = sweep.rows(0).has_serve();
  if (serves) {
    headings.insert(headings.end(), {">tokens/s", ">USD/Mtok", ">p99 TTFT", ">median TPOT",
                                     ">behind", "decode bound"});
  } else {
    headings.insert(headings.end(), {">time", ">tokens/s", ">MFU", ">USD/Mtok", ">goodput", ">job",
                                     ">cost", ">behind", "HBM", "bottleneck"});
  }
  TextTable table(headings);
  for (int place = 0; place < shown; ++place) {
    std::vector<std::string> cells = {absl::StrCat(place + 1)};
    for (const std::string& path : paths) cells.push_back(ValueAt(sweep.rows(place), path));
    if (by_energy) cells.push_back(Format(Joules(sweep.rows(place).score())));
    std::ranges::move((serves ? RankedServerFigures : RankingFigures)(sweep.rows(place)),
                      std::back_inserter(cells));
    table.AddRow(std::move(cells));
  }
  const int more = sweep.counts().ok() - shown;
  return absl::StrCat("\n", table.Render(),
                      more > 0 ? absl::StrCat("  and ", FormatNumber(more), " more\n") : "",
                      MarksLegend(sweep, shown), FindingsByRowSection(sweep, shown));
}

std::string UnrunnableSection(const proto::SweepResult& sweep, const std::string& status,
                              const char* heading, int count, int most_rows) {
  std::string text;
  int shown = 0;
  for (const proto::SweepRow& row : sweep.rows()) {
    if (row.status() != status || shown == most_rows) continue;
    ++shown;
    absl::StrAppend(&text, "  ", Printable(absl::StrJoin(row.set(), "  ")), "\n",
                    Wrapped("    " + row.reason(), "    "));
  }
  if (shown == 0) return "";
  if (count > shown)
    absl::StrAppend(&text, "  and ", FormatNumber(count - shown), " more, in --format csv\n");
  return absl::StrCat("\n", heading, "\n", text);
}

std::string WinnerSection(const proto::SweepResult& sweep) {
  if (sweep.counts().ok() == 0 || sweep.rows().empty()) return "";
  if (!sweep.has_best()) {
    return "\nNo variant wins: MaxText refuses each that fits.\n" +
           FindingsSection(sweep.rows(0).findings());
  }
  const proto::SweepWinner& winner = sweep.best();
  const proto::SweepRow& row = sweep.rows(0);
  return absl::StrCat("\nBest: ", SystemLine(winner.system()), MeshLine(winner.mesh()),
                      "\nIn slicesim run\n  ", Printable(ShellWords(row.set(), "--set ")), "\n",
                      row.has_serve() ? ServeSection(row.serve()) + ServeCommandSection(row.serve())
                                      : JaxSection(winner.mesh()),
                      row.has_train() ? MaxTextSection(winner.maxtext_flags()) : "",
                      AccuracySection(row.accuracy(), row.interval()),
                      FindingsSection(row.findings()));
}

}  // namespace

std::string ToText(const proto::SweepResult& sweep, int most_rows) {
  const proto::SweepCounts& counts = sweep.counts();
  // A few examples, unless there is room for every row.
  const int examples = sweep.rows_size() <= most_rows ? most_rows : 3;
  return absl::StrCat(
      SweepHeadline(sweep), RankingSection(sweep, most_rows),
      UnrunnableSection(sweep, "over_limit", "Over a limit", counts.over_limit(), examples),
      UnrunnableSection(sweep, "out_of_memory", "Out of memory", counts.out_of_memory(), examples),
      UnrunnableSection(sweep, "refused", "Refused", counts.refused(), examples),
      UnrunnableSection(sweep, "crashed", "Crashed", counts.crashed(), most_rows),
      WinnerSection(sweep));
}

}  // namespace slicesim
