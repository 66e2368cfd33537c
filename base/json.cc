#include "base/json.h"

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

namespace slicesim {
namespace {

std::string PrintJson(const google::protobuf::Message& message, bool indented) {
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = indented;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) throw std::logic_error(status.ToString());  // Only a bug gets here.
  return json;
}

}  // namespace

std::string ToJson(const google::protobuf::Message& message) {
  return PrintJson(message, /*indented=*/true);
}

std::string ToCompactJson(const google::protobuf::Message& message) {
  return PrintJson(message, /*indented=*/false);
}

std::string JsonString(absl::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') json += '\\';
    json += absl::ascii_iscntrl(c) ? absl::StrFormat("\\u%04x", c) : std::string(1, c);
  }
  return json + '"';
}

}  // namespace slicesim
