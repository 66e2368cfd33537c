// The keys of a Hugging Face config.json, as the transformers library sees them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/yaml/tree.h"
#include "proto/train.pb.h"

namespace slicesim {

// The text model's keys over its family's defaults. A key that the family does not read counts as
// null. After a bad value the getters return something harmless, and status() has the first error.
class ConfigKeys {
 public:
  // Refuses a `model_type` that is not modelled. `root` must outlive the result.
  static absl::StatusOr<ConfigKeys> Of(const YamlNode& root);

  // What the family's code fixes.
  proto::Dimensions FixedShape() const;

  bool FamilyReads(absl::string_view key) const;
  // Null if the value is.
  const YamlNode* Find(absl::string_view key) const;

  // 0, false or empty if the value is null.
  int Integer(absl::string_view key);
  bool Flag(absl::string_view key);
  std::vector<int> Integers(absl::string_view key);
  int IntegerAt(const YamlNode& node, absl::string_view key);
  // Refuses null and 0.
  int Positive(absl::string_view key);

  void Refuse(absl::string_view key, absl::string_view cause, absl::string_view fix);
  const absl::Status& status() const { return status_; }

 private:
  ConfigKeys(const YamlNode& root, const YamlNode& text, const YamlNode& family)
      : root_(root), text_(text), family_(family) {}

  // As the file has it, under any of the key's names.
  const YamlNode* Written(absl::string_view key) const;

  const YamlNode& root_;
  const YamlNode& text_;
  const YamlNode& family_;
  absl::Status status_;
};

}  // namespace slicesim
