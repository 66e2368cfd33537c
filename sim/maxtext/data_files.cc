#include "sim/maxtext/data_files.h"

#include <algorithm>
#include <string>

#include "base/embedded_file.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kMaxTextFiles[] = {
#include "sim/maxtext/data.inc"
};

}  // namespace

absl::string_view MaxTextData(absl::string_view name) {
  return std::ranges::find(kMaxTextFiles, name, &EmbeddedFile::name)->contents;
}

YamlNode MaxTextYaml(absl::string_view name, absl::string_view origin) {
  return ParseYaml(std::string(MaxTextData(name)), origin, YamlSource::kArgument).value();
}

}  // namespace slicesim
