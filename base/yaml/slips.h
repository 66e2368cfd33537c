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

// Whether an unquoted key or value has a no-break space where YAML needs a real one: as
// indentation, or after a dash, a key's colon or a list's comma. Pasting from a web page leaves
// these behind. Within free text they are just text.
bool HasNoBreakSpaceAsSyntax(absl::string_view unquoted, bool is_key);
YamlRefusal NoBreakSpace(int line);

// The likely cause of a syntax error that was noticed on `line`.
std::optional<YamlRefusal> SlipBehindError(absl::string_view text, int line);

// The text with each pair of escapes such as \ud83d\ude00 joined into one. JSON spells a character
// past U+FFFF as such a pair, which yaml-cpp refuses.
std::string WithSurrogatesJoined(absl::string_view text);

// The error for a text that ends inside quotes, at the line where they most likely open.
YamlRefusal UnclosedQuote(absl::string_view text);

}  // namespace slicesim
