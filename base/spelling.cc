#include "base/spelling.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace slicesim {
namespace {

constexpr size_t kLongestQuote = 80;
constexpr size_t kMostChoicesListed = 24;

}  // namespace

int EditDistance(absl::string_view a, absl::string_view b) {
  std::vector<int> before(b.size() + 1);
  std::vector<int> previous(b.size() + 1);
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = static_cast<int>(i);
    for (size_t j = 1; j <= b.size(); ++j) {
      const int replaced = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string Canonical(absl::string_view value) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripAsciiWhitespace(value)),
                             {{"-", "_"}});
}

std::string SuggestFrom(absl::string_view word, const std::vector<std::string>& choices) {
  if (choices.empty()) return "remove it";
  const std::string typed = Canonical(word.substr(0, kLongestQuote));
  const auto distance = [&](const std::string& choice) {
    const std::string meant = Canonical(choice);
    const bool abbreviated = typed.size() >= 2 && absl::StartsWith(meant, typed);
    // A choice that the word abbreviates is a better guess than one that differs by a typo.
    return std::min<double>(EditDistance(typed, meant), abbreviated ? 0.5 : 100);
  };
  const std::string& closest = *std::ranges::min_element(choices, {}, distance);
  const int most_slips = static_cast<int>(typed.size() + 1) / 3;
  if (distance(closest) <= most_slips) {
    return absl::StrCat("did you mean ", closest, "?");
  }
  const size_t listed = std::min(choices.size(), kMostChoicesListed);
  return absl::StrCat("use one of ", absl::StrJoin(choices.begin(), choices.begin() + listed, ", "),
                      listed < choices.size() ? ", ..." : "");
}

std::string Quoted(absl::string_view text) {
  size_t end = std::min(text.size(), kLongestQuote);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // Whole characters.
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text.substr(0, end)),
                      end < text.size() ? "...\"" : "\"");
}

}  // namespace slicesim
