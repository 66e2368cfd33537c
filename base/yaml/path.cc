#include "base/yaml/path.h"

#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

struct PathStep {
  std::string key;
  std::optional<size_t> index;
};

absl::StatusOr<std::vector<PathStep>> ParsePath(absl::string_view path) {
  std::vector<PathStep> steps;
  const std::string dotted = absl::StrReplaceAll(path, {{"[", ".["}});
  for (absl::string_view part : absl::StrSplit(dotted, '.')) {
    const bool bracketed = absl::ConsumePrefix(&part, "[");
    const bool closed = absl::ConsumeSuffix(&part, "]");
    size_t index = 0;
    const bool numeric = absl::SimpleAtoi(part, &index);
    if (part.empty() || bracketed != closed || (bracketed && !numeric) ||
        steps.size() >= kMaxYamlDepth) {
      return BadInput(absl::StrCat(Quoted(path), " is not a path"),
                      "write it like mesh.ici or workload.ops[0].size");
    }
    steps.push_back({std::string(part), numeric ? std::optional(index) : std::nullopt});
  }
  return steps;
}

const YamlNode* ChildAt(const YamlNode& node, const PathStep& step) {
  if (!step.index) return node.Find(step.key);
  if (node.kind != YamlNode::Kind::kList) return *step.index == 0 ? &node : nullptr;
  return *step.index < node.children.size() ? &node.children[*step.index] : nullptr;
}

// Returns the child, which is made from `blank` if it is missing.
absl::StatusOr<YamlNode*> Descend(YamlNode& node, const PathStep& step, const YamlNode& blank) {
  if (node.kind == YamlNode::Kind::kNull) {
    node.kind = step.index ? YamlNode::Kind::kList : YamlNode::Kind::kMapping;
  }
  if (step.index && node.kind != YamlNode::Kind::kList) {  // A list of one, without brackets.
    node.children = {YamlNode(node)};
    node.kind = YamlNode::Kind::kList;
  }
  if (!step.index && node.kind != YamlNode::Kind::kMapping) {
    return BadInput(absl::StrCat(Quoted(node.key), " has no keys, so it has no ", Quoted(step.key)),
                    "pick an entry of a list with [0], or set the whole value");
  }
  if (const YamlNode* child = ChildAt(node, step)) {
    return &node.children[child - node.children.data()];
  }
  if (step.index > node.children.size()) {
    return BadInput(absl::StrCat(Quoted(node.key), " has ", Count(node.children.size(), "item"),
                                 ", so it has no [", *step.index, "]"),
                    "count from 0");
  }
  node.children.push_back(blank);
  node.children.back().key = step.key;
  return &node.children.back();
}

}  // namespace

absl::Status SetAt(absl::string_view path, YamlNode value, YamlNode& root) {
  ASSIGN_OR_RETURN(const std::vector<PathStep> steps, ParsePath(path));
  const YamlNode blank{.origin = value.origin};
  YamlNode* node = &root;
  for (const PathStep& step : steps) {
    ASSIGN_OR_RETURN(node, Descend(*node, step, blank));
  }
  value.key = node->key;
  *node = std::move(value);
  return absl::OkStatus();
}

absl::Status ApplySetting(absl::string_view setting, YamlNode& root) {
  const std::string origin = absl::StrCat("--set ", Quoted(setting));
  const size_t equals = setting.find('=');
  if (equals == absl::string_view::npos) {
    return AtPlace(origin,
                   BadInput("there is no value", "write path=value, as in mesh.ici=[4,16]"));
  }
  ASSIGN_OR_RETURN(YamlNode value, ParseYaml(std::string(setting.substr(equals + 1)), origin,
                                             YamlSource::kArgument));
  const absl::string_view path = absl::StripAsciiWhitespace(setting.substr(0, equals));
  const absl::Status status = SetAt(path, std::move(value), root);
  return status.ok() ? status : AtPlace(origin, status);
}

absl::Status Locate(const absl::Status& status, const YamlNode& root) {
  const std::string key = BlamedKey(status);
  if (key.empty()) return status;
  const YamlNode* node = &root;
  for (const PathStep& step : ParsePath(key).value_or(std::vector<PathStep>())) {
    const YamlNode* child = ChildAt(*node, step);
    if (child == nullptr) break;
    node = child;
  }
  return AtPlace(node->Place(), status);
}

}  // namespace slicesim
