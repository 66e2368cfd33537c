#include "sim/evidence/changed_inputs.h"

#include <algorithm>
#include <filesystem>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/yaml/proto_writer.h"

namespace slicesim {
namespace {

// The values of a tree as YAML, by the paths that `--set` takes. A list of scalars is one value.
class Leaves {
 public:
  explicit Leaves(const YamlNode& root) { Add("", root); }

  const std::vector<std::string>& paths() const { return paths_; }
  // Empty if there is none.
  std::string At(const std::string& path) const {
    const auto found = values_.find(path);
    return found == values_.end() ? "" : found->second;
  }

 private:
  void Add(const std::string& path, const YamlNode& node) {
    const auto is_mapping = [](const YamlNode& each) {
      return each.kind == YamlNode::Kind::kMapping;
    };
    if (is_mapping(node)) {
      for (const YamlNode& child : node.children)
        Add(absl::StrCat(path, path.empty() ? "" : ".", child.key), child);
    } else if (std::ranges::any_of(node.children, is_mapping)) {
      for (size_t i = 0; i < node.children.size(); ++i)
        Add(absl::StrCat(path, "[", i, "]"), node.children[i]);
    } else {
      paths_.push_back(path);
      values_[path] = ToFlowYaml(node);
    }
  }

  std::vector<std::string> paths_;
  absl::flat_hash_map<std::string, std::string> values_;
};

// One name of a file means two files in two folders, so each gets its folder in front.
Leaves AsRead(const ScenarioFile& file) {
  proto::Scenario spec = file.spec;
  spec.clear_sweep();
  spec.clear_measured();
  YamlNode tree = ToYamlTree(spec);
  const auto resolve = [&](const auto& self, YamlNode& node) -> void {
    if (node.key == "file" || node.key == "trace")
      node.text = (std::filesystem::path(file.folder) / node.text).lexically_normal().string();
    for (YamlNode& child : node.children) self(self, child);
  };
  resolve(resolve, tree);
  return Leaves(tree);
}

}  // namespace

std::vector<proto::Comparison::Input> ChangedInputs(const ScenarioFile& a, const ScenarioFile& b) {
  const Leaves read[] = {AsRead(a), AsRead(b)};
  const Leaves written[] = {Leaves(a.tree), Leaves(b.tree)};
  std::vector<std::string> paths = read[0].paths();
  std::ranges::copy_if(read[1].paths(), std::back_inserter(paths),
                       [&](const std::string& path) { return read[0].At(path).empty(); });
  std::vector<proto::Comparison::Input> inputs;
  for (const std::string& path : paths) {
    if (read[0].At(path) == read[1].At(path)) continue;
    const auto shown = [&](int side) {
      const std::string text = written[side].At(path);
      return text.empty() || text == written[1 - side].At(path) ? read[side].At(path) : text;
    };
    proto::Comparison::Input& input = inputs.emplace_back();
    input.set_path(path);
    input.set_a(shown(0));
    input.set_b(shown(1));
  }
  return inputs;
}

}  // namespace slicesim
