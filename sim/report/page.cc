#include "sim/report/page.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/embedded_file.h"

namespace slicesim {
namespace {

constexpr EmbeddedFile kPageFiles[] = {
#include "sim/report/data.inc"
};

std::string PageFiles(absl::string_view extension) {
  std::string text;
  for (const EmbeddedFile& file : kPageFiles) {
    if (absl::EndsWith(file.name, extension)) absl::StrAppend(&text, file.contents);
  }
  return text;
}

}  // namespace

std::string Page(absl::string_view json, absl::string_view show) {
  // Every "<" in the data is escaped, so that no name such as "</script>" can end its element.
  const std::string data = absl::StrReplaceAll(json, {{"<", "\\u003c"}});
  return absl::StrReplaceAll(PageFiles(".html"), {{"{{style}}", PageFiles(".css")},
                                                  {"{{data}}", data},
                                                  {"{{script}}", PageFiles(".js")},
                                                  {"{{show}}", show}});
}

}  // namespace slicesim
