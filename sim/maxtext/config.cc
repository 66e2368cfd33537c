#include "sim/maxtext/config.h"

#include <algorithm>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

std::string ScalarText(const YamlNode& node) {
  return Canonical(node.text) == "none" ? "" : node.text;
}

}  // namespace

void MaxTextConfig::Merge(const YamlNode& mapping) {
  for (const YamlNode& child : mapping.children) values_[child.key] = child;
}

std::string MaxTextConfig::Text(const std::string& key) {
  const auto found = values_.find(key);
  if (found == values_.end()) return "";
  if (!found->second.children.empty())
    Refuse(key, key + " must be a single value", "remove the brackets");
  return ScalarText(found->second);
}

std::vector<std::string> MaxTextConfig::List(const std::string& key) const {
  const YamlNode& node = values_.at(key);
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
  if (word == "true" || word == "1") return true;
  if (word != "false" && word != "0") {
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

std::string MaxTextConfig::PlaceOf(const std::string& key) const {
  return Has(key) ? values_.at(key).Place() : key;
}

void MaxTextConfig::Fail(const std::string& key, const absl::Status& parsing) {
  if (!parsing.ok())
    status_.Update({parsing.code(), absl::StrCat(PlaceOf(key), ": ", key, " ", parsing.message())});
}

bool SameSetting(const YamlNode& a, const YamlNode& b) {
  const absl::StatusOr<double> number = ParseNumber(a.text);
  if (number.ok()) return number == ParseNumber(b.text);
  return absl::AsciiStrToLower(ScalarText(a)) == absl::AsciiStrToLower(ScalarText(b)) &&
         std::ranges::equal(a.children, b.children, SameSetting);
}

}  // namespace slicesim
