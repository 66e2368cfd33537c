#include "sim/maxtext/config.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim {
namespace {

std::string ScalarText(const YamlNode& node) {
  return Canonical(node.text) == "none" ? "" : node.text;
}

}  // namespace

void MaxTextConfig::Merge(const YamlNode& mapping) {
  for (const YamlNode& child : Flattened(mapping).children) values_[child.key] = child;
}

const YamlNode& MaxTextConfig::Node(const std::string& key) {
  static const YamlNode kMissing;
  const auto found = values_.find(key);
  if (found == values_.end()) return kMissing;
  if (!shell::HasUnknown(found->second.text)) return found->second;
  // One message names them all, so that one more try is enough.
  constexpr int kMostOpenValues = 3;
  if (open_values_.insert(key).second && open_values_.size() <= kMostOpenValues) {
    AlsoRefuse(AtPlace(
        PlaceOf(key),
        BadInput(absl::StrCat(key, " depends on ", shell::DescribeUnknown(found->second.text)),
                 absl::StrCat("give it after the script, as ", key, "=..."))));
  }
  return kMissing;
}

std::string MaxTextConfig::Text(const std::string& key) {
  const YamlNode& node = Node(key);
  if (!node.children.empty()) Refuse(key, key + " must be a single value", "remove the brackets");
  return ScalarText(node);
}

std::vector<std::string> MaxTextConfig::List(const std::string& key) {
  const YamlNode& node = Node(key);
  if (node.kind == YamlNode::Kind::kScalar) return {node.text};
  std::vector<std::string> texts(node.children.size());
  std::ranges::transform(node.children, texts.begin(), &YamlNode::text);
  return texts;
}

double MaxTextConfig::Number(const std::string& key) {
  const absl::StatusOr<double> number = ParseNumber(Text(key));
  Fail(key, number.status());
  return number.value_or(1);
}

int MaxTextConfig::Integer(const std::string& key) {
  const absl::StatusOr<int64_t> number = ParseInteger(Text(key));
  Fail(key, number.status());
  if (std::abs(number.value_or(1)) <= std::numeric_limits<int>::max())
    return static_cast<int>(number.value_or(1));
  Refuse(key, absl::StrCat(key, " is past the limit of ", std::numeric_limits<int>::max()),
         "use a smaller number");
  return 1;
}

bool MaxTextConfig::Flag(const std::string& key) {
  const std::string word = Canonical(Text(key));
  if (word == "true" || word == "1" || word == "yes") return true;
  if (word != "false" && word != "0" && word != "no") {
    Refuse(key, absl::StrCat(key, " ", Quoted(Text(key)), " is not a boolean"),
           "write true or false");
  }
  return false;
}

void MaxTextConfig::Refuse(const std::string& key, absl::string_view cause, absl::string_view fix) {
  status_.Update(AtPlace(PlaceOf(key), BadInput(cause, fix)));
}

void MaxTextConfig::Warn(const std::string& key, absl::string_view message) {
  warnings_.push_back(absl::StrCat(PlaceOf(key), ": ", message));
}

void MaxTextConfig::Note(const std::string& key, absl::string_view message) {
  notes_.push_back(absl::StrCat(PlaceOf(key), ": ", message));
}

void MaxTextConfig::AlsoRefuse(const absl::Status& error) {
  status_ = status_.ok() ? error
                         : absl::Status(status_.code(),
                                        absl::StrCat(status_.message(), "\n", error.message()));
}

std::string MaxTextConfig::PlaceOf(const std::string& key) const {
  return Has(key) ? values_.at(key).Place() : key;
}

void MaxTextConfig::Fail(const std::string& key, const absl::Status& parsing) {
  if (!parsing.ok())
    status_.Update({parsing.code(), absl::StrCat(PlaceOf(key), ": ", key, " ", parsing.message())});
}

YamlNode Flattened(YamlNode mapping) {
  for (YamlNode& child : std::exchange(mapping.children, {})) {
    if (child.key != "lora" && child.key != "dpo" && child.key != "rl") {
      mapping.children.push_back(std::move(child));
      continue;
    }
    for (YamlNode& nested : child.children) {
      nested.key = absl::StrCat(child.key, ".", nested.key);
      mapping.children.push_back(std::move(nested));
    }
    if (child.kind == YamlNode::Kind::kScalar) mapping.children.push_back(std::move(child));
  }
  return mapping;
}

YamlNode ArgumentNode(const std::string& key, const std::string& value, const std::string& origin) {
  // Text such as a path need not be valid YAML.
  YamlNode node{.kind = YamlNode::Kind::kScalar, .text = value};
  if (!shell::HasUnknown(value))
    node = ParseYaml(value, origin, YamlSource::kArgument).value_or(node);
  node.key = key;
  node.origin = std::make_shared<const std::string>(origin);
  return node;
}

bool SameSetting(const YamlNode& a, const YamlNode& b) {
  const absl::StatusOr<double> number = ParseNumber(a.text);
  if (number.ok()) return number == ParseNumber(b.text);
  return absl::AsciiStrToLower(ScalarText(a)) == absl::AsciiStrToLower(ScalarText(b)) &&
         std::ranges::equal(a.children, b.children, SameSetting);
}

}  // namespace slicesim
