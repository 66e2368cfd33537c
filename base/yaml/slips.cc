#include "base/yaml/slips.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace slicesim {
namespace {

// Whether the line starts as in "size:1GiB" or "size = 1GiB".
bool HasKeyWithoutSeparator(absl::string_view entry) {
  entry = absl::StripPrefix(entry, "- ");
  const size_t end = entry.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (end == 0 || end == absl::string_view::npos) return false;
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(entry.substr(end));
  return absl::StartsWith(rest, "=") || absl::StartsWith(rest, "\uff1a") ||
         (rest.size() > 1 && rest[0] == ':' && !absl::ascii_isspace(rest[1]));
}

std::optional<YamlRefusal> SlipOn(absl::string_view line, int number) {
  const absl::string_view entry = absl::StripAsciiWhitespace(line);
  if (entry.empty() || entry[0] == '#') return std::nullopt;
  if (absl::StartsWith(line, "```")) {
    return YamlRefusal{number, "this is a Markdown code fence", "remove the lines with ```"};
  }
  const absl::string_view first_word = absl::StripPrefix(entry, "- ");
  if (HasNoBreakSpaceAsSyntax(first_word.substr(0, first_word.find(' ')), /*is_key=*/true))
    return NoBreakSpace(number);
  if (absl::StartsWith(line, "<<<<<<<")) {
    return YamlRefusal{number, "this is the mark of a merge conflict", "keep one of its sides"};
  }
  if (line.find('\t') < line.find_first_not_of(" \t")) {
    return YamlRefusal{number, "this line is indented with a tab", "indent with spaces"};
  }
  for (const absl::string_view bullet : {"\u2013", "\u2014", "\u2022"}) {
    if (absl::StartsWith(entry, bullet)) {
      return YamlRefusal{number, "this line starts with a typographic dash or bullet",
                         "start each entry of a list with \"- \""};
    }
  }
  if (HasKeyWithoutSeparator(entry)) {
    return YamlRefusal{number, "this key is not followed by a colon and a space",
                       "write \"key: value\""};
  }
  if (absl::StrContains(entry, ": \"") && absl::StrContains(entry, ":\\")) {
    return YamlRefusal{number, "within double quotes, a backslash starts an escape",
                       "use single quotes, or forward slashes"};
  }
  return std::nullopt;
}

// The ten bits of a surrogate that `text` starts with, such as \ud83d, in the block from `first`.
std::optional<uint32_t> SurrogateBits(absl::string_view text, uint32_t first) {
  uint32_t unit = 0;
  if (!absl::ConsumePrefix(&text, "\\u") || !absl::SimpleHexAtoi(text.substr(0, 4), &unit) ||
      unit >> 10 != first >> 10)
    return std::nullopt;
  return unit - first;
}

}  // namespace

bool HasNoBreakSpaceAsSyntax(absl::string_view unquoted, bool is_key) {
  return absl::StartsWith(absl::StripPrefix(unquoted, "-"), "\u00a0") ||
         (is_key && absl::StrContains(unquoted, ":\u00a0"));
}

YamlRefusal NoBreakSpace(int line) {
  return {line, "this line has a no-break space (U+00A0), which YAML takes for text",
          "replace it with an ordinary space"};
}

std::optional<YamlRefusal> SlipBehindError(absl::string_view text, int line) {
  // The slip may be one line earlier: YAML reads a malformed entry as text that goes on, and fails
  // only on the next line.
  int number = 0;
  for (const absl::string_view written : absl::StrSplit(text, '\n')) {
    if (++number > line) break;
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(written), "//"))
      return YamlRefusal{number, "YAML and JSON have no // comments", "remove this line"};
    if (number < line - 1) continue;
    if (std::optional<YamlRefusal> slip = SlipOn(written, number)) return slip;
  }
  return std::nullopt;
}

std::string WithSurrogatesJoined(absl::string_view text) {
  constexpr size_t kEscapeSize = 6;
  std::string joined;
  while (!text.empty()) {
    const auto high = SurrogateBits(text, 0xd800);
    const auto low = high ? SurrogateBits(text.substr(kEscapeSize), 0xdc00) : std::nullopt;
    if (high && low) {
      absl::StrAppendFormat(&joined, "\\U%08x", 0x10000 + (*high << 10) + *low);
      text.remove_prefix(2 * kEscapeSize);
    } else {
      const absl::string_view kept = text.substr(0, text[0] == '\\' ? 2 : 1);
      absl::StrAppend(&joined, kept);
      text.remove_prefix(kept.size());
    }
  }
  return joined;
}

YamlRefusal UnclosedQuote(absl::string_view text) {
  YamlRefusal refusal = {0, "a quote is opened and never closed", "add the closing quote"};
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    const size_t first = line.find_first_of("#\"'");
    if (first == absl::string_view::npos || line[first] == '#') continue;
    const bool opens = first == 0 || absl::StrContains(" [{,", line[first - 1]);
    if (opens && std::ranges::count(line, line[first]) % 2 == 1) {
      refusal.line = number;
      break;
    }
  }
  return refusal;
}

}  // namespace slicesim
