// The scenarios that a sweep runs, numbered in an order that depends only on the scenario.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "sim/scenario/scenario_file.h"
#include "sim/search/sweep/variations.h"

namespace slicesim {

// A value for a path. Variants share their choices, so that each takes a few pointers.
struct Choice {
  std::string path;
  YamlNode value;
  std::string flag;  // "path=value", for `--set`.
};
using Choices = std::vector<std::shared_ptr<const Choice>>;

struct Variant {
  std::vector<std::string> set;  // The `--set` flags that make it from the scenario's file.
  absl::StatusOr<ScenarioFile> file;
};

class Variants {
 public:
  // `flags` are the `--set` flags that were applied to `file`. Refuses a value that does not suit
  // its key, and more than kMaxVariants.
  static absl::StatusOr<Variants> Of(const ScenarioFile& file, std::span<const std::string> flags);

  int size() const { return static_cast<int>(variants_.size()); }
  Variant At(int index) const;

  // The paths, in the order in which they are set.
  const std::vector<std::string>& varied() const { return varied_; }

 private:
  Variants() = default;

  absl::StatusOr<ScenarioFile> With(const Choices& choices) const;
  absl::Status Combine(std::vector<Variation> listed);
  absl::Status CheckValues(std::span<const Choices> options) const;
  absl::Status ExpandShapes();
  absl::Status ExpandSplits(std::span<const std::string> paths);
  absl::Status CheckCount(double count, bool is_final) const;

  YamlNode base_;  // Without `sweep`.
  std::string folder_;
  std::string sweep_place_;
  std::vector<std::string> flags_;
  std::vector<std::string> varied_;
  std::vector<Choices> variants_;
  bool may_split_axes_ = false;
};

}  // namespace slicesim
