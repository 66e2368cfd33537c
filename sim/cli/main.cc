#include <csignal>
#include <iostream>

#include "absl/strings/match.h"
#include "base/allocator.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/version.h"
#include "sim/cli/command.h"

namespace slicesim {
namespace {

constexpr std::pair<const char*, Action (*)(CLI::App&)> kCommands[] = {
    {"plan", DeclarePlan},           {"run", DeclareRun},
    {"compare", DeclareCompare},     {"describe", DeclareDescribe},
    {"time", DeclareTime},           {"profile", DeclareProfile},
    {"sweep", DeclareSweep},         {"merge", DeclareMerge},
    {"check", DeclareCheck},         {"accuracy", DeclareAccuracy},
    {"calibrate", DeclareCalibrate}, {"import-maxtext", DeclareImportMaxText},
};

absl::Status UsageError(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  if (!chosen.empty())
    return BadInput(error.what(), "see slicesim " + chosen[0]->get_name() + " --help");
  std::vector<std::string> names;
  for (const auto& [name, declare] : kCommands) names.emplace_back(name);
  const std::vector<std::string> words = app.remaining();
  if (words.empty()) return BadInput("a command is needed", "see slicesim --help");
  return BadInput("there is no command " + Quoted(words[0]), SuggestFrom(words[0], names));
}

absl::Status RunCommandLine(int argc, char** argv) {
  CLI::App app("Simulates multi-host TPU slices: collectives, training steps and XLA programs.",
               "slicesim");
  app.set_version_flag("--version", "slicesim " + Version());
  app.require_subcommand(1);
  Action chosen;
  for (const auto& [name, declare] : kCommands) {
    CLI::App& command = *app.add_subcommand(name);
    command.callback([&chosen, action = declare(command)] { chosen = action; });
  }
  AddExamples(app, {"slicesim plan qwen3-32b --tokens 2T --sequence-length 8192",
                    "slicesim time all_reduce 1GiB v5p-128",
                    "slicesim run scenarios/multislice_all_reduce.yaml", "slicesim run --help"});
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    return WriteFile("-", help.str());
  } catch (const CLI::ParseError& error) {
    return UsageError(app, error);
  }
  return chosen();
}

}  // namespace
}  // namespace slicesim

int main(int argc, char** argv) {
  // So that a closed pipe, or a file past its size limit, is a failed write with a message.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  slicesim::KeepFreedMemory();
  absl::Status status;
  try {
    status = slicesim::RunCommandLine(argc, argv);
  } catch (const std::exception& error) {
    status = absl::InternalError(std::string("slicesim failed: ") + error.what());
  }
  if (!status.ok()) std::cerr << status.message() << "\n";
  return slicesim::ExitCode(status);
}
