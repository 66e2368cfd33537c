// JSON for thousands of messages that have much in common. data/unpack.js reads it.
#pragma once

#include <map>
#include <string>

#include "absl/container/flat_hash_map.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace slicesim {

// Each distinct text, list and message stands once in `values`, after all that it holds, and a
// reference to it is its index in quotes. A message is {"Type": [field, ...]}, with null for an
// absent field, and `fields` has each type's keys. Numbers keep seven digits.
class PackedJson {
 public:
  // Returns the reference to it.
  std::string Add(const google::protobuf::Message& message);

  size_t bytes() const { return values_.size(); }
  std::string Json() const;

 private:
  std::string AddField(const google::protobuf::Message& message,
                       const google::protobuf::FieldDescriptor& field);
  // `index` is ignored unless the field is repeated.
  std::string AddElement(const google::protobuf::Message& message,
                         const google::protobuf::FieldDescriptor& field, int index);
  std::string Intern(const std::string& json);

  absl::flat_hash_map<std::string, size_t> indices_;
  std::string values_;
  std::map<std::string, std::string> fields_;  // As JSON, both.
};

}  // namespace slicesim
