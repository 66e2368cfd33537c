#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/field_mask_util.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "sim/report/sweep_report.h"

namespace slicesim {
namespace {

// The members of the message's JSON object, by key.
google::protobuf::Struct JsonMembersOf(const google::protobuf::Message& message) {
  google::protobuf::Struct members;
  const auto status = google::protobuf::util::JsonStringToMessage(ToCompactJson(message), &members);
  if (!status.ok()) throw std::logic_error(status.ToString());
  return members;
}

}  // namespace

proto::SweepResult WithoutRows(const proto::SweepResult& sweep) {
  using google::protobuf::util::FieldMaskUtil;
  google::protobuf::FieldMask others =
      FieldMaskUtil::GetFieldMaskForAllFields<proto::SweepResult>();
  auto& paths = *others.mutable_paths();
  paths.erase(std::ranges::find(paths, "rows"));
  proto::SweepResult head;
  FieldMaskUtil::MergeMessageTo(sweep, others, {}, &head);
  return head;
}

std::string ToJsonByRows(const proto::SweepResult& sweep) {
  const google::protobuf::Struct head = JsonMembersOf(WithoutRows(sweep));
  const google::protobuf::Descriptor& type = *proto::SweepResult::descriptor();
  std::string json = "{\n";
  // Growing would hold the text twice. It takes about three times the bytes of the binary form,
  // and room that stays untouched costs no memory.
  json.reserve(5 * sweep.ByteSizeLong());
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *type.field(i);
    if (field.name() == "rows" || !head.fields().contains(field.name())) continue;
    // A message is printed from the original, since a Struct has no order of keys.
    const google::protobuf::Message& value =
        field.message_type() != nullptr && !field.is_repeated()
            ? proto::SweepResult::GetReflection()->GetMessage(sweep, &field)
            : head.fields().at(field.name());
    absl::StrAppend(&json, " ", JsonString(field.name()), ": ", ToCompactJson(value), ",\n");
  }
  json += " \"rows\": [";
  for (int row = 0; row < sweep.rows_size(); ++row)
    absl::StrAppend(&json, row > 0 ? ",\n  " : "\n  ", ToCompactJson(sweep.rows(row)));
  json += "\n ]\n}\n";
  return json;
}

}  // namespace slicesim
