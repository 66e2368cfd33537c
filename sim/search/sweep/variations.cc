#include "sim/search/sweep/variations.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

bool SaysAll(const YamlNode& values) {
  return values.kind == YamlNode::Kind::kScalar && Canonical(values.text) == "all";
}

bool TakesAll(const std::string& path) {
  return path == kTopologyPath || path == kIciPath || path == kDcnPath;
}

absl::Status CheckValues(const YamlNode& entry) {
  const std::string& path = entry.key;
  if (IsWithin(path, "sweep")) return BadInput("a sweep cannot vary itself", "remove this entry");
  if (SaysAll(entry)) {
    if (TakesAll(path)) return absl::OkStatus();
    return BadInput(absl::StrCat("all does not work for ", Quoted(path)),
                    "list the values; all is for mesh.ici, mesh.dcn and slice.topology");
  }
  if (TakesAll(path) && std::ranges::any_of(entry.children, SaysAll))
    return BadInput("all is not a value to list", absl::StrCat("write \"", path, ": all\""));
  if (entry.kind == YamlNode::Kind::kList && !entry.children.empty()) return absl::OkStatus();
  return BadInput(absl::StrCat("sweep.vary has no list of values for ", Quoted(path)),
                  "write a whole path and a list, as in \"slice.node_count: [1, 2]\"; even one "
                  "value needs the brackets");
}

absl::Status CheckUndoesNothing(const YamlNode& entry, std::span<const Variation> earlier,
                                std::span<const std::string> flags) {
  for (const std::string& flag : flags) {
    if (!IsWithin(flag, entry.key)) continue;
    return BadInput(absl::StrCat("varying ", Quoted(entry.key), " would undo --set ", Quoted(flag)),
                    "remove the flag, or change the values under sweep.vary");
  }
  for (const Variation& variation : earlier) {
    if (variation.values.empty() || !IsWithin(variation.path, entry.key)) continue;
    return BadInput(
        absl::StrCat("varying ", Quoted(entry.key), " would undo ", Quoted(variation.path)),
        absl::StrCat("put ", Quoted(entry.key), " first"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<Variation>> ReadVariations(const YamlNode& scenario,
                                                      std::span<const std::string> flags) {
  const YamlNode* sweep = scenario.Find("sweep");
  const YamlNode* vary = sweep == nullptr ? nullptr : sweep->Find("vary");
  if (vary == nullptr || vary->children.empty()) {
    return AtPlace((sweep == nullptr ? scenario : *sweep).Place(),
                   BadInput("the scenario has nothing under sweep.vary",
                            "add \"sweep: {vary: {mesh.ici: all}}\", or use slicesim run"));
  }
  std::vector<Variation> variations;
  for (const YamlNode& entry : vary->children) {
    absl::Status status = CheckValues(entry);
    status.Update(CheckUndoesNothing(entry, variations, flags));
    if (!status.ok()) return AtPlace(entry.Place(), status);
    variations.push_back({entry.key, entry.children});
  }
  return variations;
}

bool IsWithin(absl::string_view setting, absl::string_view outer) {
  absl::string_view path = absl::StripAsciiWhitespace(setting.substr(0, setting.find('=')));
  return absl::ConsumePrefix(&path, outer) && (path.empty() || path[0] == '.' || path[0] == '[');
}

}  // namespace slicesim
