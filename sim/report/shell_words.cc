#include "sim/report/shell_words.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace slicesim {
namespace {

// The word, quoted for a shell if need be. The quote opens after the "=" where it can, because a
// spreadsheet hides a quote that starts a cell.
std::string ShellWordOf(absl::string_view word) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::string_view("_.=-/").find(c) != absl::string_view::npos;
  };
  const size_t plain = std::ranges::find_if_not(word, is_plain) - word.begin();
  if (plain == word.size()) return std::string(word);
  const size_t start = std::min(plain, word.find('=') + 1);
  return absl::StrCat(word.substr(0, start), "'",
                      absl::StrReplaceAll(word.substr(start), {{"'", "'\\''"}}), "'");
}

}  // namespace

std::string ShellWords(const google::protobuf::RepeatedPtrField<std::string>& words,
                       absl::string_view prefix) {
  return absl::StrJoin(words, " ", [&](std::string* out, const std::string& word) {
    absl::StrAppend(out, prefix, ShellWordOf(word));
  });
}

}  // namespace slicesim
