#include "sim/report/sweep_page.h"

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "sim/report/page.h"
#include "sim/report/sweep_report.h"

namespace slicesim {
namespace {

// The row without its long texts, which the page shows for the best row only, or not at all.
proto::SweepRow WithoutProse(proto::SweepRow row) {
  for (proto::Finding& finding : *row.mutable_findings()) finding.clear_message();
  if (row.has_job()) row.mutable_job()->clear_assumptions();
  if (row.has_train()) row.mutable_train()->clear_model();
  row.clear_accuracy();
  if (row.has_interval()) row.mutable_interval()->clear_basis();
  return row;
}

}  // namespace

std::string ToHtml(const proto::SweepResult& sweep) {
  std::string json =
      absl::StrCat(R"({"sweep":)", ToCompactJson(WithoutRows(sweep)), R"(,"rows":[)");
  for (const proto::SweepRow& row : sweep.rows()) {
    const bool first = json.back() == '[';
    const std::string text = ToCompactJson(first ? row : WithoutProse(row));
    if (json.size() + text.size() > kPageDataBytes) break;
    absl::StrAppend(&json, first ? "" : ",", text);
  }
  return Page(json + "]}", {"scatter.js", "sweep.js"});
}

}  // namespace slicesim
