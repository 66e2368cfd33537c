// Reading the `set` of a sweep's rows.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "proto/sweep_result.pb.h"

namespace slicesim {

// The setting that a sweep adds to those rows whose mesh JAX would otherwise refuse.
inline constexpr char kSplitAxesSetting[] = "mesh.allow_split_physical_axes";

// The varied paths, and kSplitAxesSetting if a row has it.
std::vector<std::string> SettingColumns(const proto::SweepResult& sweep);

// The row's value for `path`, as YAML; empty if it has none.
std::string ValueAt(const proto::SweepRow& row, absl::string_view path);

}  // namespace slicesim
