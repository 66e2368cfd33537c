#include "sim/model/hugging_face/config_keys.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kFamilyFiles[] = {
#include "sim/model/hugging_face/data.inc"
};

// The library takes these for one another, and has changed which of them it saves.
constexpr absl::string_view kNamesOfExperts[] = {"num_experts", "num_local_experts",
                                                 "n_routed_experts"};

const YamlNode& ConfigFamilies() {
  static const YamlNode kFamilies =
      ParseYaml(kFamilyFiles[0].contents, kFamilyFiles[0].name).value();
  return kFamilies;
}

absl::Status UnknownModelType(const YamlNode& type) {
  std::vector<std::string> known;
  for (const YamlNode& family : ConfigFamilies().children) known.push_back(family.key);
  return AtPlace(type.Place(),
                 BadInput(absl::StrCat("the model_type ", Quoted(type.text), " is not modelled"),
                          absl::StrCat("give the nearest shape under dimensions, or a model of "
                                       "one of these types: ",
                                       absl::StrJoin(known, ", "))));
}

}  // namespace

absl::StatusOr<ConfigKeys> ConfigKeys::Of(const YamlNode& root) {
  const YamlNode* nested = root.Find("text_config");
  const YamlNode& text = nested != nullptr && !nested->children.empty() ? *nested : root;
  const YamlNode* type = text.Find("model_type");
  if (type == nullptr) type = root.Find("model_type");
  if (type == nullptr) {
    return AtPlace(root.Place(),
                   BadInput("there is no model_type, so this is not a Hugging Face config.json",
                            "give the config.json that lies beside the model's weights"));
  }
  const YamlNode* family = ConfigFamilies().Find(absl::StripSuffix(type->text, "_text"));
  if (family == nullptr) return UnknownModelType(*type);
  return ConfigKeys(root, text, *family);
}

proto::Dimensions ConfigKeys::FixedShape() const {
  proto::Dimensions shape;
  if (const YamlNode* fixed = family_.Find("shape")) ReadProto(*fixed, shape).IgnoreError();
  return shape;
}

bool ConfigKeys::FamilyReads(absl::string_view key) const {
  return family_.Find("keys")->Find(key) != nullptr;
}

const YamlNode* ConfigKeys::Written(absl::string_view key) const {
  // The output matrix belongs to the whole model, of which the text model is a part.
  if (key == "tie_word_embeddings" && root_.Find(key) != nullptr) return root_.Find(key);
  if (const YamlNode* written = text_.Find(key)) return written;
  if (std::ranges::count(kNamesOfExperts, key) == 0) return nullptr;
  for (const absl::string_view name : kNamesOfExperts) {
    if (const YamlNode* written = text_.Find(name)) return written;
  }
  return nullptr;
}

const YamlNode* ConfigKeys::Find(absl::string_view key) const {
  const YamlNode* value = family_.Find("keys")->Find(key);
  if (value == nullptr) return nullptr;
  if (const YamlNode* written = Written(key)) value = written;
  return value->kind == YamlNode::Kind::kNull ? nullptr : value;
}

int ConfigKeys::IntegerAt(const YamlNode& node, absl::string_view key) {
  // Half of what fits, so that a width can be doubled.
  constexpr int kLargest = std::numeric_limits<int>::max() / 2;
  double value = 0;
  if (absl::SimpleAtod(node.text, &value) && value >= 0 && value <= kLargest &&
      value == std::floor(value)) {
    return static_cast<int>(value);
  }
  Refuse(key, absl::StrCat(key, " has ", Quoted(ToFlowYaml(node)), " where a count belongs"),
         "give a whole number from 0 to 2^30");
  return 0;
}

int ConfigKeys::Integer(absl::string_view key) {
  const YamlNode* value = Find(key);
  return value == nullptr ? 0 : IntegerAt(*value, key);
}

int ConfigKeys::Positive(absl::string_view key) {
  const int value = Integer(key);
  if (value == 0) Refuse(key, absl::StrCat(key, " is missing or 0"), "give 1 or more");
  return std::max(1, value);
}

bool ConfigKeys::Flag(absl::string_view key) {
  const YamlNode* value = Find(key);
  bool flag = false;
  if (value != nullptr && !absl::SimpleAtob(value->text, &flag))
    Refuse(key, absl::StrCat(key, " is ", Quoted(ToFlowYaml(*value))), "give true or false");
  return flag;
}

std::vector<int> ConfigKeys::Integers(absl::string_view key) {
  std::vector<int> values;
  const YamlNode* list = Find(key);
  if (list == nullptr) return values;
  if (list->kind != YamlNode::Kind::kList)
    Refuse(key, absl::StrCat(key, " is not a list"), "put its numbers in brackets");
  for (const YamlNode& item : list->children) values.push_back(IntegerAt(item, key));
  return values;
}

void ConfigKeys::Refuse(absl::string_view key, absl::string_view cause, absl::string_view fix) {
  const YamlNode* written = Written(key);
  status_.Update(AtPlace((written == nullptr ? text_ : *written).Place(), BadInput(cause, fix)));
}

}  // namespace slicesim
