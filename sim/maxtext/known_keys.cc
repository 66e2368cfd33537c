#include "sim/maxtext/known_keys.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "sim/maxtext/data_files.h"

namespace slicesim {
namespace {

// The key that was probably meant: one or two slips away, or with a part more. Empty if none.
std::string MeantKey(const std::string& key, const std::set<std::string>& keys) {
  constexpr size_t kLongestKey = 100;
  constexpr size_t kShortKey = 8;
  std::string typed = Canonical(key.substr(0, kLongestKey));
  // Curly quotes and no-break spaces come with text that is pasted from a page.
  std::erase_if(typed, [](char c) { return !absl::ascii_isgraph(c); });
  const auto distance = [&](const std::string& other) { return EditDistance(typed, other); };
  const std::string& nearest = *std::ranges::min_element(keys, {}, distance);
  if (distance(nearest) <= (typed.size() < kShortKey ? 1 : 2)) return nearest;
  for (const std::string& other : keys) {
    if (other == "lora." + typed || other == "base_" + typed || other == typed + "_size" ||
        other == typed + "_parallelism" || other == typed + "_name" || other == typed + "_policy" ||
        other == typed + "_steps" || "lora.lora_" + typed.substr(typed.find('.') + 1) == other)
      return other;
  }
  return "";
}

}  // namespace

const std::set<std::string>& MaxTextKeys() {
  static const std::set<std::string> kKeys =
      absl::StrSplit(MaxTextData("keys.txt"), absl::ByAnyChar(" \n"), absl::SkipEmpty());
  return kKeys;
}

void ReportUnknownKeys(std::span<const YamlNode> unknown, const std::set<std::string>& read,
                       OnUnknownKeys treatment, MaxTextConfig& config) {
  constexpr size_t kMostListed = 100;
  if (unknown.empty()) return;
  const std::set<std::string>& keys = MaxTextKeys();
  std::vector<std::string> listed;
  bool slipped = false;
  for (const YamlNode& node : unknown.first(std::min(unknown.size(), kMostListed))) {
    const std::string meant = MeantKey(node.key, keys);
    slipped = slipped || read.contains(meant);
    listed.push_back(
        absl::StrCat(Quoted(node.key), meant.empty() ? "" : " (did you mean " + meant + "?)"));
  }
  const std::string cause =
      absl::StrCat("MaxText has no key", unknown.size() > 1 ? "s " : " ",
                   absl::StrJoin(listed, ", "), unknown.size() > kMostListed ? ", ..." : "");
  const char* them = unknown.size() > 1 ? "them" : "it";
  if (treatment == OnUnknownKeys::kWarn || (treatment == OnUnknownKeys::kRefuseSlips && !slipped))
    return config.Warn(unknown[0].key, absl::StrCat(cause, ": the prediction ignores ", them));
  config.AlsoRefuse(AtPlace(
      unknown[0].Place(),
      BadInput(cause, absl::StrCat("correct or remove ", them, ", or add --ignore-unknown"))));
}

}  // namespace slicesim
