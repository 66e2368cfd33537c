// A command that starts MaxText.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/maxtext/shell/script.h"

namespace slicesim {

// From a script, any text may have the markers of shell/unknown.h.
struct Launch {
  struct Argument {
    std::string text;   // "key=value"
    std::string place;  // For messages.
  };

  std::string program;  // The module or the Python file; it may be empty.
  std::string config;   // The path as written; it may be empty.
  std::vector<Argument> arguments;
  shell::Environment environment;

  // The rest is known only of a script.
  std::string place;   // Its name, and the command's line.
  std::string folder;  // Where it lies.
  // As xpk or gcloud are told; they may be empty.
  std::string accelerator_type;
  std::string slices;
  std::string benchmark;  // The name under which benchmark_runner knows the settings.
  std::vector<std::string> warnings;
};

// The index of the module in `python3 -m MODULE`, or of the file in `python3 FILE.py`.
std::optional<size_t> FindProgram(std::span<const std::string> words);

// Of a launcher, a config and arguments, each of which may be missing. Assignments in front of the
// launcher are added to the environment. An argument's place is itself unless `place` is given.
Launch ReadLaunch(std::span<const std::string> words, shell::Environment environment,
                  const std::string& place = "");

// What a program or a config of this name does, such as "inference"; empty if it trains.
std::string OtherPurpose(const std::string& name);

}  // namespace slicesim
