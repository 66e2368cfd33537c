#include "sim/report/sweep_settings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace slicesim {
namespace {

// The word, quoted for a shell if need be. The quote opens after the "=" where it can, because a
// spreadsheet hides a quote that starts a cell.
std::string ShellWordOf(absl::string_view word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::string_view("_.=-/").find(c) != absl::string_view::npos;
  };
  const size_t plain = std::ranges::find_if_not(word, is_plain) - word.begin();
  if (plain == word.size()) return std::string(word);
  const size_t start = std::min(plain, word.find('=') + 1);
  return absl::StrCat(word.substr(0, start), "'",
                      absl::StrReplaceAll(word.substr(start), {{"'", "'\\''"}}), "'");
}

}  // namespace

std::vector<std::string> SettingColumns(const proto::SweepResult& sweep) {
  std::vector<std::string> paths(sweep.varied().begin(), sweep.varied().end());
  const auto splits = [](const auto& row) { return !ValueAt(row, kSplitAxesSetting).empty(); };
  if (std::ranges::count(paths, kSplitAxesSetting) == 0 &&
      std::ranges::any_of(sweep.rows(), splits))
    paths.emplace_back(kSplitAxesSetting);
  return paths;
}

std::string ValueAt(const proto::SweepRow& row, absl::string_view path) {
  for (int i = row.set_size() - 1; i >= 0; --i) {
    absl::string_view setting = row.set(i);
    if (absl::ConsumePrefix(&setting, path) && absl::ConsumePrefix(&setting, "="))
      return std::string(setting);
  }
  return "";
}

std::string ShellWords(const proto::SweepRow& row, absl::string_view prefix) {
  return absl::StrJoin(row.set(), " ", [&](std::string* out, const std::string& setting) {
    absl::StrAppend(out, prefix, ShellWordOf(setting));
  });
}

}  // namespace slicesim
