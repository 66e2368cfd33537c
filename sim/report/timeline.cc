#include "sim/report/timeline.h"

#include <algorithm>
#include <queue>

#include "absl/strings/str_cat.h"

namespace slicesim {
namespace {

constexpr std::pair<const char*, const char*> kLaneNames[] = {
    {"compute", "compute"},       {"sparse", "SparseCores"}, {"ici", "ICI"},
    {"pcie", "host PCIe"},        {"dcn", "host DCN"},       {"host", "host input"},
    {"dispatch", "host dispatch"}};

template <typename Value>
using LeastFirst = std::priority_queue<Value, std::vector<Value>, std::greater<>>;

std::vector<const proto::Recording::Span*> SpansByStart(const proto::Recording::Track& track,
                                                        const char* lane) {
  std::vector<const proto::Recording::Span*> spans;
  for (const proto::Recording::Span& span : track.spans()) {
    if (span.lane() == lane) spans.push_back(&span);
  }
  std::ranges::stable_sort(spans, {}, &proto::Recording::Span::start_seconds);
  return spans;
}

// Lays spans out in rows so that none overlap: each takes the first row that is free.
void AddRowsOfLane(const proto::Recording::Track& track, const char* lane, const char* name,
                   std::vector<TimelineRow>& rows) {
  const size_t first = rows.size();
  LeastFirst<size_t> free;
  LeastFirst<std::pair<double, size_t>> busy_until;
  for (const proto::Recording::Span* span : SpansByStart(track, lane)) {
    for (; !busy_until.empty() && busy_until.top().first <= span->start_seconds(); busy_until.pop())
      free.push(busy_until.top().second);
    if (free.empty()) {
      free.push(rows.size());
      const size_t number = rows.size() - first + 1;
      rows.push_back({lane, number == 1 ? name : absl::StrCat(name, " ", number)});
    }
    rows[free.top()].spans.push_back(span);
    busy_until.emplace(span->end_seconds(), free.top());
    free.pop();
  }
}

}  // namespace

const proto::OpResult& RecordedOp(const proto::Result& result, int op) {
  return op < result.ops_size() ? result.ops(op)
                                : result.recording().host_ops(op - result.ops_size());
}

std::vector<TimelineRow> RowsOf(const proto::Result& result, const proto::Recording::Track& track) {
  std::vector<TimelineRow> rows;
  for (const auto& [lane, name] : kLaneNames) {
    // A profile has no loader: its `input` ops are waits for copies.
    const bool copies = result.has_profile() && absl::string_view(lane) == "host";
    AddRowsOfLane(track, lane, copies ? "host copies" : name, rows);
  }
  return rows;
}

}  // namespace slicesim
