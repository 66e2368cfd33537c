#include "sim/maxtext/shell/variables.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sim/maxtext/shell/expander.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim::shell {

Variables::Variables(const Environment& inherited) : values_{{"@", ""}, {"#", "0"}} {
  for (const auto& [name, value] : inherited) {
    values_[name] = value;
    Export(name);
  }
}

std::optional<std::string> Variables::Get(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : found->second;
}

void Variables::Set(const std::string& name, const std::optional<std::string>& value) {
  if (!journals_.empty()) journals_.back().try_emplace(name, values_[name]);
  values_[name] = value;
}

Environment Variables::Exported() const {
  Environment environment;
  for (const std::string& name : exported_) {
    if (const std::optional<std::string> value = Get(name)) environment[name] = *value;
  }
  return environment;
}

std::vector<std::string> Variables::Arguments() const {
  return absl::StrSplit(Get("@").value_or(""), kElementEnd, absl::SkipEmpty());
}

void Variables::SetArguments(std::span<const std::string> arguments) {
  constexpr size_t kNumbered = 9;
  Set("@", absl::StrJoin(arguments, std::string(1, kElementEnd)));
  Set("#", absl::StrCat(arguments.size()));
  for (size_t i = 0; i < kNumbered; ++i)
    Set(absl::StrCat(i + 1), i < arguments.size() ? std::optional(arguments[i]) : std::nullopt);
}

void Variables::StartFunction(std::span<const std::string> arguments) {
  hidden_.push_back({.arguments = Arguments()});
  SetArguments(arguments);
}

void Variables::MakeLocal(const std::string& name) {
  if (!hidden_.empty() && hidden_.back().values.try_emplace(name, Get(name)).second)
    Set(name, std::nullopt);
}

void Variables::EndFunction() {
  SetArguments(hidden_.back().arguments);
  for (const auto& [name, value] : hidden_.back().values) Set(name, value);
  hidden_.pop_back();
}

void Variables::EndSubshell() {
  for (const auto& [name, value] : journals_.back()) values_[name] = value;
  journals_.pop_back();
}

void Variables::DropDoubt() {
  Values earlier = std::move(journals_.back());
  journals_.pop_back();
  if (!journals_.empty()) journals_.back().merge(earlier);
}

void Variables::EndDoubt() {
  const Values earlier = std::move(journals_.back());
  journals_.pop_back();
  for (const auto& [name, value] : earlier) {
    if (std::exchange(values_[name], value) != value) Set(name, Marker(Unknown::kVaries, name));
  }
}

}  // namespace slicesim::shell
