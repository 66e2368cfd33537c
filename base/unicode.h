// From bytes to UTF-8, the encoding of every string in the program.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace slicesim {

// U+FFFD, which stands in for bytes that spell no character.
inline constexpr char kReplacementCharacter[] = "\ufffd";

// Decodes the encoding that a byte-order mark names, and otherwise UTF-8. The mark is dropped, and
// malformed bytes become kReplacementCharacter. `bytes` must be shorter than 2 GiB.
std::string DecodeText(absl::string_view bytes);

// The same for bytes that should be UTF-8 already, such as an argument or a file's name.
std::string WellFormedUtf8(absl::string_view bytes);

}  // namespace slicesim
