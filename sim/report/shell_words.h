// Arguments as they are pasted into a shell.
#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include <string>

#include "absl/strings/string_view.h"

namespace slicesim {

// On one line, each after `prefix`, and quoted where it has to be.
std::string ShellWords(const google::protobuf::RepeatedPtrField<std::string>& words,
                       absl::string_view prefix = "");

}  // namespace slicesim
