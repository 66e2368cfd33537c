#include "sim/scenario/scenario_set.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/model/hugging_face/config_file.h"
#include "sim/workload/profile/profile_files.h"

namespace slicesim {
namespace {

namespace fs = std::filesystem;

// Its last part is never empty, and symbolic links stay as they are.
fs::path Absolute(const fs::path& path) {
  const fs::path absolute = (fs::current_path() / path).lexically_normal();
  return absolute.has_filename() ? absolute : absolute.parent_path();
}

bool IsFolder(const std::string& path) {
  std::error_code left_to_the_reader;
  return path != "-" && fs::is_directory(path, left_to_the_reader);
}

fs::path SharedFolder(std::span<const std::string> paths) {
  fs::path shared;
  for (const std::string& path : paths) {
    const fs::path folder = IsFolder(path) ? Absolute(path) : Absolute(path).parent_path();
    if (shared.empty()) shared = folder;
    while (std::ranges::mismatch(shared, folder).in1 != shared.end()) shared = shared.parent_path();
  }
  return shared;
}

bool HasScenarioExtension(const fs::path& path) {
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

absl::StatusOr<std::vector<std::string>> FilesBelow(const std::string& folder) {
  std::vector<std::string> files;
  try {
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory() && HasScenarioExtension(entry->path()) &&
                 !IsPartOfModel(entry->path())) {
        files.push_back(entry->path().string());
      }
    }
  } catch (const fs::filesystem_error& error) {
    return BadInput(absl::StrCat(folder, ": cannot list all of it: ", error.code().message()),
                    "check its permissions and its symbolic links");
  }
  return files;
}

absl::StatusOr<std::vector<std::string>> FilesAt(const std::string& path,
                                                 std::span<const std::string> except) {
  std::vector<std::string> files = {path};
  if (IsFolder(path)) {
    ASSIGN_OR_RETURN(files, FilesBelow(path));
    if (files.empty() && profile::FilesOfProfile(path).ok()) files = {path};
  }
  for (const std::string& unwanted : except) {
    std::error_code one_is_missing;
    std::erase_if(files, [&](const std::string& file) {
      return fs::equivalent(file, unwanted, one_is_missing);
    });
  }
  return files;
}

// A profile stands for the scenario that replays it.
absl::StatusOr<ScenarioFile> LoadScenarioOrProfile(const std::string& path,
                                                   std::span<const std::string> settings) {
  if (!IsFolder(path) && !profile::HasProfileName(path)) return LoadScenarioFile(path, settings);
  ASSIGN_OR_RETURN(ScenarioFile file,
                   ScenarioFromArguments({{"workload.profile.file", path}}, settings));
  if (file.spec.has_slice()) return file;
  return BadInput(path + ": a profile does not tell the slice that it was captured on",
                  "add --set slice.accelerator_type=TYPE");
}

}  // namespace

absl::StatusOr<std::vector<NamedScenario>> LoadScenarios(std::span<const std::string> paths,
                                                         std::span<const std::string> settings,
                                                         std::span<const std::string> except) {
  const fs::path shared = SharedFolder(paths);
  std::map<std::string, std::string> files_by_name;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(const std::vector<std::string> files, FilesAt(path, except));
    if (files.empty() && (IsFolder(path) || paths.size() == 1)) {
      return BadInput(path + ": there is no scenario here",
                      "give scenario files, or folders with .yaml, .yml or .json scenarios");
    }
    for (const std::string& file : files)
      files_by_name[Absolute(file).lexically_relative(shared).string()] = file;
  }
  std::vector<NamedScenario> scenarios;
  for (const auto& [name, path] : files_by_name) {
    ASSIGN_OR_RETURN(ScenarioFile file, LoadScenarioOrProfile(path, settings));
    scenarios.push_back({name, std::ranges::count(paths, path) == 0, std::move(file)});
  }
  return scenarios;
}

}  // namespace slicesim
