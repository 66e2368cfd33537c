// Matching what users type against what they may have meant.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace slicesim {

// An enumerated value as it is compared: trimmed, in lower case, and with "_" for "-".
std::string Canonical(absl::string_view value);

// Levenshtein distance, with a swap of two neighbours as one edit.
int EditDistance(absl::string_view a, absl::string_view b);

// The fix for a word that is not among `choices`: "did you mean X?" if one is close, and otherwise
// the choices.
std::string SuggestFrom(absl::string_view word, const std::vector<std::string>& choices);

// Users' text for an error message: in quotes, on one line, and cut if it is long.
std::string Quoted(absl::string_view text);

}  // namespace slicesim
