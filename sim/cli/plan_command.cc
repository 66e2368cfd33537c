#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/quantity_parser.h"
#include "sim/cli/command.h"
#include "sim/cli/progress_bar.h"
#include "sim/report/plan_page.h"
#include "sim/report/plan_report.h"
#include "sim/search/plan/planner.h"

namespace slicesim {
namespace {

struct PlanFlags {
  std::string model;
  std::string tokens;
  std::string sequence_length;
  std::optional<std::string> global_batch;
  std::optional<std::string> within;
  std::optional<std::string> budget;
  std::vector<std::string> settings;
  PlanRequest request;  // What needs no parsing goes straight in.
  int shown = 0;
  Output output;
  std::string html;
};

absl::StatusOr<Limits> LimitsOf(const PlanFlags& flags) {
  Limits limits;
  if (flags.within) {
    const absl::StatusOr<Seconds> within = ParseSeconds(*flags.within);
    if (!within.ok()) return AtPlace("--within", within.status());
    if (*within <= Seconds(0))
      return BadInput("--within is not above 0", "give a time such as 30d");
    limits.within = *within;
  }
  if (flags.budget) {
    const absl::StatusOr<double> budget = ParseCount(absl::StripPrefix(*flags.budget, "$"));
    if (!budget.ok()) return AtPlace("--budget", budget.status());
    if (*budget <= 0) return BadInput("--budget is not above 0", "give USD, such as 500000 or 2M");
    limits.budget = *budget;
  }
  return limits;
}

absl::StatusOr<PlanRequest> RequestOf(const PlanFlags& flags) {
  std::vector<std::pair<const char*, std::string>> arguments = {
      {"workload.train.model", flags.model},
      {"workload.train.sequence_length", flags.sequence_length},
      {"job.tokens", flags.tokens}};
  if (flags.global_batch)
    arguments.emplace_back("workload.train.global_batch", *flags.global_batch);
  PlanRequest request = flags.request;
  ASSIGN_OR_RETURN(request.base, ScenarioFromArguments(arguments, flags.settings));
  ASSIGN_OR_RETURN(request.limits, LimitsOf(flags));
  return request;
}

absl::StatusOr<proto::PlanResult> PlanWithBar(PlanRequest request) {
  ProgressBar bar("Planning");
  return MakePlans(std::move(request), bar.Updater());
}

absl::Status PlanCommand(const PlanFlags& flags) {
  RETURN_IF_ERROR(CheckDistinctOutputs({flags.output.path, flags.html}, flags.model));
  ASSIGN_OR_RETURN(PlanRequest request, RequestOf(flags));
  ASSIGN_OR_RETURN(const proto::PlanResult answer, PlanWithBar(std::move(request)));
  if (flags.shown > answer.plans_size()) {
    return BadInput(absl::StrCat("--show ", flags.shown, " is past the end of ",
                                 Count(answer.plans_size(), "plan")),
                    "leave it out to see them");
  }
  if (!flags.html.empty()) RETURN_IF_ERROR(WriteFile(flags.html, ToHtml(answer)));
  const OutputFormat format = flags.output.format();
  return WriteFile(flags.output.path, format == OutputFormat::kJson  ? ToJsonWithScenarios(answer)
                                      : format == OutputFormat::kCsv ? ToCsv(answer)
                                                                     : ToText(answer, flags.shown));
}

}  // namespace

Action DeclarePlan(CLI::App& command) {
  const auto flags = std::make_shared<PlanFlags>();
  command.description("Find what to rent for a training run, and how to run on it");
  command.add_option("MODEL", flags->model, "A preset such as qwen3-32b, or a config.json")
      ->required();
  command.add_option("--tokens", flags->tokens, "To train on, such as 2T, 300B or 1e11")
      ->required()
      ->option_text("N REQUIRED");
  command.add_option("--sequence-length", flags->sequence_length, "Tokens in a sequence")
      ->required()
      ->option_text("N REQUIRED");
  command
      .add_option("--global-batch", flags->global_batch,
                  "Sequences in a step; default: about 4 million tokens")
      ->option_text("N");
  command.add_option("--within", flags->within, "A deadline, such as 30d")->option_text("TIME");
  command.add_option("--budget", flags->budget, "The most to spend, such as 2M")
      ->option_text("USD");
  command
      .add_option("--machine", flags->request.machines,
                  "Search only this, such as v5p or v6e-256. Repeatable")
      ->allow_extra_args(false)
      ->option_text("TYPE|GENERATION");
  command.add_option("--max-slices", flags->request.max_slices, "Default 16")
      ->check(CLI::Range(1, 1024))
      ->option_text("N");
  command
      .add_option("--price", flags->request.prices,
                  "Your price for a chip and an hour, such as v5p=2.94. Repeatable")
      ->allow_extra_args(false)
      ->option_text("GENERATION=USD");
  command
      .add_option("--show", flags->shown, "Print this plan in full, in the recommended one's place")
      ->check(CLI::Range(1, 1000))
      ->option_text("N");
  AddSetFlag(command, flags->settings);
  AddOutputFlags(command, flags->output);
  AddHtmlFlag(command, flags->html);
  AddExamples(command, {"slicesim plan qwen3-32b --tokens 2T --sequence-length 8192 --within 30d",
                        "slicesim plan llama3.1-8b --tokens 300B --sequence-length 4096 --machine "
                        "v6e --set workload.train.precision=int8"});
  return [flags] { return PlanCommand(*flags); };
}

}  // namespace slicesim
