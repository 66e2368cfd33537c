// Protos and text as JSON, for programs to read.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace slicesim {

// Indented, with snake_case keys, with zeros and empty lists, and with a final newline.
std::string ToJson(const google::protobuf::Message& message);

// The same with no white space.
std::string ToCompactJson(const google::protobuf::Message& message);

// UTF-8 text as a JSON string, with its quotes.
std::string JsonString(absl::string_view text);

}  // namespace slicesim
