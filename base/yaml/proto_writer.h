// Protos as YAML, for people to keep.
#pragma once

#include <string>

#include "base/yaml/tree.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace slicesim {

// The fields that are set, with their units. ReadProto gives the same message back.
YamlNode ToYamlTree(const google::protobuf::Message& message);

}  // namespace slicesim
