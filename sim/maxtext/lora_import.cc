#include "sim/maxtext/lora_import.h"

#include <set>
#include <string>

#include "absl/strings/str_split.h"
#include "base/spelling.h"
#include "sim/maxtext/key_table.h"

namespace slicesim {
namespace {

constexpr char kModulesKey[] = "lora.lora_module_path";

// MaxText's own choice (post_train/lora_module_path.yml) passes over most models' experts.
bool AdaptsOnlyAttention(const Family& family) {
  return family.Has(kOnlyExperts) && family.block != absl::string_view("gpt_oss");
}

// The path is a regular expression over modules. Those that it names are taken to match.
void ImportTargets(const Family& family, MaxTextConfig& config, proto::Train::Lora& lora) {
  const std::string path = config.Text(kModulesKey);
  const std::set<std::string> words = absl::StrSplit(path, absl::ByAnyChar("/|()[].*+?^$:"));
  const auto names = [&](const LoraTarget& target) {
    if (path.empty()) return target.in_attention() || !AdaptsOnlyAttention(family);
    return words.contains(target.name) || (words.contains("wi") && target.name[1] == 'i');
  };
  for (const LoraTarget& target : kLoraTargets) {
    if (names(target)) lora.add_targets(target.name);
  }
  if (lora.targets().empty()) {
    config.Warn(kModulesKey, "lora_module_path " + Quoted(path) +
                                 " names no projection: the prediction assumes all of them");
  }
  if (lora.targets_size() == std::size(kLoraTargets)) lora.clear_targets();
}

}  // namespace

void ImportLora(const Family& family, MaxTextConfig& config, proto::Train& train) {
  if (!config.Flag("lora.enable_lora")) return;
  const int rank = config.Integer("lora.lora_rank");
  if (rank < 1) {
    return config.Refuse("lora.enable_lora", "LoRA is enabled, but lora.lora_rank is not above 0",
                         "add one, such as lora.lora_rank=16");
  }
  train.mutable_lora()->set_rank(rank);
  ImportTargets(family, config, *train.mutable_lora());
  if (config.Text("weight_dtype") == "float32") {
    config.Warn(
        "lora.enable_lora",
        "frozen weights in float32 are not modelled: the prediction assumes weight_dtype=bfloat16");
  }
}

}  // namespace slicesim
