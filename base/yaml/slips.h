// The slips of typing and pasting that a YAML parser misreads, or reports only by their effects.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace slicesim {

struct YamlRefusal {
  int line;
  std::string cause;
  std::string fix;
};

// What a paste from a web page or a chat leaves behind, and no editor shows as wrong.
std::optional<YamlRefusal> TraceOfPasting(absl::string_view text);

// The likely cause of a syntax error that was noticed on `line`.
std::optional<YamlRefusal> SlipBehindError(absl::string_view text, int line);

// JSON writes a character past U+FFFF as a pair of escapes, and YAML as one.
std::string WithSurrogatesJoined(absl::string_view text);

// For a text that ends inside quotes.
YamlRefusal UnclosedQuote(absl::string_view text);

}  // namespace slicesim
