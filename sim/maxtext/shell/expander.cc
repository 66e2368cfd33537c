#include "sim/maxtext/shell/expander.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/maxtext/shell/arithmetic.h"
#include "sim/maxtext/shell/unknown.h"

namespace slicesim::shell {
namespace {

constexpr int kDeepestExpansion = 32;

bool IsAmong(char c, absl::string_view set) { return absl::StrContains(set, c); }

// Recipes write <your-bucket> for what the reader is to fill in.
size_t PlaceholderLength(absl::string_view text) {
  if (!absl::StartsWith(text, "<")) return 0;
  const auto* end = std::find_if_not(text.begin() + 1, text.end(), [](char c) {
    return absl::ascii_isalnum(c) || IsAmong(c, "_- ");
  });
  const bool closed =
      end != text.end() && *end == '>' && absl::ascii_isalpha(text[1]) && end[-1] != ' ';
  return closed ? end - text.begin() + 1 : 0;
}

class WordExpander {
 public:
  WordExpander(absl::string_view& text, bool split, const Context& context, int depth = 0)
      : rest_(text), split_(split), context_(context), depth_(depth) {}

  // Each of these three is false if something is left open.
  bool Unquoted(absl::string_view stops) {
    while (!rest_.empty()) {
      if (const size_t length = PlaceholderLength(rest_); length > 0) {
        Add(Marker(Unknown::kPlaceholder, rest_.substr(1, length - 2)));
        rest_.remove_prefix(length);
      } else if (IsAmong(rest_[0], stops)) {
        break;
      } else if (!Part()) {
        return false;
      }
    }
    return true;
  }

  // Up to a closing quote, or if not `quoted` to the end.
  bool Interpolated(bool quoted) {
    // Only an empty array leaves no word in quotes.
    const absl::string_view inside = rest_.substr(0, rest_.find('"'));
    if (inside != "$@" && !absl::EndsWith(inside, "[@]}")) Add("");
    while (!rest_.empty()) {
      const char c = Next();
      if (c == '"' && quoted) return true;
      if (c == '\\' && !rest_.empty() && IsAmong(rest_[0], quoted ? "$`\\\n\"" : "$`\\\n")) {
        Escaped();
      } else if (c != '$' && c != '`') {
        Add({&c, 1});
      } else if (!Expansion(c, /*quoted=*/true)) {
        return false;
      }
    }
    return !quoted;
  }

  std::vector<std::string> Fields() && {
    if (!split_) Add("");
    return std::move(fields_);
  }

 private:
  char Next() {
    const char c = rest_[0];
    rest_.remove_prefix(1);
    return c;
  }

  void Add(absl::string_view text) {
    if (!std::exchange(in_field_, true)) fields_.emplace_back();
    absl::StrAppend(&fields_.back(), text);
  }

  void Escaped() {
    if (rest_.empty()) return;
    if (const char c = Next(); c != '\n') Add({&c, 1});
  }

  bool Part() {
    absl::ConsumePrefix(&rest_, absl::StartsWith(rest_, "$'") ? "$" : "");
    const char c = Next();
    if (c == '"') return Interpolated(/*quoted=*/true);
    if (c == '$' || c == '`') return Expansion(c, /*quoted=*/false);
    if (c == '\'') {
      const size_t end = rest_.find('\'');
      if (end == absl::string_view::npos) return false;
      Add(rest_.substr(0, end));
      rest_.remove_prefix(end + 1);
    } else if (c == '\\') {
      Escaped();
    } else {
      Add({&c, 1});
    }
    return true;
  }

  bool Expansion(char first, bool quoted) {
    const std::optional<std::string> value = first == '`' ? Output('`', '`') : AfterDollar();
    if (!value) return false;
    *context_.budget -= static_cast<int64_t>(value->size());
    if (*context_.budget < 0) return false;
    for (const char c : absl::StripSuffix(*value, {&kElementEnd, 1})) {
      if (split_ && (c == kElementEnd || (!quoted && absl::ascii_isspace(c)))) {
        in_field_ = false;
      } else {
        Add(c == kElementEnd ? " " : absl::string_view(&c, 1));
      }
    }
    return true;
  }

  std::optional<std::string> Output(char open, char close) {
    const std::optional<absl::string_view> command = TakeBracketed(rest_, open, close);
    if (!command) return std::nullopt;
    if (!absl::StartsWith(*command, "(") || !absl::EndsWith(*command, ")"))
      return Marker(Unknown::kOutput, absl::StripLeadingAsciiWhitespace(*command));
    std::string unknown = Marker(Unknown::kEdited, "");
    const std::string expression = Nested(*command);
    const std::vector<std::string> assigned = AssignedIn(expression);
    for (const std::string& name : assigned) context_.set(name, Marker(Unknown::kVaries, name));
    if (!assigned.empty()) return Marker(Unknown::kVaries, assigned[0]);
    const std::optional<int64_t> number = Calculate(expression, [&](const std::string& name) {
      std::string value = Variable(name);
      if (HasUnknown(value)) unknown = value;
      return value;
    });
    if (number) return absl::StrCat(*number);
    return HasUnknown(expression) ? expression : unknown;
  }

  std::optional<std::string> AfterDollar() {
    if (absl::ConsumePrefix(&rest_, "(")) return Output('(', ')');
    if (absl::ConsumePrefix(&rest_, "{")) {
      const std::optional<absl::string_view> inside = TakeBracketed(rest_, '{', '}');
      return inside ? std::optional(Parameter(*inside)) : std::nullopt;
    }
    const size_t length = ParameterLength(rest_);
    if (length == 0) return "$";
    const absl::string_view name = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return Parameter(name);
  }

  static size_t ParameterLength(absl::string_view text) {
    return !text.empty() && IsAmong(text[0], "0123456789@*#?$!") ? 1 : NameLength(text);
  }

  std::string Variable(const std::string& name) const {
    return context_.get(name).value_or(Marker(Unknown::kUnset, name));
  }

  // What stands in ${...}.
  std::string Parameter(absl::string_view text) {
    const std::string name(text.substr(0, ParameterLength(text)));
    text.remove_prefix(name.size());
    const bool joined = absl::ConsumePrefix(&text, "[*]") || name == "*";
    const bool all = absl::ConsumePrefix(&text, "[@]") || name == "@";
    std::string value = Variable(name == "*" ? "@" : name);
    if (joined) std::ranges::replace(value, kElementEnd, ' ');
    if (!all) value.resize(std::min(value.size(), value.find(kElementEnd)));
    if (text.empty()) return value;
    const bool empty_counts = absl::ConsumePrefix(&text, ":");
    if (text.empty() || !IsAmong(text[0], "-=+?")) return Marker(Unknown::kEdited, name);
    const bool missing = empty_counts ? WithoutUnset(value).empty() : !context_.get(name);
    if (text[0] == '?' || (!missing && HasUnknown(value))) return value;
    if (missing == (text[0] == '+')) return missing ? "" : value;
    value = Nested(text.substr(1));
    if (text[0] == '=') context_.set(name, value);
    return value;
  }

  std::string Nested(absl::string_view text) const {
    WordExpander inner(text, /*split=*/false, context_, depth_ + 1);
    if (depth_ == kDeepestExpansion || !inner.Unquoted("")) return Marker(Unknown::kEdited, "");
    return std::move(inner).Fields()[0];
  }

  absl::string_view& rest_;
  const bool split_;
  const Context& context_;
  const int depth_;
  std::vector<std::string> fields_;
  bool in_field_ = false;
};

}  // namespace

size_t NameLength(absl::string_view text) {
  if (text.empty() || absl::ascii_isdigit(text[0])) return 0;
  const auto in_name = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  return std::ranges::find_if_not(text, in_name) - text.begin();
}

std::optional<absl::string_view> TakeBracketed(absl::string_view& text, char open, char close) {
  int depth = 1;
  char quote = '\0';
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && quote != '\'') {
      ++i;
    } else if (quote != '\0') {
      if (c == quote) quote = '\0';
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == close && --depth == 0) {
      const absl::string_view inside = text.substr(0, i);
      text.remove_prefix(i + 1);
      return inside;
    } else if (c == open) {
      ++depth;
    }
  }
  return std::nullopt;
}

std::optional<std::vector<std::string>> TakeWord(absl::string_view& text, bool split,
                                                 const Context& context) {
  WordExpander word(text, split, context);
  if (!word.Unquoted(" \t\n;&|()<>")) return std::nullopt;
  return std::move(word).Fields();
}

std::string ExpandDocument(absl::string_view text, const Context& context) {
  WordExpander document(text, /*split=*/false, context);
  document.Interpolated(/*quoted=*/false);
  return std::move(document).Fields()[0];
}

}  // namespace slicesim::shell
