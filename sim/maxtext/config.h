// A MaxText configuration: its keys, and what the importer has to say about them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/yaml/tree.h"

namespace slicesim {

// Reading goes on after an error, with a harmless value, and status() has the first.
class MaxTextConfig {
 public:
  // Each key of the mapping replaces the one that was there. Nested keys get dotted names.
  void Merge(const YamlNode& mapping);

  const std::map<std::string, YamlNode>& values() const { return values_; }
  bool Has(const std::string& key) const { return values_.contains(key); }

  // Each of these refuses a value that a script leaves open. A missing key has a null node.
  const YamlNode& Node(const std::string& key);
  // Empty for a key that is missing, null or None.
  std::string Text(const std::string& key);
  std::vector<std::string> List(const std::string& key);
  double Number(const std::string& key);
  int Integer(const std::string& key);
  bool Flag(const std::string& key);

  // These put the place of the key in front. A note says what was decided, where nothing is amiss.
  void Refuse(const std::string& key, absl::string_view cause, absl::string_view fix);
  void Warn(const std::string& key, absl::string_view message);
  void Note(const std::string& key, absl::string_view message);
  void Warn(absl::string_view message) { warnings_.emplace_back(message); }
  void Note(absl::string_view message) { notes_.emplace_back(message); }
  // For an error that is worth reading beside any other.
  void AlsoRefuse(const absl::Status& error);
  std::string PlaceOf(const std::string& key) const;

  const absl::Status& status() const { return status_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  const std::vector<std::string>& notes() const { return notes_; }

  // The keys of the model's file, which arguments change only with `override_model_config`.
  std::set<std::string> model_keys;
  // `logical_axis_rules` as MaxText merges them. Unless they are `all_rules`, others are standard.
  std::map<std::string, std::vector<std::string>> rules;
  bool all_rules = false;

 private:
  void Fail(const std::string& key, const absl::Status& parsing);

  std::map<std::string, YamlNode> values_;
  std::set<std::string> open_values_;
  absl::Status status_;
  std::vector<std::string> warnings_;
  std::vector<std::string> notes_;
};

// The mapping with the keys under `lora`, `dpo` and `rl` as "lora.lora_rank" and so on.
YamlNode Flattened(YamlNode mapping);

// A key with a value as on the command line.
YamlNode ArgumentNode(const std::string& key, const std::string& value, const std::string& origin);

// Whether two values are the same, however their numbers and booleans are spelled.
bool SameSetting(const YamlNode& a, const YamlNode& b);

}  // namespace slicesim
