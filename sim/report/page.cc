#include "sim/report/page.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/embedded_file.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kPageFiles[] = {
#include "sim/report/data.inc"
};

const char* PageFile(absl::string_view name) {
  return std::ranges::find_if(kPageFiles,
                              [&](const EmbeddedFile& file) { return file.name == name; })
      ->contents;
}

}  // namespace

std::string Page(absl::string_view json, std::initializer_list<absl::string_view> scripts) {
  std::string code = PageFile("page.js");
  for (const absl::string_view script : scripts) absl::StrAppend(&code, "\n", PageFile(script));
  // Every "<" in the data is escaped, so that no name such as "</script>" can end its element.
  const std::string data = absl::StrReplaceAll(json, {{"<", "\\u003c"}});
  return absl::StrReplaceAll(
      PageFile("page.html"),
      {{"{{style}}", PageFile("page.css")}, {"{{data}}", data}, {"{{script}}", code}});
}

}  // namespace slicesim
