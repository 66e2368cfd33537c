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
  std::set<std::pair<int, std::string>> drawn;
  for (proto::FaultResult& fault : *abridged.mutable_faults()) {
    if (!drawn.emplace(fault.slice(), fault.part()).second) fault.clear_chips();
  }
  if (const int more = result.profile().shortfalls_size() - kMostOpsOnPage; more > 0)
    abridged.mutable_profile()->mutable_shortfalls()->DeleteSubrange(kMostOpsOnPage, more);
  return abridged;
}

std::string SharesJson(const google::protobuf::RepeatedField<float>& shares) {
  const auto three_digits = [](std::string* text, float share) {
    absl::StrAppendFormat(text, "%.3g", share);
  };
  return absl::StrCat("[", absl::StrJoin(shares, ",", three_digits), "]");
}

// The recording without its tracks.
std::string MachineJson(const proto::Recording& recording) {
  const auto append_load = [](std::string* text, const proto::Recording::SliceLoad& load) {
    absl::StrAppend(text, R"({"first_slice":)", load.first_slice(), R"(,"slices":)", load.slices(),
                    R"(,"utilization":)", SharesJson(load.utilization()), R"(,"nic_utilization":)",
                    load.nic_utilization(), "}");
  };
  return absl::StrCat(R"({"utilization":)", SharesJson(recording.utilization()), R"(,"ranks":[)",
                      absl::StrJoin(recording.ranks(), ","), R"(],"hosts":[)",
                      absl::StrJoin(recording.hosts(), ","), R"(],"loads":[)",
                      absl::StrJoin(recording.loads(), ",", append_load), "]}");
}

}  // namespace

std::string ToHtml(const proto::Result& result) {
  const std::string json = absl::StrCat(R"({"result":)", ToCompactJson(Abridged(result)),
                                        R"(,"opCount":)", result.ops_size(), R"(,"recording":)",
                                        MachineJson(result.recording()), R"(,"timeline":)");
  const size_t room = kPageDataBytes - std::min(kPageDataBytes, json.size());
  return Page(absl::StrCat(json, TimelineJson(result, room), "}"), "showRun");
}

}  // namespace slicesim
