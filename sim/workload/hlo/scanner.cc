#include "sim/workload/hlo/scanner.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace slicesim::hlo {
namespace {

constexpr int64_t kLargestInteger = int64_t{1} << 53;

bool IsInWord(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-'; }

// The position of the quote that closes the string opened at `open`, or the text's size.
size_t EndOfString(absl::string_view text, size_t open) {
  size_t end = open + 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end, text.size());
}

}  // namespace

absl::string_view Scanner::Advance(size_t length) {
  const absl::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  return taken;
}

void Scanner::SkipSpace() {
  while (!rest_.empty()) {
    if (absl::ascii_isspace(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (rest_[0] != '/') {
      return;
    } else if (absl::StartsWith(rest_, "//")) {
      SkipLine();
    } else {
      if (!absl::ConsumePrefix(&rest_, "/*")) return;
      Advance(rest_.find("*/"));
      Advance(2);
    }
  }
}

void Scanner::SkipLine() { Advance(rest_.find('\n')); }

bool Scanner::AtEnd() {
  SkipSpace();
  return rest_.empty();
}

bool Scanner::Sees(absl::string_view token) {
  return !AtEnd() && rest_[0] == token[0] && absl::StartsWith(rest_, token);
}

bool Scanner::Take(absl::string_view token) {
  if (!Sees(token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

void Scanner::Expect(absl::string_view token) {
  if (!Take(token)) Fail(absl::StrCat("\"", token, "\""));
}

absl::string_view Scanner::Word() {
  Take("%");
  const absl::string_view word = Advance(std::ranges::find_if_not(rest_, IsInWord) - rest_.begin());
  if (word.empty()) Fail("a name");
  return word;
}

int64_t Scanner::Integer() {
  SkipSpace();
  int64_t number = 0;
  const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
  if (error != std::errc() || number > kLargestInteger || number < -kLargestInteger) {
    Fail("a whole number of at most 2^53");
    return 0;
  }
  Advance(end - rest_.begin());
  return number;
}

std::vector<int64_t> Scanner::Integers(absl::string_view open, absl::string_view close) {
  std::vector<int64_t> numbers;
  Expect(open);
  ListUntil(close, [&] { numbers.push_back(Integer()); });
  return numbers;
}

absl::string_view Scanner::Value() {
  SkipSpace();
  int64_t depth = 0;
  size_t end = 0;
  for (; end < rest_.size(); ++end) {
    const char c = rest_[end];
    if (c == '"') {
      end = EndOfString(rest_, end);
    } else if (c == '{' || c == '(' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ')' || c == ']') {
      if (--depth < 0) break;
    } else if (depth == 0 && (c == ',' || c == '\n')) {
      break;
    } else if (depth == 0 && c == ' ' && rest_.substr(end, 3) == " = ") {
      Fail("a line break before the next instruction");
      return rest_;
    }
  }
  if (depth > 0 || end > rest_.size()) Fail("a value that closes its brackets and quotes");
  return absl::StripTrailingAsciiWhitespace(Advance(end));
}

void Scanner::FailAt(absl::string_view place, absl::string_view expected) {
  if (!ok()) return;
  failed_at_ = place;
  expected_ = std::string(expected);
  Advance(rest_.size());
}

}  // namespace slicesim::hlo
