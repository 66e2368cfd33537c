#include "sim/maxtext/shell/unknown.h"

#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace slicesim::shell {
namespace {

// A marker is kOpen, the kind, a name and kClose. Scripts have neither character.
constexpr char kOpen = '\x01';
constexpr char kClose = '\x02';

// `replace` gets the kind and the name.
std::string ReplaceMarkers(absl::string_view text,
                           const std::function<std::string(Unknown, absl::string_view)>& replace) {
  std::string replaced;
  for (size_t open = text.find(kOpen); open < text.size(); open = text.find(kOpen)) {
    const size_t close = text.find(kClose, open + 2);
    if (close == absl::string_view::npos) break;
    absl::StrAppend(&replaced, text.substr(0, open),
                    replace(Unknown{text[open + 1]}, text.substr(open + 2, close - open - 2)));
    text.remove_prefix(close + 1);
  }
  return absl::StrCat(replaced, text);
}

std::string InWords(Unknown kind, absl::string_view name) {
  switch (kind) {
    case Unknown::kUnset:
      return absl::StrCat("$", name, ", which the script does not set");
    case Unknown::kOutput:
      return absl::StrCat("the output of ", name.empty() ? "a command" : name,
                          ", which is not run");
    case Unknown::kVaries:
      return absl::StrCat("$", name, ", which only running the script could tell");
    case Unknown::kEdited:
      return absl::StrCat("an expansion", name.empty() ? "" : " of $", name, " that is not read");
    case Unknown::kPlaceholder:
      return absl::StrCat("the placeholder <", name, ">");
  }
  return "";
}

}  // namespace

std::string Marker(Unknown kind, absl::string_view name) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; };
  std::string marker = {kOpen, static_cast<char>(kind)};
  marker.append(name.begin(), std::ranges::find_if_not(name, is_plain));
  return marker + kClose;
}

bool HasUnknown(absl::string_view text) { return text.find(kOpen) != absl::string_view::npos; }

std::string WithoutUnset(absl::string_view text) {
  return ReplaceMarkers(text, [](Unknown kind, absl::string_view name) {
    return kind == Unknown::kUnset ? "" : Marker(kind, name);
  });
}

std::string DescribeUnknown(absl::string_view text) {
  std::string first;
  ReplaceMarkers(text, [&](Unknown kind, absl::string_view name) {
    if (first.empty()) first = InWords(kind, name);
    return "";
  });
  return first;
}

std::string Legible(absl::string_view text) {
  return ReplaceMarkers(text, [](Unknown, absl::string_view) { return "..."; });
}

}  // namespace slicesim::shell
