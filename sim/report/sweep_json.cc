#include <google/protobuf/util/field_mask_util.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/json.h"
#include "sim/report/sweep_report.h"

namespace slicesim {
namespace {

// What stands around the rows, which are the last field.
constexpr absl::string_view kBeforeJsonRows = "\n \"rows\": [\n";
constexpr absl::string_view kAfterJsonRows = "\n ]\n}\n";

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

// Protobuf holds all that it prints as a tree, at 14 times the size of the text.
std::string ToJsonInBatches(const proto::SweepResult& sweep) {
  constexpr int kRowsInBatch = 200;
  if (sweep.rows().empty()) return ToJson(sweep);
  const auto& rows = sweep.rows();
  proto::SweepResult part = WithoutRows(sweep);
  std::string json;
  for (int first = 0; first < rows.size(); first += kRowsInBatch) {
    const int last = std::min(first + kRowsInBatch, rows.size());
    part.mutable_rows()->Assign(rows.begin() + first, rows.begin() + last);
    const std::string batch = ToJson(part);
    absl::string_view text = absl::StripSuffix(batch, kAfterJsonRows);
    if (first > 0) text.remove_prefix(text.find(kBeforeJsonRows) + kBeforeJsonRows.size());
    absl::StrAppend(&json, text, last < rows.size() ? ",\n" : kAfterJsonRows);
  }
  return json;
}

}  // namespace slicesim
