// A MaxText configuration: its keys, and what the importer has to say about them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/yaml/tree.h"

namespace slicesim {

// Reading goes on after an error, with a harmless value, and status() has the first.
class MaxTextConfig {
 public:
  // Each key of the mapping replaces the one that was there.
  void Merge(const YamlNode& mapping);

  const std::map<std::string, YamlNode>& values() const { return values_; }
  bool Has(const std::string& key) const { return values_.contains(key); }

  // Empty for a key that is missing, null or None.
  std::string Text(const std::string& key);
  std::vector<std::string> List(const std::string& key) const;
  double Number(const std::string& key);
  int Integer(const std::string& key);
  bool Flag(const std::string& key);

  // Both put the place of the key in front.
  void Refuse(const std::string& key, absl::string_view cause, absl::string_view fix);
  void Warn(const std::string& key, absl::string_view message);

  const absl::Status& status() const { return status_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::string PlaceOf(const std::string& key) const;
  void Fail(const std::string& key, const absl::Status& parsing);

  std::map<std::string, YamlNode> values_;
  absl::Status status_;
  std::vector<std::string> warnings_;
};

// Whether two values are the same, however their numbers and booleans are spelled.
bool SameSetting(const YamlNode& a, const YamlNode& b);

}  // namespace slicesim
