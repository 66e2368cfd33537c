// Text survives: what a user typed is what the program holds, however the file was saved.
#include <unistd.h>

#include <filesystem>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/unicode.h"
#include "base/yaml/tree.h"
#include "test/support/catch.h"
#include "test/support/random_cases.h"

namespace slicesim {
namespace {

// The standard library's converters are the peer here.
std::string Utf8Of(const std::u32string& text) { return std::filesystem::path(text).string(); }

std::string Utf16Of(const std::u32string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : std::filesystem::path(text).u16string()) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

// Words of any script, with no-break spaces where YAML would want a real one. The CJK characters
// end in the bytes of NUL, LF, CR, a quote and "#".
std::u32string PickFreeText() {
  std::u32string text = U"a";
  for (int pieces = PickInt(1, 12); pieces > 0; --pieces) {
    text += PickOne<std::u32string>({U"\u4e00", U"\u4e0a", U"\u4e0d", U"\u4e22", U"\u4e23",
                                     U"\u0d0a", U"\U0001f600", U"\u00e9", U" b", U",\u00a0",
                                     U":\u00a0", U"-\u00a0"});
  }
  return text;
}

TEST_CASE("Text survives any encoding and any line end", "[laws]") {
  const std::string path =
      std::filesystem::temp_directory_path() / absl::StrCat("slicesim-text-", getpid());
  const absl::Cleanup remover = [&] { unlink(path.c_str()); };
  CHECK(rc::check([&] {
    const std::u32string text = PickFreeText();
    const auto line_end = PickOne<std::u32string>({U"\n", U"\r\n", U"\r", U"\r\r\n"});
    const std::u32string file = PickInt(0, 1) == 0
                                    ? U"source: " + text
                                    : U"# " + text + line_end + U"source: " + text + line_end;
    const auto bytes = PickOne<std::string>({Utf8Of(file), Utf8Of(U"\ufeff" + file),
                                             Utf16Of(U"\ufeff" + file, /*big_endian=*/false),
                                             Utf16Of(U"\ufeff" + file, /*big_endian=*/true)});
    RC_ASSERT(WriteFile(path, bytes).ok());
    const absl::StatusOr<YamlNode> root = ReadYamlFile(path);
    RC_ASSERT(root.status().ToString() == "OK");
    RC_ASSERT(root->Find("source")->text == Utf8Of(text));
  }));
}

TEST_CASE("A malformed byte is replaced, and takes no neighbour with it") {
  CHECK(DecodeText("caf\xe9\nx") == "caf\ufffd\nx");
  CHECK(WellFormedUtf8("caf\xe9\nx") == "caf\ufffd\nx");
  CHECK(DecodeText("").empty());
  CHECK(DecodeText("\xff\xfe").empty());
}

}  // namespace
}  // namespace slicesim
