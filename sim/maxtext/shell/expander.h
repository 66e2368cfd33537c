// Reads one word of a script, with its quotes and expansions.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace slicesim::shell {

// Follows each element in the value of an array.
inline constexpr char kElementEnd = '\x03';

// What the readers of one script share, nested commands included.
struct Context {
  std::function<std::optional<std::string>(const std::string&)> get;
  std::function<void(const std::string&, const std::string&)> set;
  int64_t* budget;  // Bytes that may still be expanded. Reading stops once it is below 0.
};

// The length of the variable's name with which the text starts, or 0.
size_t NameLength(absl::string_view text);

// Removes the text up to the `close` that matches an `open` just before it, and returns what was
// inside. Nothing if there is none.
std::optional<absl::string_view> TakeBracketed(absl::string_view& text, char open, char close);

// Removes a word from the front of `text`. An unquoted expansion gives as many fields as it has
// parts if `split`, and otherwise there is one. Nothing if a quote or a bracket is left open.
std::optional<std::vector<std::string>> TakeWord(absl::string_view& text, bool split,
                                                 const Context& context);

// The body of a here-document.
std::string ExpandDocument(absl::string_view text, const Context& context);

}  // namespace slicesim::shell
