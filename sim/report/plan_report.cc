#include "sim/report/plan_report.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/format.h"
#include "base/json.h"
#include "sim/report/csv.h"
#include "sim/report/sections.h"
#include "sim/report/table.h"

namespace slicesim {
namespace {

using proto::TrainingPlan;

std::string QuestionLines(const proto::PlanResult& answer) {
  return absl::StrCat(
      Wrapped(answer.model(), "  "), FormatCount(answer.tokens()), " tokens, in steps of ",
      Count(answer.global_batch(), "sequence"), " of ", FormatNumber(answer.sequence_length()),
      answer.has_within_seconds() ? ", within " + Format(Seconds(answer.within_seconds())) : "",
      answer.has_budget_usd() ? ", for at most " + FormatUsd(answer.budget_usd()) : "", "\n");
}

void AddPlanRow(const std::string& label, const TrainingPlan& plan, TextTable& table) {
  table.AddRow({label, plan.machine() + (plan.unmeasured().empty() ? "" : " ?"),
                Format(Seconds(plan.seconds())), RoundUsd(plan.usd()),
                plan.has_high_usd() ? "+" + FormatPercent(plan.high_usd() / plan.usd() - 1) : "",
                FormatPercent(plan.result().job().goodput()),
                FormatPercent(plan.result().train().mfu()), plan.layout()});
}

// A recommended plan that is plainer than the front's gets a row below the one with its chips.
std::string FrontSection(const proto::PlanResult& answer) {
  if (answer.plans().empty()) return "";
  TextTable table({">", "machine", ">time", ">cost", ">error", ">goodput", ">MFU", "layout"});
  const TrainingPlan& recommended = answer.recommended();
  int place = 0;
  for (const TrainingPlan& plan : answer.plans()) {
    const proto::System& system = plan.result().system();
    const proto::System& chosen = recommended.result().system();
    const bool is_recommended = plan.scenario() == recommended.scenario();
    AddPlanRow(absl::StrCat(is_recommended ? "*" : "", ++place), plan, table);
    if (!is_recommended && system.generation() == chosen.generation() &&
        system.chips() == chosen.chips())
      AddPlanRow("*", recommended, table);
  }
  return absl::StrCat("\nPlans, from the cheapest to the fastest\n", table.Render(),
                      Wrapped("  * recommended; ? leans on something unmeasured; error: "
                              "to the upper end of the interval. --show N prints a plan in full.",
                              "  "));
}

std::string Labelled(const char* label, const std::string& text) {
  constexpr absl::string_view kIndent = "              ";
  if (text.empty()) return "";
  std::string start = absl::StrCat("  ", label);
  start.resize(kIndent.size(), ' ');
  return Wrapped(start + std::string(absl::StripSuffix(text, "\n")), kIndent);
}

std::string FiguresOfPlan(const TrainingPlan& plan) {
  const proto::Result& result = plan.result();
  const proto::JobResult& job = result.job();
  return absl::StrCat(
      Labelled("expect", plan.has_high_usd()
                             ? absl::StrCat(Format(Seconds(plan.low_seconds())), " to ",
                                            Format(Seconds(plan.high_seconds())), ", and ",
                                            RoundUsd(plan.low_usd()), " to ",
                                            RoundUsd(plan.high_usd()), ", 9 times in 10")
                             : ""),
      Labelled("rent", SystemLine(result.system())),
      Labelled("gcloud", result.system().gcloud_flags()), Labelled("mesh", plan.layout()),
      Labelled("settings", plan.settings()),
      Labelled("steps", absl::StrCat(FormatNumber(job.steps()), " of ",
                                     Format(Seconds(result.total_seconds())), "; MFU ",
                                     FormatPercent(result.train().mfu()), ", goodput ",
                                     FormatPercent(job.goodput()))),
      Labelled("memory", absl::StrCat(FormatGibibytes(Bytes(result.memory().peak_bytes())), " of ",
                                      FormatGibibytes(Bytes(result.memory().usable_bytes())))),
      Labelled("unmeasured", plan.unmeasured()));
}

std::string PlanSection(const std::string& title, const TrainingPlan& plan,
                        const std::string& reason) {
  return absl::StrCat("\n", title, ": ", plan.machine(), ", ", Format(Seconds(plan.seconds())),
                      ", ", RoundUsd(plan.usd()), "\n",
                      reason.empty() ? "" : Wrapped("  " + reason, "  "), FiguresOfPlan(plan));
}

std::string PasteSections(const TrainingPlan& plan) {
  return absl::StrCat(
      "\nIts scenario, for run and compare\n  ",
      absl::StrReplaceAll(absl::StripSuffix(plan.scenario_yaml(), "\n"), {{"\n", "\n  "}}), "\n\n",
      plan.launch().empty()
          ? Wrapped(plan.why_no_launch(), "")
          : absl::StrCat("In MaxText; add your run's name, output folder and data\n  ",
                         Printable(plan.launch()),
                         "\nA tuned step also needs XLA's flags (LIBTPU_INIT_ARGS) from a recipe "
                         "for this chip.\n"));
}

std::string PricesSection(const proto::PlanResult& answer) {
  std::map<std::string, std::vector<std::string>> by_source;
  for (const proto::PlanResult::Price& price : answer.prices()) {
    by_source[price.source()].push_back(
        absl::StrCat(price.generation(), " ", FormatUsd(price.usd_per_chip_hour())));
  }
  std::string text = "\nPrices of a chip for an hour; --price replaces one\n";
  for (const auto& [source, prices] : by_source)
    text += Wrapped(absl::StrCat("  ", absl::StrJoin(prices, ", "), " (", source, ")"), "    ");
  return text;
}

std::string LeftOutSection(const proto::PlanResult& answer) {
  std::string text = answer.left_out().empty() ? "" : "\nLeft out\n";
  for (const std::string& reason : answer.left_out()) text += Wrapped("  " + reason, "    ");
  return text;
}

}  // namespace

std::string ToText(const proto::PlanResult& answer, int shown) {
  const std::string notes = LeftOutSection(answer) + PricesSection(answer);
  if (!answer.has_recommended() && !answer.has_nearest())
    return absl::StrCat(QuestionLines(answer), "\n", Wrapped(answer.verdict(), ""), notes);
  const TrainingPlan& plan = shown > 0              ? answer.plans(shown - 1)
                             : answer.has_nearest() ? answer.nearest()
                                                    : answer.recommended();
  const std::string title = shown > 0              ? absl::StrCat("Plan ", shown)
                            : answer.has_nearest() ? "Nearest"
                                                   : "Recommended";
  return absl::StrCat(QuestionLines(answer),
                      PlanSection(title, plan, shown > 0 ? "" : answer.verdict()),
                      FrontSection(answer), notes, PasteSections(plan));
}

std::string ToCsv(const proto::PlanResult& answer) {
  std::string csv =
      "machine,chips,seconds,usd,low_seconds,high_seconds,low_usd,high_usd,goodput,mfu,layout,"
      "settings,unmeasured,launch,scenario\n";
  for (const TrainingPlan& plan : answer.plans()) {
    const auto end = [&](double figure) { return plan.has_high_usd() ? figure : CsvCell(); };
    csv +=
        CsvRow({plan.machine(), 1.0 * plan.result().system().chips(), plan.seconds(), plan.usd(),
                end(plan.low_seconds()), end(plan.high_seconds()), end(plan.low_usd()),
                end(plan.high_usd()), plan.result().job().goodput(), plan.result().train().mfu(),
                plan.layout(), plan.settings(), plan.unmeasured(), plan.launch(), plan.scenario()});
  }
  return csv;
}

// Protobuf has no objects of free form that keep their keys' order, so each is printed as a number
// in quotes and then put in. No text can hold the pattern, since its quotes would be escaped.
std::string ToJsonWithScenarios(proto::PlanResult answer) {
  std::vector<std::pair<std::string, std::string>> objects;
  const auto set_aside = [&](TrainingPlan& plan) {
    const std::string number = absl::StrCat(objects.size());
    objects.emplace_back(absl::StrCat(R"("scenario": ")", number, "\""),
                         "\"scenario\": " + plan.scenario());
    plan.set_scenario(number);
  };
  std::ranges::for_each(*answer.mutable_plans(), set_aside);
  if (answer.has_recommended()) set_aside(*answer.mutable_recommended());
  if (answer.has_nearest()) set_aside(*answer.mutable_nearest());
  return absl::StrReplaceAll(ToJson(answer), objects);
}

}  // namespace slicesim
