// Text of a script that only running it could tell. A marker stands in its place, and goes through
// variables, quotes and nested commands like the letters of a word.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace slicesim::shell {

enum class Unknown : char {
  kUnset = 'u',        // A variable that nothing sets.
  kOutput = 'o',       // Of a command.
  kVaries = 'v',       // A variable that is read in, or set in a loop, a pipeline and the like.
  kEdited = 'e',       // An expansion such as ${NAME/a/b}.
  kPlaceholder = 'p',  // <your-bucket>
};

std::string Marker(Unknown kind, absl::string_view name);

bool HasUnknown(absl::string_view text);

// As the shell has it, with unset variables empty.
std::string WithoutUnset(absl::string_view text);

// The first unknown part of the text, in words: "$BATCH, which the script does not set".
std::string DescribeUnknown(absl::string_view text);

// With "..." for each unknown part.
std::string Legible(absl::string_view text);

}  // namespace slicesim::shell
