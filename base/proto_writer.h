// Protos as YAML for people to keep, and as JSON for programs.
#pragma once

#include <string>

#include "base/yaml_tree.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace slicesim {

// The fields that are set, with their units. ReadProto gives the same message back.
YamlNode ToYamlTree(const google::protobuf::Message& message);

// Indented, with snake_case keys, with zeros and empty lists, and with a final newline.
std::string ToJson(const google::protobuf::Message& message);

// The same with no white space.
std::string ToCompactJson(const google::protobuf::Message& message);

// UTF-8 text as a JSON string, with its quotes.
std::string JsonString(absl::string_view text);

}  // namespace slicesim
