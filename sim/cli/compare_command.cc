#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/evidence/compare.h"
#include "sim/report/compare_page.h"
#include "sim/report/compare_report.h"

namespace slicesim {
namespace {

struct CompareFlags {
  std::string a;
  std::string b;
  std::vector<std::string> settings;
  Output output;
  std::string html;
};

// Without a file of its own B is made from A's tree, since standard input can be read only once.
absl::StatusOr<NamedScenario> LoadB(const CompareFlags& flags, const ScenarioFile& a) {
  NamedScenario b{.name = flags.b.empty() ? flags.a : flags.b};
  for (const std::string& setting : flags.settings) absl::StrAppend(&b.name, " --set ", setting);
  ASSIGN_OR_RETURN(b.file, flags.b.empty() || flags.b == flags.a
                               ? MakeScenarioFile(a.tree, flags.settings, a.folder)
                               : LoadScenarioFile(flags.b, flags.settings));
  return b;
}

absl::Status CompareCommand(const CompareFlags& flags) {
  for (const std::string& input : {flags.a, flags.b})
    RETURN_IF_ERROR(CheckDistinctOutputs({flags.output.path, flags.html}, input));
  NamedScenario a{.name = flags.a};
  ASSIGN_OR_RETURN(a.file, LoadScenarioFile(flags.a));
  ASSIGN_OR_RETURN(const NamedScenario b, LoadB(flags, a.file));
  ASSIGN_OR_RETURN(const proto::Comparison comparison, CompareRuns(a, b));
  if (!flags.html.empty()) RETURN_IF_ERROR(WriteFile(flags.html, ToHtml(comparison)));
  return Print(flags.output, comparison, ToText, ToCsv);
}

}  // namespace

Action DeclareCompare(CLI::App& command) {
  const auto flags = std::make_shared<CompareFlags>();
  command.description("Say why scenario B is faster or slower than A");
  command.add_option("A", flags->a, "A YAML file, or - for standard input")->required();
  command.add_option("B", flags->b, "Another; default A. It is B that --set changes");
  AddSetFlag(command, flags->settings);
  AddOutputFlags(command, flags->output);
  AddHtmlFlag(command, flags->html);
  AddExamples(command, {"slicesim compare scenarios/train_7b.yaml --set workload.train.remat=none",
                        "slicesim compare before.yaml after.yaml --format json"});
  return [flags] { return CompareCommand(*flags); };
}

}  // namespace slicesim
