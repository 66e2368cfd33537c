#include "sim/report/sweep_page.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/json.h"
#include "sim/report/packed_json.h"
#include "sim/report/page.h"
#include "sim/report/sweep_report.h"

namespace slicesim {
namespace {

// The rows' places, with the first row of every status ahead of the second of any. A page that
// cannot hold all rows then still has the best ones, and examples of each way to fail.
std::vector<int> PlacesByTurns(const proto::SweepResult& sweep) {
  std::map<std::string, int> seen;
  std::vector<int> turns;
  std::vector<int> places;
  for (const proto::SweepRow& row : sweep.rows()) {
    places.push_back(static_cast<int>(turns.size()));
    turns.push_back(seen[row.status()]++);
  }
  std::ranges::stable_sort(places, {}, [&](int place) { return turns[place]; });
  return places;
}

proto::SweepRow WithoutUnshown(proto::SweepRow row) {
  if (row.has_job()) row.mutable_job()->clear_assumptions();
  row.clear_accuracy();
  return row;
}

}  // namespace

std::string ToHtml(const proto::SweepResult& sweep) {
  constexpr size_t kBytesPerReference = 10;
  PackedJson packed;
  std::map<int, std::string> references;  // By place.
  for (const int place : PlacesByTurns(sweep)) {
    if (packed.bytes() + kBytesPerReference * references.size() > kPageDataBytes) break;
    references[place] = packed.Add(WithoutUnshown(sweep.rows(place)));
  }
  const auto append = [](std::string* out, const auto& entry) { *out += entry.second; };
  return Page(
      absl::StrCat(R"({"sweep":)", ToCompactJson(WithoutRows(sweep)), R"(,"rows":[)",
                   absl::StrJoin(references, ",", append), R"(],"packed":)", packed.Json(), "}"),
      "showSweep");
}

}  // namespace slicesim
