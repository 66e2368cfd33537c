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

  // Of `declare -i`: to such a variable, `+=` adds and does not append.
  void MakeInteger(const std::string& name) { integers_.insert(name); }
  bool IsInteger(const std::string& name) const { return integers_.contains(name); }

  // $1, $2 and so on.
  std::vector<std::string> Arguments() const;
  void SetArguments(std::span<const std::string> arguments);

  // A function's arguments and local variables hide the caller's until it ends.
  void StartFunction(std::span<const std::string> arguments);
  void MakeLocal(const std::string& name);
  void EndFunction();

  // A value that changes between these two calls is unknown after them. They nest.
  void StartDoubt() { journals_.emplace_back(); }
  void EndDoubt();
  // Ends a doubt that proved needless: the changes stand.
  void DropDoubt();
  // And between these two, it changes back.
  void StartSubshell() { journals_.emplace_back(); }
  void EndSubshell();

 private:
  using Values = std::map<std::string, std::optional<std::string>>;

  struct Hidden {
    std::vector<std::string> arguments;
    Values values;
  };

  Values values_;
  std::set<std::string> exported_;
  std::set<std::string> integers_;
  std::vector<Hidden> hidden_;  // By each function that is running.
  // For each doubt and subshell: the earlier values of those that have been set.
  std::vector<Values> journals_;
};

}  // namespace slicesim::shell
