#include "sim/report/run_page.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/json.h"
#include "sim/report/ops_table.h"
#include "sim/report/page.h"
#include "sim/report/page_timeline.h"

namespace slicesim {
namespace {

constexpr int kMostOpsOnPage = 200;

// A copy of the result without the lists that could make the page too large.
proto::Result Abridged(const proto::Result& result) {
  proto::Result abridged = result;
  abridged.clear_recording();
  abridged.clear_ops();
  for (const int op : LongestOps(result, kMostOpsOnPage)) *abridged.add_ops() = result.ops(op);
  std::set<std::string> drawn;
  for (proto::FaultResult& fault : *abridged.mutable_faults()) {
    if (!drawn.insert(fault.part()).second) fault.clear_chips();
  }
  return abridged;
}

}  // namespace

std::string ToHtml(const proto::Result& result) {
  const proto::Recording& recording = result.recording();
  const auto three_digits = [](std::string* text, float share) {
    absl::StrAppendFormat(text, "%.3g", share);
  };
  const std::string json = absl::StrCat(
      R"({"result":)", ToCompactJson(Abridged(result)), R"(,"opCount":)", result.ops_size(),
      R"(,"utilization":[)", absl::StrJoin(recording.utilization(), ",", three_digits),
      R"(],"ranks":[)", absl::StrJoin(recording.ranks(), ","), R"(],"timeline":)");
  const size_t room = kPageDataBytes - std::min(kPageDataBytes, json.size());
  return Page(absl::StrCat(json, TimelineJson(result, room), "}"),
              {"timeline.js", "torus.js", "run.js"});
}

}  // namespace slicesim
