#include "sim/maxtext/launch.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "sim/maxtext/known_keys.h"
#include "sim/maxtext/shell/expander.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim {
namespace {

// By a word in the name of MaxText's module or file.
constexpr std::pair<const char*, const char*> kOtherPurposes[] = {
    {"rl", "reinforcement learning"},
    {"grpo", "reinforcement learning"},
    {"distill", "distillation"},
    {"distillation", "distillation"},
    {"inference", "inference"},
    {"decode", "inference"},
    {"maxengine", "inference"},
    {"vllm", "inference"},
    {"convert", "converting checkpoints"},
    {"to", "converting checkpoints"},
    {"checkpoint", "converting checkpoints"}};

bool MayBePython(const std::string& word) {
  const std::string name = std::filesystem::path(word).filename().string();
  // A notebook's cell starts a command with "!".
  return name.starts_with("python") || name.starts_with("!python") || shell::HasUnknown(word);
}

bool NamesConfig(const std::string& word) {
  const size_t equals = word.find('=');
  return equals == std::string::npos || word.find('/') < equals;
}

// Those, such as --alsologtostderr, never reach the configuration. A key with dashes is a slip.
bool IsAbseilFlag(const std::string& word) {
  return word.starts_with("--") && !MaxTextKeys().contains(word.substr(2, word.find('=') - 2));
}

}  // namespace

std::optional<size_t> FindProgram(std::span<const std::string> words) {
  bool after_python = true;  // A file may also start itself.
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (after_python && word == "-m" && i + 1 < words.size()) return i + 1;
    if (after_python && word.ends_with(".py") && NamesConfig(word)) return i;
    after_python = word.starts_with("-") ? after_python : MayBePython(word);
  }
  return std::nullopt;
}

Launch ReadLaunch(std::span<const std::string> words, shell::Environment environment,
                  const std::string& place) {
  Launch launch{.environment = std::move(environment), .place = place};
  if (const std::optional<size_t> program = FindProgram(words)) {
    for (const std::string& word : words.first(*program)) {
      const size_t length = shell::NameLength(word);
      if (word[length] == '=') launch.environment[word.substr(0, length)] = word.substr(length + 1);
    }
    launch.program = words[*program];
    words = words.subspan(*program + 1);
  }
  if (!words.empty() && NamesConfig(words[0])) {
    launch.config = words[0];
    words = words.subspan(1);
  }
  for (const std::string& word : words) {
    if (!IsAbseilFlag(word)) launch.arguments.push_back({word, place.empty() ? word : place});
  }
  return launch;
}

std::string OtherPurpose(const std::string& name) {
  const std::filesystem::path path(absl::AsciiStrToLower(name));
  const std::vector<std::string> words =
      absl::StrSplit(path.filename().string(), absl::ByAnyChar("._-"));
  for (const auto& [word, purpose] : kOtherPurposes) {
    if (std::ranges::count(words, word) > 0) return purpose;
  }
  return path.parent_path().filename() == "inference" ? "inference" : "";
}

}  // namespace slicesim
