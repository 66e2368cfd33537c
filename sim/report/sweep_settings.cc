#include "sim/report/sweep_settings.h"

#include <algorithm>

#include "absl/strings/strip.h"

namespace slicesim {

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

}  // namespace slicesim
