#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/files.h"
#include "sim/cli/command.h"
#include "sim/maxtext/import.h"
#include "sim/maxtext/launch_script.h"

namespace slicesim {
namespace {

struct ImportFlags {
  std::vector<std::string> words;
  std::string module;  // Python's -m, which the parser takes out of the words.
  std::string script;
  bool ignore_unknown = false;
  std::vector<std::string> settings;
  std::string output = "-";
};

shell::Environment OwnEnvironment() {
  shell::Environment environment;
  for (char** variable = environ; *variable != nullptr; ++variable)
    environment.insert(absl::StrSplit(*variable, absl::MaxSplits('=', 1)));
  return environment;
}

Launch PastedLaunch(const ImportFlags& flags) {
  std::vector<std::string> words = flags.words;
  if (!flags.module.empty()) {
    const auto python = std::ranges::find_if(words, [](const std::string& word) {
      return absl::StrContains(word, "python") && !absl::StrContains(word, "=") &&
             !word.ends_with(".yml");
    });
    words.insert(python == words.end() ? words.begin() : python + 1, {"-m", flags.module});
  }
  return ReadLaunch(words, OwnEnvironment());
}

// The command line's config and arguments beat the script's.
absl::StatusOr<Launch> LaunchOf(const ImportFlags& flags) {
  constexpr int64_t kLongestScript = 1 << 20;
  Launch pasted = PastedLaunch(flags);
  if (flags.script.empty()) return pasted;
  ASSIGN_OR_RETURN(const std::string text, ReadTextFile(flags.script, kLongestScript));
  ASSIGN_OR_RETURN(Launch launch, ReadLaunchScript(text, flags.script, pasted.environment));
  if (!pasted.config.empty()) launch.config = pasted.config;
  launch.arguments.insert(launch.arguments.end(), pasted.arguments.begin(), pasted.arguments.end());
  return launch;
}

absl::Status ImportCommand(const ImportFlags& flags) {
  ASSIGN_OR_RETURN(const Launch launch, LaunchOf(flags));
  for (const std::string& input : {launch.config, flags.script})
    RETURN_IF_ERROR(CheckDistinctOutputs({flags.output}, input));
  ASSIGN_OR_RETURN(const ImportedScenario imported,
                   ImportMaxText(launch, flags.settings, flags.ignore_unknown));
  for (const std::string& warning : imported.warnings) std::cerr << "warning: " << warning << "\n";
  for (const std::string& note : imported.notes) std::cerr << "note: " << note << "\n";
  return WriteFile(flags.output, imported.yaml);
}

}  // namespace

Action DeclareImportMaxText(CLI::App& command) {
  const auto flags = std::make_shared<ImportFlags>();
  command.description("Print the scenario for a MaxText command line or launch script");
  command.add_option("COMMAND", flags->words,
                     "[LAUNCHER] [CONFIG] [key=value...], as for MaxText. CONFIG may be - for "
                     "standard input; the default is MaxText's own");
  command.add_option("-m", flags->module)->group("");
  command.add_flag("-u")->group("");
  AddFileFlag(command, "--script", flags->script,
              "Read the command from a shell script or a Kubernetes manifest, without running it");
  command.add_flag("--ignore-unknown", flags->ignore_unknown,
                   "Only warn of keys that MaxText does not have");
  AddSetFlag(command, flags->settings);
  AddFileFlag(command, "-o,--output", flags->output, "Write here instead of to standard output");
  AddExamples(
      command,
      {"slicesim import-maxtext model_name=llama2-7b compile_topology=v5p-128 | slicesim run -",
       "slicesim import-maxtext --script run_recipe.sh per_device_batch_size=4",
       "slicesim import-maxtext my_run.yml --set slice.accelerator_type=v6e-256 -o my_run.yaml"});
  return [flags] { return ImportCommand(*flags); };
}

}  // namespace slicesim
