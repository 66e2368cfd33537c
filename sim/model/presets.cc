#include "sim/model/presets.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/embedded_file.h"
#include "base/errors.h"
#include "base/spelling.h"
#include "base/yaml/proto_reader.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kPresetFiles[] = {
#include "sim/model/data.inc"
};

std::string PresetName(const EmbeddedFile& file) {
  return std::string(absl::StripSuffix(file.name, ".yaml"));
}

}  // namespace

std::vector<std::string> PresetNames() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : kPresetFiles) names.push_back(PresetName(file));
  return names;
}

absl::StatusOr<proto::Dimensions> FindPreset(absl::string_view name) {
  for (const EmbeddedFile& file : kPresetFiles) {
    if (Canonical(PresetName(file)) != Canonical(name)) continue;
    ASSIGN_OR_RETURN(const YamlNode root, ParseYaml(file.contents, file.name));
    proto::Dimensions dimensions;
    RETURN_IF_ERROR(ReadProto(root, dimensions));
    return dimensions;
  }
  return BadInput(absl::StrCat("there is no preset for the model ", Quoted(name)),
                  SuggestFrom(name, PresetNames()));
}

}  // namespace slicesim
