#include "sim/maxtext/shell/builtins.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "sim/maxtext/shell/arithmetic.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim::shell {
namespace {

bool HasOption(const Command& command, char letter) {
  return std::ranges::any_of(command.words, [&](const std::string& word) {
    return word.starts_with('-') && absl::StrContains(word, letter);
  });
}

void Declare(const Command& command, const std::string& name, Variables& variables) {
  const std::string& verb = command.words[0];
  if (verb != "export" && verb != "readonly" && !HasOption(command, 'g')) variables.MakeLocal(name);
  if (verb == "export" || HasOption(command, 'x')) variables.Export(name);
  if (HasOption(command, 'i')) variables.MakeInteger(name);
}

// `word` starts with the variable's name.
void MakeUnknown(absl::string_view word, Variables& variables) {
  const std::string name(word.substr(0, NameLength(word)));
  variables.Set(name, Marker(Unknown::kVaries, name));
}

void Shift(std::span<const std::string> arguments, Variables& variables) {
  size_t count = 0;
  if (arguments.empty() || !absl::SimpleAtoi(arguments[0], &count)) count = 1;
  const std::vector<std::string> given = variables.Arguments();
  if (count <= given.size()) variables.SetArguments(std::span(given).subspan(count));
}

}  // namespace

void Assign(const Command& command, Variables& variables) {
  std::vector<Assignment> assignments = command.assignments;
  if (!command.words.empty()) {
    for (const std::string& word : std::span(command.words).subspan(1)) {  // export A "B=value"
      const size_t length = NameLength(word);
      if (length == 0) continue;
      Declare(command, word.substr(0, length), variables);
      if (word[length] == '=')
        assignments.push_back({word.substr(0, length), word.substr(length + 1)});
    }
  }
  for (const auto& [name, value, appended] : assignments) {
    if (!command.words.empty()) Declare(command, name, variables);
    variables.Set(name, value);
    if (appended && variables.IsInteger(name)) MakeUnknown(name, variables);
  }
}

void ApplyBuiltin(const std::string& name, std::span<const std::string> arguments,
                  Variables& variables) {
  if (name == "unset") {
    for (const std::string& word : arguments)
      variables.Set(word.substr(0, NameLength(word)), std::nullopt);
  } else if (name == "let") {
    for (const std::string& word : arguments) {
      MakeUnknown(word, variables);
      for (const std::string& assigned : AssignedIn(word)) MakeUnknown(assigned, variables);
    }
  } else if (name == "read" || name == "mapfile" || name == "readarray") {
    for (const std::string& word : arguments) MakeUnknown(word, variables);
  } else if (arguments.size() > 1 && name == "printf" && arguments[0] == "-v") {
    MakeUnknown(arguments[1], variables);
  } else if (name[NameLength(name)] == '[' && absl::StrContains(name, "]=")) {  // ARGS[2]=value
    MakeUnknown(name, variables);
  } else if (name == "shift") {
    Shift(arguments, variables);
  } else if (name == "set" && !arguments.empty() && arguments[0] == "--") {
    variables.SetArguments(arguments.subspan(1));
  }
}

}  // namespace slicesim::shell
