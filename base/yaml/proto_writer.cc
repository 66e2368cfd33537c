#include "base/yaml/proto_writer.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>

#include "base/format.h"
#include "base/options.pb.h"
#include "base/yaml/proto_reader.h"

namespace slicesim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

YamlNode FieldToTree(const Message& message, const FieldDescriptor& field);

std::string WithUnit(double value, const FieldDescriptor& field) {
  const proto::Unit unit = field.options().GetExtension(proto::unit);
  return FormatExactly(value) + (unit == proto::UNIT_SECONDS ? "s"
                                 : unit == proto::UNIT_RATE  ? "B/s"
                                 : unit == proto::UNIT_WATTS ? "W"
                                                             : "");
}

// `index` is -1 for a singular field.
YamlNode ValueToTree(const Message& message, const FieldDescriptor& field, int index) {
  const auto& from = *message.GetReflection();
  const bool one = index < 0;
  YamlNode node{.kind = YamlNode::Kind::kScalar};
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return ToYamlTree(one ? from.GetMessage(message, &field)
                            : from.GetRepeatedMessage(message, &field, index));
    case FieldDescriptor::CPPTYPE_STRING:
      node.text =
          one ? from.GetString(message, &field) : from.GetRepeatedString(message, &field, index);
      if (!field.options().GetExtension(proto::raw_yaml)) return node;
      return ParseYaml(node.text, field.name()).value_or(node);
    case FieldDescriptor::CPPTYPE_ENUM:
      node.text = EnumSpelling(
          *(one ? from.GetEnum(message, &field) : from.GetRepeatedEnum(message, &field, index)));
      return node;
    case FieldDescriptor::CPPTYPE_DOUBLE:
      node.text = WithUnit(
          one ? from.GetDouble(message, &field) : from.GetRepeatedDouble(message, &field, index),
          field);
      return node;
    case FieldDescriptor::CPPTYPE_BOOL:
    case FieldDescriptor::CPPTYPE_FLOAT:
    case FieldDescriptor::CPPTYPE_INT32:
    case FieldDescriptor::CPPTYPE_INT64:
    case FieldDescriptor::CPPTYPE_UINT32:
    case FieldDescriptor::CPPTYPE_UINT64:
      break;
  }
  google::protobuf::TextFormat::PrintFieldValueToString(message, &field, index, &node.text);
  return node;
}

YamlNode KeyedToTree(const Message& message, const FieldDescriptor& field) {
  YamlNode mapping{.kind = YamlNode::Kind::kMapping};
  const auto& type = *field.message_type();
  for (int i = 0; i < message.GetReflection()->FieldSize(message, &field); ++i) {
    const Message& entry = message.GetReflection()->GetRepeatedMessage(message, &field, i);
    mapping.children.push_back(FieldToTree(entry, *type.field(1)));
    mapping.children.back().key = entry.GetReflection()->GetString(entry, type.field(0));
  }
  return mapping;
}

YamlNode FieldToTree(const Message& message, const FieldDescriptor& field) {
  if (field.options().GetExtension(proto::keyed)) return KeyedToTree(message, field);
  if (!field.is_repeated()) return ValueToTree(message, field, -1);
  YamlNode list{.kind = YamlNode::Kind::kList};
  for (int i = 0; i < message.GetReflection()->FieldSize(message, &field); ++i) {
    list.children.push_back(ValueToTree(message, field, i));
  }
  return list;
}

}  // namespace

YamlNode ToYamlTree(const Message& message) {
  const auto& type = *message.GetDescriptor();
  if (type.options().GetExtension(proto::transparent)) return FieldToTree(message, *type.field(0));
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  YamlNode mapping{.kind = YamlNode::Kind::kMapping};
  for (const FieldDescriptor* field : fields) {
    mapping.children.push_back(FieldToTree(message, *field));
    mapping.children.back().key = field->name();
  }
  return mapping;
}

}  // namespace slicesim
