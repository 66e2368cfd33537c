// What the commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/files.h"
#include "base/json.h"
#include "sim/engine/engine.h"

namespace slicesim {

// Runs a command, once its flags have been parsed.
using Action = std::function<absl::Status()>;

// Each declares its command's help and flags. main.cc lists them.
Action DeclarePlan(CLI::App& command);
Action DeclareRun(CLI::App& command);
Action DeclareCompare(CLI::App& command);
Action DeclareProfile(CLI::App& command);
Action DeclareDescribe(CLI::App& command);
Action DeclareTime(CLI::App& command);
Action DeclareImportMaxText(CLI::App& command);
Action DeclareSweep(CLI::App& command);
Action DeclareMerge(CLI::App& command);
Action DeclareCheck(CLI::App& command);
Action DeclareAccuracy(CLI::App& command);
Action DeclareCalibrate(CLI::App& command);

enum class OutputFormat { kText, kJson, kCsv };

struct Output {
  std::string format_flag;  // Empty if not given.
  std::string path = "-";

  // The format that --format names, or else the one that the file's extension implies.
  OutputFormat format() const;
};

// Refuses an empty name, and another flag in the name's place.
CLI::Option* AddFileFlag(CLI::App& command, const std::string& name, std::string& path,
                         const std::string& help);
// --format and --output.
void AddOutputFlags(CLI::App& command, Output& output);
void AddSetFlag(CLI::App& command, std::vector<std::string>& settings);
void AddDetailFlag(CLI::App& command, Detail& detail);
void AddHtmlFlag(CLI::App& command, std::string& path);
// Ends the command's help.
void AddExamples(CLI::App& command, const std::vector<std::string>& examples);

// Refuses two outputs with one path, and one that would replace `input`. Empty paths are outputs
// that were not asked for.
absl::Status CheckDistinctOutputs(const std::vector<std::string>& paths,
                                  const std::string& input = "");

// Refuses an output that would replace a scenario. It is for commands that read whole folders,
// where any scenario may be an input.
absl::Status CheckNotAScenario(const std::string& output);

// Writes a result proto in the format that was asked for.
template <typename Report>
absl::Status Print(const Output& output, const Report& report,
                   std::string (*to_text)(const Report&), std::string (*to_csv)(const Report&)) {
  const OutputFormat format = output.format();
  return WriteFile(output.path, format == OutputFormat::kJson
                                    ? ToJson(report)
                                    : (format == OutputFormat::kCsv ? to_csv : to_text)(report));
}

}  // namespace slicesim
