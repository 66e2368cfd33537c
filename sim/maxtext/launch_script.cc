#include "sim/maxtext/launch_script.h"

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/known_keys.h"
#include "sim/maxtext/manifest.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim {
namespace {

using Words = std::vector<std::string>;

constexpr int kDeepestWrapper = 6;
constexpr int64_t kMostExpandedBytes = 4 << 20;

// Of each `--name=value` and `--name value` with one of the names, in which "-" may be "_".
Words FlagValues(const Words& words, std::initializer_list<absl::string_view> names) {
  Words values;
  for (size_t i = 0; i < words.size(); ++i) {
    const size_t equals = words[i].find('=');
    const std::string name =
        absl::StrReplaceAll(absl::AsciiStrToLower(words[i].substr(0, equals)), {{"_", "-"}});
    if (std::ranges::count(names, name) == 0) continue;
    if (equals != std::string::npos) {
      values.push_back(words[i].substr(equals + 1));
    } else if (i + 1 < words.size()) {
      values.push_back(words[i + 1]);
    }
  }
  return values;
}

void TakeFlag(const Words& words, std::initializer_list<absl::string_view> names,
              std::string& value) {
  if (const Words values = FlagValues(words, names); !values.empty()) value = values.back();
}

// As opposed to pip, or to a runner that MaxText ships, which takes flags.
bool StartsMaxText(const Words& words, size_t program) {
  const std::string next = program + 1 < words.size() ? words[program + 1] : "";
  if (next.starts_with("-")) return false;
  const std::string name = absl::AsciiStrToLower(words[program]);
  const auto names_model = [](const std::string& word) { return word.starts_with("model_name="); };
  return next.ends_with(".yml") || std::ranges::any_of(words, names_model) ||
         (absl::StrContains(name, "maxtext") &&
          (absl::StrContains(name, "train") || !OtherPurpose(name).empty()));
}

bool MayHoldLaunch(const std::string& text) {
  return text.find_first_of(" \n") != std::string::npos &&
         (absl::StrContains(text, "python") || absl::StrContains(text, ".py") ||
          absl::StrContains(text, " -m "));
}

bool SameSettings(const Launch& a, const Launch& b) {
  return a.config == b.config && a.benchmark == b.benchmark &&
         a.accelerator_type == b.accelerator_type && a.slices == b.slices &&
         std::ranges::equal(a.arguments, b.arguments, {}, &Launch::Argument::text,
                            &Launch::Argument::text);
}

// What xpk, gcloud or a manifest is told; either may be empty.
struct NamedMachine {
  std::string accelerator_type;
  std::string slices;

  bool operator==(const NamedMachine&) const = default;
};

NamedMachine MachineNamedBy(const Words& words) {
  NamedMachine machine;
  TakeFlag(words, {"--device-type", "--tpu-type", "--accelerator-type"}, machine.accelerator_type);
  TakeFlag(words, {"--num-slices", "--node-count"}, machine.slices);
  const Words generation = FlagValues(words, {"--type"});
  const Words shape = FlagValues(words, {"--topology"});
  if (!generation.empty() && !shape.empty())
    machine.accelerator_type = absl::StrCat(generation[0], "-", shape[0]);
  return machine;
}

// The files with the ending of MaxText's configs that the command may change.
Words EditedConfigs(const shell::Invocation& invocation) {
  const Words& words = invocation.words;
  const auto has = [&](std::initializer_list<absl::string_view> names) {
    return std::ranges::find_first_of(words, names) != words.end();
  };
  const auto in_place = [](const std::string& word) {
    return word.starts_with("--in") ||
           (word.starts_with("-") && !word.starts_with("--") && absl::StrContains(word, 'i'));
  };
  Words files = invocation.outputs;
  if (has({"tee", "patch"}) || (has({"sed", "perl", "yq"}) && std::ranges::any_of(words, in_place)))
    files.insert(files.end(), words.begin(), words.end());
  if (has({"cp", "mv", "ln"})) files.push_back(words.back());
  std::erase_if(files, [](const std::string& file) { return !file.ends_with(".yml"); });
  return files;
}

class LaunchFinder {
 public:
  explicit LaunchFinder(std::string name) : name_(std::move(name)) {}

  absl::Status ReadScript(const shell::Script& script, int depth = 0) {
    return shell::Walk(script, budget_, [&](const shell::Invocation& invocation) {
      return Visit(invocation, depth);
    });
  }

  absl::Status ReadManifest(const Manifest& manifest) {
    machine_ = {manifest.accelerator_type, manifest.slices};
    for (const shell::Invocation& container : manifest.containers)
      RETURN_IF_ERROR(Visit(container, 0));
    return absl::OkStatus();
  }

  // A script may convert a checkpoint, compile or decode besides.
  absl::StatusOr<Launch> TheLaunch() && {
    if (launches_.empty()) {
      return AtPlace(
          name_,
          BadInput("no command in this script starts MaxText",
                   unread_.empty() ? "give the script that has `python3 -m "
                                     "maxtext.trainers.pre_train.train`, or that command itself"
                                   : unread_));
    }
    const auto rank = [](const Launch& launch) {
      return !OtherPurpose(launch.program).empty()          ? 2
             : absl::StrContains(launch.program, "compile") ? 1
                                                            : 0;
    };
    std::ranges::stable_sort(launches_, {}, rank);
    const Launch& first = launches_[0];
    for (const Launch& other : launches_) {
      if (rank(other) != rank(first) || rank(first) == 2 || SameSettings(first, other)) continue;
      return AtPlace(first.place,
                     BadInput("the script starts MaxText here and, differently, at " + other.place,
                              "give a copy with one of the two commands"));
    }
    return first;
  }

 private:
  // A machine that gcloud creates is there for later commands. Each command of xpk names its own.
  absl::Status Visit(const shell::Invocation& invocation, int depth) {
    const Words& words = invocation.words;
    const std::string place = absl::StrCat(name_, ":", invocation.line);
    NoteEdits(invocation, place);
    if (words[0] == "echo" || words[0] == "printf") return absl::OkStatus();
    const NamedMachine before = machine_;
    const bool is_xpk = std::ranges::any_of(words, [](const std::string& word) {
      return word == "xpk" || word.ends_with("/xpk") || word.ends_with("xpk.py");
    });
    const NamedMachine named = MachineNamedBy(words);
    if (!named.accelerator_type.empty()) machine_ = named;
    if (!named.slices.empty()) machine_.slices = named.slices;
    if (!is_xpk && !before.accelerator_type.empty() && machine_ != before) {
      warnings_.push_back(place +
                          ": the script names a second machine here: the prediction assumes the "
                          "last one before the launch");
    }
    NoteWhatIsMissed(words, place);
    RETURN_IF_ERROR(FindLaunches(invocation, place, depth));
    if (is_xpk) machine_ = before;
    return absl::OkStatus();
  }

  absl::Status FindLaunches(const shell::Invocation& invocation, const std::string& place,
                            int depth) {
    const Words& words = invocation.words;
    const std::optional<size_t> program = FindProgram(words);
    if (program && absl::StrContains(words[*program], "benchmark_runner")) {
      Launch launch{.place = place};
      TakeFlag(words, {"--model-name"}, launch.benchmark);
      if (!launch.benchmark.empty()) Add(std::move(launch));
    } else if (program && StartsMaxText(words, *program)) {
      Add(ReadLaunch(words, invocation.environment, place));
    } else if (depth < kDeepestWrapper) {
      return VisitWrapped(invocation, depth + 1);
    }
    return absl::OkStatus();
  }

  // The commands that xpk, gcloud, ssh, bash -c and the like are given as text.
  absl::Status VisitWrapped(const shell::Invocation& invocation, int depth) {
    shell::Script inner{.name = name_, .first_line = invocation.line};
    Words texts = FlagValues(invocation.words, {"--command"});
    if (texts.empty()) {
      texts = invocation.words;
      texts.push_back(invocation.document);
      inner.environment = invocation.environment;  // Another machine does not inherit it.
    } else if (shell::HasUnknown(texts[0])) {
      unread_ = "spell out the --command, which depends on " + shell::DescribeUnknown(texts[0]);
    }
    for (const std::string& variable : FlagValues(invocation.words, {"--env"}))
      inner.environment.insert(absl::StrSplit(variable, absl::MaxSplits('=', 1)));
    for (const std::string& text : texts) {
      inner.text = text;
      if (MayHoldLaunch(text)) RETURN_IF_ERROR(ReadScript(inner, depth));
    }
    return absl::OkStatus();
  }

  // A file of variables is not read, and an argument after a lost backslash is a command by itself.
  void NoteWhatIsMissed(const Words& words, const std::string& place) {
    Words files = FlagValues(words, {"--env-file"});
    if ((words[0] == "source" || words[0] == ".") && words.size() > 1 &&
        !words[1].ends_with("activate"))
      files.push_back(words[1]);
    for (const std::string& file : files) {
      warnings_.push_back(absl::StrCat(place, ": ", Quoted(shell::Legible(file)),
                                       " is not read, so what it sets is taken to be unset"));
    }
    const std::string key = words[0].substr(0, words[0].find('='));
    if (std::exchange(just_launched_, false) && key != words[0] && MaxTextKeys().contains(key)) {
      launches_.back().warnings.push_back(absl::StrCat(
          place, ": from ", key, " on, these arguments do not reach MaxText, in the shell or ",
          "here: the line before does not end in a backslash, or is a comment"));
    }
  }

  void NoteEdits(const shell::Invocation& invocation, const std::string& place) {
    for (const std::string& file : EditedConfigs(invocation)) {
      warnings_.push_back(absl::StrCat(
          place, ": this command changes ", Quoted(shell::Legible(file)),
          ", and is not run: give what it sets for MaxText as key=value after the script"));
    }
  }

  void Add(Launch launch) {
    launch.folder = std::filesystem::path(name_).parent_path().string();
    launch.accelerator_type = machine_.accelerator_type;
    launch.slices = machine_.slices;
    launch.warnings = std::exchange(warnings_, {});
    launches_.push_back(std::move(launch));
    just_launched_ = true;
  }

  const std::string name_;
  int64_t budget_ = kMostExpandedBytes;
  NamedMachine machine_;
  std::string unread_;                 // The fix, if a command was hidden.
  std::vector<std::string> warnings_;  // For the next launch.
  std::vector<Launch> launches_;
  bool just_launched_ = false;
};

}  // namespace

absl::StatusOr<Launch> ReadLaunchScript(const std::string& text, const std::string& name,
                                        const shell::Environment& environment) {
  if (std::ranges::any_of(text, [](char c) { return c >= '\0' && c < '\a'; }))
    return AtPlace(name, BadInput("this file has control characters", "give a shell script"));
  if (text.starts_with("```"))
    return AtPlace(name + ":1", BadInput("this is a Markdown code fence", "remove the fences"));
  LaunchFinder finder(name);
  if (IsManifest(text)) {
    ASSIGN_OR_RETURN(const Manifest manifest, ReadManifest(text, name));
    RETURN_IF_ERROR(finder.ReadManifest(manifest));
  } else {
    RETURN_IF_ERROR(finder.ReadScript({.text = text, .name = name, .environment = environment}));
  }
  return std::move(finder).TheLaunch();
}

}  // namespace slicesim
