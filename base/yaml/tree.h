// YAML as a plain tree. Scalars stay text, so that the schema decides their type: to yaml-cpp, the
// axis name `y` is a boolean and `010` is 8.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace slicesim {

struct YamlNode {
  enum class Kind { kNull, kScalar, kList, kMapping };

  Kind kind = Kind::kNull;
  std::string key;                 // Under which it stands, if its parent is a mapping.
  std::string text;                // Of a scalar.
  std::vector<YamlNode> children;  // In the order written.
  // A file's name, or the command-line argument that set the node.
  std::shared_ptr<const std::string> origin;
  int line = 0;  // From 1; 0 for a command-line argument.

  // The child of a mapping under `name`, or null.
  const YamlNode* Find(absl::string_view name) const;
  // "train.yaml:7".
  std::string Place() const;
};

enum class YamlSource { kFile, kArgument };

// Reads one document of UTF-8, with aliases and `<<` expanded. Refuses duplicate keys, further
// documents, values that could not be decoded, and nesting or expansion past the limits. Text
// without a document gives a null node.
absl::StatusOr<YamlNode> ParseYaml(const std::string& text, absl::string_view origin,
                                   YamlSource source = YamlSource::kFile);

// The same for a file, or standard input if `path` is "-".
absl::StatusOr<YamlNode> ReadYamlFile(const std::string& path);

// On one line: "{ici: [4, 16]}". ParseYaml gives the same tree back.
std::string ToFlowYaml(const YamlNode& node);

// In block style, with lists of scalars in brackets, and a final newline.
std::string ToBlockYaml(const YamlNode& node);

}  // namespace slicesim
