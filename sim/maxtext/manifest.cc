#include "sim/maxtext/manifest.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/yaml/tree.h"

namespace slicesim {
namespace {

std::string TextAt(const YamlNode& node, absl::string_view key) {
  const YamlNode* child = node.Find(key);
  return child == nullptr ? "" : child->text;
}

shell::Invocation ContainerOf(const YamlNode& node) {
  shell::Invocation container{.line = node.line};
  for (const YamlNode* list : {node.Find("command"), node.Find("args")}) {
    if (list == nullptr) continue;
    for (const YamlNode& word : list->children) {
      container.words.push_back(word.text);
      container.line = word.line;
    }
  }
  if (const YamlNode* variables = node.Find("env")) {
    for (const YamlNode& variable : variables->children) {
      if (const YamlNode* value = variable.Find("value"))
        container.environment[TextAt(variable, "name")] = value->text;
    }
  }
  return container;
}

// The first value of the key at any depth, be it a node selector or an annotation.
std::string LabelOf(const YamlNode& node, absl::string_view key) {
  std::string value = TextAt(node, key);
  for (const YamlNode& child : node.children) {
    if (value.empty()) value = LabelOf(child, key);
  }
  return value;
}

std::string AcceleratorTypeOf(const YamlNode& root) {
  std::string shape = LabelOf(root, "cloud.google.com/gke-tpu-topology");
  if (shape.empty()) shape = LabelOf(root, "cloud.google.com/gke-tpu-slice-topology");
  // GKE's labels are tpu7x, tpu-v6e-slice, tpu-v5-lite-podslice and so on.
  const std::string generation = absl::StrReplaceAll(
      LabelOf(root, "cloud.google.com/gke-tpu-accelerator"),
      {{"tpu-", ""}, {"-lite", "e"}, {"-podslice", ""}, {"-slice", ""}, {"-device", ""}});
  return shape.empty() || generation.empty() ? "" : absl::StrCat(generation, "-", shape);
}

// `replicas` is that of the job in which the node stands.
void CollectJobs(const YamlNode& node, std::string replicas, Manifest& manifest) {
  if (node.Find("replicas") != nullptr) replicas = TextAt(node, "replicas");
  if (node.Find("cloud.google.com/gke-tpu-accelerator") != nullptr) manifest.slices = replicas;
  if (shell::Invocation container = ContainerOf(node); !container.words.empty())
    manifest.containers.push_back(std::move(container));
  for (const YamlNode& child : node.children) CollectJobs(child, replicas, manifest);
}

}  // namespace

bool IsManifest(const std::string& text) {
  return absl::StrContains("\n" + text, "\napiVersion:") && !text.starts_with("#!");
}

absl::StatusOr<Manifest> ReadManifest(const std::string& text, const std::string& name) {
  ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(text, name));
  Manifest manifest{.accelerator_type = AcceleratorTypeOf(root)};
  CollectJobs(root, "", manifest);
  return manifest;
}

}  // namespace slicesim
