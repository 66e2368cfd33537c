// Fills any proto from a YAML tree, by reflection. base/options.proto lists the annotations.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "base/yaml/tree.h"

namespace google::protobuf {
class EnumValueDescriptor;
class Message;
}  // namespace google::protobuf

namespace slicesim {

// Checks every key, type, unit and range; an error starts with its place. A key with no value
// counts as left out.
absl::Status ReadProto(const YamlNode& node, google::protobuf::Message& message);

// An enum's value as users write it, without the enum's name in front: "ulysses" for
// CONTEXT_STRATEGY_ULYSSES of ContextStrategy.
std::string EnumSpelling(const google::protobuf::EnumValueDescriptor& value);

}  // namespace slicesim
