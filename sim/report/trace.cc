#include "sim/report/trace.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/json.h"
#include "sim/report/timeline.h"

namespace slicesim {
namespace {

// The JSON members that name an event: "name", "cat" and "args".
std::string EventLabel(absl::string_view name, absl::string_view category,
                       absl::string_view arguments = "") {
  return absl::StrCat(R"("name":)", JsonString(name), R"(,"cat":)", JsonString(category),
                      R"(,"args":{)", arguments, "}");
}

std::string EventLabelOf(const proto::OpResult& op) {
  std::string arguments = R"("op":)" + JsonString(op.op());
  if (!op.algorithm().empty()) {
    absl::StrAppend(&arguments, R"(,"size_bytes":)", FormatExactly(op.size_bytes()), R"(,"over":)",
                    JsonString(absl::StrJoin(op.over(), ",")), R"(,"algorithm":)",
                    JsonString(op.algorithm()), R"(,"bottleneck":)", JsonString(op.bottleneck()));
  }
  if (!op.source().empty()) absl::StrAppend(&arguments, R"(,"source":)", JsonString(op.source()));
  return EventLabel(op.name(), op.op(), arguments);
}

// Writes a trace in order: an event belongs to the last thread added, and a thread to the last
// process.
class TraceWriter {
 public:
  void StartProcess(absl::string_view name) {
    ++process_;
    Describe("process", 0, name, process_);
  }

  void StartThread(absl::string_view name) {
    ++thread_;
    Describe("thread", thread_, name, thread_);
  }

  // Perfetto counts whole nanoseconds. Rounding both ends keeps neighbours from overlapping.
  // It multiplies microseconds by 1000 and truncates, which makes 1.001 into 1000; a fifth of a
  // nanosecond more keeps an event from starting inside the one before.
  void AddEvent(absl::string_view label, double start_seconds, double end_seconds) {
    const double start = std::round(start_seconds * 1e9);
    const double end = std::round(end_seconds * 1e9);
    absl::StrAppendFormat(&NextEvent(), R"({"ph":"X","pid":%d,"tid":%d,"ts":%.4f,"dur":%.3f,%s})",
                          process_, thread_, (start + 0.2) / 1e3, (end - start) / 1e3, label);
  }

  std::string Finish(absl::string_view version) && {
    absl::StrAppend(&text_, "\n],\n", R"("displayTimeUnit":"ns","otherData":{"slicesim_version":)",
                    JsonString(version), "}}\n");
    return std::move(text_);
  }

 private:
  std::string& NextEvent() { return text_ += text_.back() == '[' ? "\n" : ",\n"; }

  void Describe(absl::string_view kind, int thread, absl::string_view name, int order) {
    const std::string start =
        absl::StrFormat(R"({"ph":"M","pid":%d,"tid":%d,"name":"%s_)", process_, thread, kind);
    absl::StrAppend(&NextEvent(), start, R"(name","args":{"name":)", JsonString(name), "}}");
    absl::StrAppend(&NextEvent(), start, R"(sort_index","args":{"sort_index":)", order, "}}");
  }

  std::string text_ = R"({"traceEvents":[)";
  int process_ = 0;
  // Perfetto takes a thread whose number is its process's for the main one, and lists it first.
  int thread_ = 1'000;
};

// A host launches the workload and waits for its chips.
void TraceHost(const proto::Recording::Track& track, TraceWriter& trace) {
  if (track.spans().empty()) return;
  trace.StartThread("host");
  trace.AddEvent(EventLabel("workload", "host"), 0, track.spans().rbegin()->end_seconds());
}

void TraceFaults(const proto::Result& result, TraceWriter& trace) {
  if (result.faults().empty()) return;
  trace.StartProcess("faults");
  const double total = result.recording().seconds();
  for (const proto::FaultResult& fault : result.faults()) {
    if (fault.at_seconds() >= total) continue;
    trace.StartThread(fault.part());
    trace.AddEvent(EventLabel(fault.kind(), "fault"), fault.at_seconds(),
                   fault.has_until_seconds() ? std::min(fault.until_seconds(), total) : total);
  }
}

}  // namespace

std::string ToTrace(const proto::Result& result) {
  std::vector<std::string> labels;
  for (const proto::OpResult& op : result.ops()) labels.push_back(EventLabelOf(op));
  for (const proto::OpResult& op : result.recording().host_ops())
    labels.push_back(EventLabelOf(op));
  TraceWriter trace;
  TraceFaults(result, trace);
  for (const proto::Recording::Track& track : result.recording().tracks()) {
    trace.StartProcess(track.label());
    TraceHost(track, trace);
    for (const TimelineRow& row : RowsOf(result, track)) {
      trace.StartThread(row.name);
      for (const proto::Recording::Span* span : row.spans)
        trace.AddEvent(labels[span->op()], span->start_seconds(), span->end_seconds());
    }
  }
  return std::move(trace).Finish(result.slicesim_version());
}

}  // namespace slicesim
