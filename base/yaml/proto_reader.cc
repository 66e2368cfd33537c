#include "base/yaml/proto_reader.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/options.pb.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"

namespace slicesim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

absl::Status ReadField(const YamlNode& node, const std::string& path, const FieldDescriptor& field,
                       Message& message);

absl::Status WrongShape(const YamlNode& node, const std::string& path, absl::string_view wanted,
                        absl::string_view fix) {
  const std::string found = node.kind == YamlNode::Kind::kNull      ? "is empty"
                            : node.kind == YamlNode::Kind::kList    ? "is a list"
                            : node.kind == YamlNode::Kind::kMapping ? "has keys"
                                                                    : "is " + Quoted(node.text);
  return AtPlace(node.Place(), BadInput(absl::StrCat(path.empty() ? "the file" : path, " ", found,
                                                     ", but must be ", wanted),
                                        fix));
}

absl::Status CheckRange(double value, absl::string_view text, const FieldDescriptor& field) {
  const proto::Range range = field.options().GetExtension(proto::range);
  const auto refuse = [&](absl::string_view fix) {
    return BadInput(absl::StrCat(Quoted(text), " is out of range"), fix);
  };
  if (range == proto::RANGE_NOT_NEGATIVE && value < 0) return refuse("make it 0 or more");
  if (range == proto::RANGE_POSITIVE && value <= 0) return refuse("make it more than 0");
  if (range == proto::RANGE_SHARE && (value <= 0 || value > 1)) {
    return refuse("make it above 0 and at most 1");
  }
  return absl::OkStatus();
}

template <typename Unit>
absl::StatusOr<double> InBaseUnits(const absl::StatusOr<Unit>& quantity) {
  if (!quantity.ok()) return quantity.status();
  return quantity->value();
}

absl::StatusOr<double> ReadDouble(absl::string_view text, const FieldDescriptor& field) {
  const proto::Unit unit = field.options().GetExtension(proto::unit);
  ASSIGN_OR_RETURN(const double value, unit == proto::UNIT_BYTES ? InBaseUnits(ParseBytes(text))
                                       : unit == proto::UNIT_SECONDS
                                           ? InBaseUnits(ParseSeconds(text))
                                       : unit == proto::UNIT_RATE  ? InBaseUnits(ParseRate(text))
                                       : unit == proto::UNIT_WATTS ? InBaseUnits(ParsePower(text))
                                       : unit == proto::UNIT_COUNT ? ParseCount(text)
                                                                   : ParseNumber(text));
  RETURN_IF_ERROR(CheckRange(value, text, field));
  return value;
}

template <typename Integer>
absl::StatusOr<Integer> ReadInteger(absl::string_view text, const FieldDescriptor& field) {
  ASSIGN_OR_RETURN(const int64_t value, ParseInteger(text));
  if (std::abs(value) > std::numeric_limits<Integer>::max()) {
    return BadInput(
        absl::StrCat(Quoted(text), " is past the limit of ", std::numeric_limits<Integer>::max()),
        "use a smaller number");
  }
  RETURN_IF_ERROR(CheckRange(value, text, field));
  return static_cast<Integer>(value);
}

absl::StatusOr<bool> ReadBool(absl::string_view text) {
  const std::string word = Canonical(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return BadInput(absl::StrCat(Quoted(text), " is not a boolean"), "write true or false");
}

absl::StatusOr<int> ReadEnum(absl::string_view text, const FieldDescriptor& field) {
  std::vector<std::string> choices;
  for (int i = 0; i < field.enum_type()->value_count(); ++i) {
    const auto& value = *field.enum_type()->value(i);
    const std::string spelling = EnumSpelling(value);
    if (spelling == "unspecified") continue;
    if (spelling == Canonical(text)) return value.number();
    choices.push_back(spelling);
  }
  return BadInput(absl::StrCat(Quoted(text), " is not known"), SuggestFrom(text, choices));
}

absl::Status StoreScalar(const std::string& text, const FieldDescriptor& field, Message& message) {
  using Reflection = google::protobuf::Reflection;
  const auto store = [&](auto value, auto set, auto add) -> absl::Status {
    if (!value.ok()) return value.status();
    (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, *value);
    return absl::OkStatus();
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return store(ReadDouble(text, field), &Reflection::SetDouble, &Reflection::AddDouble);
    case FieldDescriptor::CPPTYPE_INT32:
      return store(ReadInteger<int32_t>(text, field), &Reflection::SetInt32, &Reflection::AddInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return store(ReadInteger<int64_t>(text, field), &Reflection::SetInt64, &Reflection::AddInt64);
    case FieldDescriptor::CPPTYPE_BOOL:
      return store(ReadBool(text), &Reflection::SetBool, &Reflection::AddBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return store(ReadEnum(text, field), &Reflection::SetEnumValue, &Reflection::AddEnumValue);
    case FieldDescriptor::CPPTYPE_STRING:
      return store(absl::StatusOr<std::string>(text), &Reflection::SetString,
                   &Reflection::AddString);
    case FieldDescriptor::CPPTYPE_UINT32:
    case FieldDescriptor::CPPTYPE_UINT64:
    case FieldDescriptor::CPPTYPE_FLOAT:
    case FieldDescriptor::CPPTYPE_MESSAGE:
      break;
  }
  return absl::InternalError(absl::StrCat("cannot read the type of ", field.full_name()));
}

std::string FixForKey(const std::string& key, const google::protobuf::Descriptor& type) {
  if (absl::StrContains(key, ':')) return "put a space after the colon";
  if (!key.empty() && absl::ascii_isdigit(key[0]))
    return "within braces a comma ends a value, so write numbers as 1.5 or 1_500";
  std::vector<std::string> keys;
  std::vector<std::string> owners;
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    keys.push_back(field.name());
    if (field.message_type() != nullptr && !field.is_repeated() &&
        field.message_type()->FindFieldByName(key) != nullptr)
      owners.push_back(field.name());
  }
  const std::string fix = SuggestFrom(key, keys);
  return owners.size() == 1 ? absl::StrCat("move it under ", owners[0], ", or else ", fix) : fix;
}

absl::Status UnknownKey(const YamlNode& child, const std::string& path, const Message& message) {
  return AtPlace(child.Place(),
                 BadInput(absl::StrCat("unknown key ", Quoted(child.key), " ",
                                       path.empty() ? "at the top level" : "in " + path),
                          FixForKey(child.key, *message.GetDescriptor())));
}

absl::Status ReadMessage(const YamlNode& node, const std::string& path, Message& message) {
  const auto& type = *message.GetDescriptor();
  if (type.options().GetExtension(proto::transparent)) {
    return ReadField(node, path, *type.field(0), message);
  }
  if (node.kind != YamlNode::Kind::kMapping) {
    return WrongShape(
        node, path, "a mapping",
        absl::StrCat("write keys and values, as in \"", type.field(0)->name(), ": ...\""));
  }
  for (const YamlNode& child : node.children) {
    const FieldDescriptor* field = type.FindFieldByName(child.key);
    if (field == nullptr) return UnknownKey(child, path, message);
    if (child.kind == YamlNode::Kind::kNull) continue;
    RETURN_IF_ERROR(
        ReadField(child, path.empty() ? child.key : path + "." + child.key, *field, message));
  }
  return absl::OkStatus();
}

// Sets a singular field, or adds one entry to a repeated one.
absl::Status ReadValue(const YamlNode& node, const std::string& path, const FieldDescriptor& field,
                       Message& message) {
  const auto& reflection = *message.GetReflection();
  if (field.message_type() != nullptr) {
    return ReadMessage(node, path,
                       field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                           : *reflection.MutableMessage(&message, &field));
  }
  if (field.options().GetExtension(proto::raw_yaml)) {
    return StoreScalar(ToFlowYaml(node), field, message);
  }
  if (node.kind != YamlNode::Kind::kScalar) {
    return WrongShape(node, path, "a single value", "check the brackets, commas and indentation");
  }
  absl::Status status = StoreScalar(node.text, field, message);
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(node.Place(), ": ", path, " ", status.message())};
}

absl::Status ReadKeyed(const YamlNode& node, const std::string& path, const FieldDescriptor& field,
                       Message& message) {
  if (node.kind != YamlNode::Kind::kMapping) {
    return WrongShape(node, path, "a mapping", "write one \"name: value\" on each line");
  }
  for (const YamlNode& child : node.children) {
    Message& entry = *message.GetReflection()->AddMessage(&message, &field);
    const auto& type = *entry.GetDescriptor();
    entry.GetReflection()->SetString(&entry, type.field(0), child.key);
    RETURN_IF_ERROR(ReadField(child, path + "." + child.key, *type.field(1), entry));
  }
  return absl::OkStatus();
}

bool HoldsLists(const FieldDescriptor& field) {
  return field.message_type() != nullptr &&
         field.message_type()->options().GetExtension(proto::transparent);
}

// Whether `[0, 1]` is given where `[[0, 1]]` belongs: a list of one needs no brackets.
bool IsOneInnerList(const YamlNode& node, const FieldDescriptor& field) {
  return HoldsLists(field) && !node.children.empty() &&
         std::ranges::all_of(node.children, [](const YamlNode& child) {
           return child.kind == YamlNode::Kind::kScalar;
         });
}

// Whether a list is written as Python's "(4, 16)", or its whole numbers as "4, 16" or "4x16".
bool LacksBrackets(const YamlNode& node, const FieldDescriptor& field) {
  if (node.kind != YamlNode::Kind::kScalar || !field.is_repeated()) return false;
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING)
    return absl::StartsWith(node.text, "(") && absl::StrContains(node.text, ',');
  return node.text.find_first_of(",x") != std::string::npos &&
         node.text.find_first_not_of("0123456789-(), x") == std::string::npos;
}

absl::Status ReadField(const YamlNode& node, const std::string& path, const FieldDescriptor& field,
                       Message& message) {
  if (field.options().GetExtension(proto::keyed)) return ReadKeyed(node, path, field, message);
  if (LacksBrackets(node, field))
    return WrongShape(node, path, "a list", "write it in square brackets, with commas: [a, b]");
  if (!field.is_repeated() || node.kind != YamlNode::Kind::kList || IsOneInnerList(node, field)) {
    return ReadValue(node, path, field, message);
  }
  // An empty list is refused. A proto cannot tell it from a missing key, so `groups: []` would mean
  // all ranks.
  if (node.children.empty() && HoldsLists(field))
    return AtPlace(node.Place(),
                   BadInput(path + " is empty", "list at least one, or remove the key"));
  for (size_t i = 0; i < node.children.size(); ++i) {
    RETURN_IF_ERROR(ReadValue(node.children[i], absl::StrCat(path, "[", i, "]"), field, message));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadProto(const YamlNode& node, Message& message) {
  return ReadMessage(node, "", message);
}

std::string EnumSpelling(const google::protobuf::EnumValueDescriptor& value) {
  // The prefix has the letters of the enum's name, and an underscore for each of its words.
  const std::string& type = value.type()->name();
  const size_t prefix = type.size() + std::ranges::count_if(type, absl::ascii_isupper);
  return Canonical(value.name().substr(prefix));
}

}  // namespace slicesim
