#include "sim/report/packed_json.h"

#include <google/protobuf/message.h>

#include <cmath>
#include <stdexcept>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/json.h"

namespace slicesim {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string PackedJson::Add(const Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const std::string name = JsonString(type.name());
  const bool is_new = !fields_.contains(name);
  std::vector<std::string> keys;
  std::vector<std::string> values;
  for (int i = 0; i < type.field_count(); ++i) {
    if (is_new) keys.push_back(JsonString(type.field(i)->name()));
    values.push_back(AddField(message, *type.field(i)));
  }
  if (is_new) fields_[name] = absl::StrCat("[", absl::StrJoin(keys, ","), "]");
  return Intern(absl::StrCat("{", name, ":[", absl::StrJoin(values, ","), "]}"));
}

std::string PackedJson::Json() const {
  return absl::StrCat(R"({"fields":{)", absl::StrJoin(fields_, ",", absl::PairFormatter(":")),
                      R"(},"values":[)", values_, "]}");
}

std::string PackedJson::AddField(const Message& message, const FieldDescriptor& field) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field.has_presence() && !reflection.HasField(message, &field)) return "null";
  if (!field.is_repeated()) return AddElement(message, field, 0);
  std::vector<std::string> elements(reflection.FieldSize(message, &field));
  for (int i = 0; i < elements.size(); ++i) elements[i] = AddElement(message, field, i);
  return Intern(absl::StrCat("[", absl::StrJoin(elements, ","), "]"));
}

std::string PackedJson::AddElement(const Message& message, const FieldDescriptor& field,
                                   int index) {
  const google::protobuf::Reflection& get = *message.GetReflection();
  const FieldDescriptor::CppType type = field.cpp_type();
  if (type == FieldDescriptor::CPPTYPE_MESSAGE) {
    return Add(field.is_repeated() ? get.GetRepeatedMessage(message, &field, index)
                                   : get.GetMessage(message, &field));
  }
  if (type == FieldDescriptor::CPPTYPE_STRING) {
    return Intern(JsonString(field.is_repeated() ? get.GetRepeatedString(message, &field, index)
                                                 : get.GetString(message, &field)));
  }
  if (field.is_repeated()) throw std::logic_error("lists of numbers are not packed");
  if (type == FieldDescriptor::CPPTYPE_BOOL) return get.GetBool(message, &field) ? "1" : "0";
  if (type == FieldDescriptor::CPPTYPE_INT32) return absl::StrCat(get.GetInt32(message, &field));
  const double number = get.GetDouble(message, &field);
  return std::isfinite(number) ? absl::StrFormat("%.7g", number) : "null";
}

std::string PackedJson::Intern(const std::string& json) {
  const auto [entry, is_new] = indices_.try_emplace(json, indices_.size());
  if (is_new) absl::StrAppend(&values_, values_.empty() ? "" : ",", json);
  return absl::StrCat("\"", entry->second, "\"");
}

}  // namespace slicesim
