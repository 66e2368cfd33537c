// A script's variables, through branches that may or may not be taken.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/maxtext/shell/script.h"

namespace slicesim::shell {

class Variables {
 public:
  explicit Variables(const Environment& inherited);

  std::optional<std::string> Get(const std::string& name) const;
  // Nothing unsets it.
  void Set(const std::string& name, const std::optional<std::string>& value);
  void Export(const std::string& name) { exported_.insert(name); }
  Environment Exported() const;

  // $1, $2 and so on.
  std::vector<std::string> Arguments() const;
  void SetArguments(std::span<const std::string> arguments);

  // A value that changes between these two calls is unknown after them. They nest.
  void StartDoubt() { doubts_.emplace_back(); }
  void EndDoubt();

 private:
  using Values = std::map<std::string, std::optional<std::string>>;

  Values values_;
  std::set<std::string> exported_;
  std::vector<Values> doubts_;  // For each: the earlier values of those that have been set.
};

}  // namespace slicesim::shell
