#include "sim/cli/command.h"

#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/tree.h"

namespace slicesim {

OutputFormat Output::format() const {
  const std::string hint = format_flag.empty() ? path : "." + format_flag;
  if (absl::EndsWithIgnoreCase(hint, ".json")) return OutputFormat::kJson;
  return absl::EndsWithIgnoreCase(hint, ".csv") ? OutputFormat::kCsv : OutputFormat::kText;
}

CLI::Option* AddFileFlag(CLI::App& command, const std::string& name, std::string& path,
                         const std::string& help) {
  const auto check = [](const std::string& value) -> std::string {
    return value.empty() || absl::StartsWith(value, "--") ? "a file name is missing" : "";
  };
  return command.add_option(name, path, help)->check(check)->option_text("FILE");
}

void AddOutputFlags(CLI::App& command, Output& output) {
  command
      .add_option("--format", output.format_flag,
                  "Default: as the extension of --output says, or text")
      ->transform(CLI::IsMember({"text", "json", "csv"}, CLI::ignore_case))
      ->option_text("text|json|csv");
  AddFileFlag(command, "-o,--output", output.path, "Write here instead of to standard output")
      ->check([](const std::string& path) -> std::string {
        return absl::EndsWithIgnoreCase(path, ".html") ? "this writes text, JSON or CSV; give a "
                                                         "page to --html, where the command has it"
                                                       : "";
      });
}

void AddSetFlag(CLI::App& command, std::vector<std::string>& settings) {
  command
      .add_option("--set", settings, "Replace a key of the scenario; the value is YAML. Repeatable")
      ->allow_extra_args(false)
      ->option_text("PATH=VALUE");
}

void AddDetailFlag(CLI::App& command, Detail& detail) {
  const auto choose = [&detail](const std::string& name) {
    for (const Detail level : {Detail::kFolded, Detail::kChips, Detail::kLinks}) {
      if (name == NameOf(level)) detail = level;
    }
  };
  command
      .add_option_function<std::string>(
          "--detail", choose,
          "An actor per class of chips (default), one per chip, or also a flow per transfer")
      ->transform(CLI::IsMember({"folded", "chips", "links"}, CLI::ignore_case))
      ->option_text("folded|chips|links");
}

void AddHtmlFlag(CLI::App& command, std::string& path) {
  AddFileFlag(command, "--html", path, "Also write a page for a browser; it works offline");
}

absl::Status CheckDistinctOutputs(const std::vector<std::string>& paths, const std::string& input) {
  std::set<std::filesystem::path> taken;
  for (const std::string& path : paths) {
    if (path.empty() || path == "/dev/null") continue;
    std::error_code absent;
    if (std::filesystem::is_regular_file(path, absent) &&
        std::filesystem::equivalent(path, input, absent)) {
      return BadInput("writing to " + Quoted(path) + " would replace the input",
                      "choose another name");
    }
    if (taken.insert(std::filesystem::absolute(path).lexically_normal()).second) continue;
    return BadInput("two outputs would go to " + (path == "-" ? "standard output" : Quoted(path)),
                    "give each a file of its own; --output names the report's");
  }
  return absl::OkStatus();
}

absl::Status CheckNotAScenario(const std::string& output) {
  std::error_code absent;
  if (output == "-" || !std::filesystem::is_regular_file(output, absent)) return absl::OkStatus();
  const absl::StatusOr<YamlNode> root = ReadYamlFile(output);
  if (!root.ok() || root->Find("workload") == nullptr) return absl::OkStatus();
  return BadInput("writing to " + Quoted(output) + " would replace a scenario",
                  "choose another name");
}

void AddExamples(CLI::App& command, const std::vector<std::string>& examples) {
  command.footer("Examples:\n  " + absl::StrJoin(examples, "\n  "));
}

}  // namespace slicesim
