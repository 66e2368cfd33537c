// A recording laid out in rows, for traces and pages.
#pragma once

#include <string>
#include <vector>

#include "proto/result.pb.h"

namespace slicesim {

// Spans of one lane that do not overlap, in the order of time. They point into the recording.
struct TimelineRow {
  std::string lane;
  std::string name;  // "ICI", and then "ICI 2" for what runs beside it.
  std::vector<const proto::Recording::Span*> spans;
};

// As few rows as hold the track: the chip's lanes first, and then its host's.
std::vector<TimelineRow> RowsOf(const proto::Result& result, const proto::Recording::Track& track);

// What a span's `op` stands for.
const proto::OpResult& RecordedOp(const proto::Result& result, int op);

// What to tell users of a recording that is `truncated`.
inline constexpr const char* kTruncatedTimeline =
    "The timeline is cut short at 256 devices, a million spans or 1,000 steps of a server; every "
    "figure is still of the whole run.";

}  // namespace slicesim
