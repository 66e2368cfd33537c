#include "sim/maxtext/tuning.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "sim/maxtext/attention_tiles.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim {
namespace {

// MaxText's default for a setting of the attention or expert kernels; null for any other key.
const char* StandardTile(const std::string& key) {
  if (key == "sa_use_fused_bwd_kernel") return "false";
  if (key.starts_with("sa_block_")) return "512";
  if (!key.starts_with("wi_tile_") && !key.starts_with("wo_tile_") && !key.starts_with("tile_"))
    return nullptr;
  return key.ends_with("_batch_seq") ? "512" : key.ends_with("_dim") ? "1024" : nullptr;
}

// Flags that only dump the program tune nothing.
bool TunesXla(const std::string& flags) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{"xla_tpu_", "xla_enable_", "xla_sc_", "xla_jf_"},
      [&](const char* kind) { return absl::StrContains(flags, kind); });
}

}  // namespace

bool IsTuned(const Launch& launch, const proto::Train& train, int context, MaxTextConfig& config) {
  if (!launch.benchmark.empty()) {
    config.Note("tuned is true, since the benchmark has its own kernel tiles and XLA flags");
    return true;
  }
  // Where the default does not fit the sequence, the next smaller tile is a need and no tuning.
  const YamlNode needed{
      .text = absl::StrCat(LargestTile(QueriesPerDevice(train, context), kStandardTile))};
  const bool tiles = std::ranges::any_of(config.values(), [&](const auto& setting) {
    if (setting.first.starts_with("sa_block_") && SameSetting(setting.second, needed)) return false;
    const char* standard = StandardTile(setting.first);
    return standard != nullptr && !SameSetting(setting.second, {.text = standard});
  });
  const auto variable = launch.environment.find("LIBTPU_INIT_ARGS");
  const std::string given = variable == launch.environment.end() ? "" : variable->second;
  const bool flags = TunesXla(given) || (config.Has("compile_xla_flags") &&
                                         TunesXla(config.values().at("compile_xla_flags").text));
  const bool tuned = tiles || flags;
  config.Note(absl::StrCat(
      "tuned is ", tuned ? "true" : "false", ", since the launch has ",
      tiles                                        ? "its own"
      : needed.text == absl::StrCat(kStandardTile) ? "the default"
                                                   : "no tuned",
      " kernel tiles and ", flags ? "" : "no ", "XLA flags",
      !flags && shell::HasUnknown(given) ? " but for " + shell::DescribeUnknown(given) : "",
      tiles && flags ? ""
                     : absl::StrCat("; --set workload.train.tuned=", tuned ? "false" : "true",
                                    " changes that")));
  return tuned;
}

}  // namespace slicesim
