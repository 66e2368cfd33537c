#include <iostream>

#include "base/errors.h"
#include "sim/cli/command.h"
#include "sim/maxtext/import.h"

namespace slicesim {
namespace {

struct ImportFlags {
  std::string config;
  std::vector<std::string> arguments;
  std::vector<std::string> settings;
  std::string output = "-";
};

absl::Status ImportCommand(const ImportFlags& flags) {
  RETURN_IF_ERROR(CheckDistinctOutputs({flags.output}, flags.config));
  ASSIGN_OR_RETURN(const ImportedScenario imported,
                   ImportMaxText(flags.config, flags.arguments, flags.settings));
  for (const std::string& warning : imported.warnings) std::cerr << "warning: " << warning << "\n";
  return WriteFile(flags.output, imported.yaml);
}

}  // namespace

Action DeclareImportMaxText(CLI::App& command) {
  const auto flags = std::make_shared<ImportFlags>();
  command.description("Print the scenario for a MaxText config and command line");
  command
      .add_option("CONFIG", flags->config,
                  "A MaxText YAML file, such as base.yml, or - for standard input")
      ->required();
  command.add_option("OVERRIDE", flags->arguments, "key=value, as on MaxText's command line");
  AddSetFlag(command, flags->settings);
  AddFileFlag(command, "-o,--output", flags->output, "Write here instead of to standard output");
  AddExamples(
      command,
      {"slicesim import-maxtext base.yml model_name=llama2-7b compile_topology=v5p-128 | slicesim "
       "run -",
       "slicesim import-maxtext my_run.yml --set slice.accelerator_type=v6e-256 -o my_run.yaml"});
  return [flags] { return ImportCommand(*flags); };
}

}  // namespace slicesim
