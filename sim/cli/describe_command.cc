#include <filesystem>

#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/report/description_report.h"
#include "sim/run/describe.h"

namespace slicesim {
namespace {

struct DescribeFlags {
  std::string subject;
  std::vector<std::string> settings;
  bool devices = false;
  Output output;
};

bool NamesAFile(const std::string& subject) {
  std::error_code ignored;
  return subject == "-" || subject.find_first_of("./") != std::string::npos ||
         std::filesystem::is_regular_file(subject, ignored);
}

absl::Status DescribeCommand(const DescribeFlags& flags) {
  RETURN_IF_ERROR(CheckDistinctOutputs({flags.output.path}, flags.subject));
  ASSIGN_OR_RETURN(
      const ScenarioFile file,
      NamesAFile(flags.subject)
          ? LoadScenarioFile(flags.subject, flags.settings)
          : ScenarioFromArguments({{"slice.accelerator_type", flags.subject}}, flags.settings));
  ASSIGN_OR_RETURN(const proto::Description description, DescribeScenario(file, flags.devices));
  return Print(flags.output, description, ToText, ToCsv);
}

}  // namespace

Action DeclareDescribe(CLI::App& command) {
  const auto flags = std::make_shared<DescribeFlags>();
  command.description("Show a machine, and how the mesh lies on it");
  command
      .add_option("SCENARIO", flags->subject,
                  "A YAML file, - for standard input, or an accelerator type")
      ->required();
  command.add_flag("--devices", flags->devices, "List every device, by rank");
  AddSetFlag(command, flags->settings);
  AddOutputFlags(command, flags->output);
  AddExamples(command,
              {"slicesim describe v5p-128",
               "slicesim describe v6e-256 --set 'mesh={axes: [fsdp, tensor], ici: [16, 16]}'",
               "slicesim describe scenarios/multislice_all_reduce.yaml --devices"});
  return [flags] { return DescribeCommand(*flags); };
}

}  // namespace slicesim
