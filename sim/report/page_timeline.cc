#include "sim/report/page_timeline.h"

#include <map>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/format.h"
#include "base/json.h"
#include "sim/report/timeline.h"

namespace slicesim {
namespace {

constexpr size_t kMostRowsOnPage = 400;

struct PageTrack {
  std::string label;
  std::vector<TimelineRow> rows;
};

struct PageTracks {
  std::vector<PageTrack> tracks;
  size_t rows_left_out = 0;
};

PageTracks TracksThatFit(const proto::Result& result) {
  PageTracks page;
  size_t room = kMostRowsOnPage;
  for (const proto::Recording::Track& track : result.recording().tracks()) {
    std::vector<TimelineRow> rows = RowsOf(result, track);
    const size_t shown = std::min(room, rows.size());
    page.rows_left_out += rows.size() - shown;
    rows.resize(shown);
    room -= shown;
    if (shown > 0) page.tracks.push_back({track.label(), std::move(rows)});
  }
  return page;
}

// Writes the tracks, with the spans that fit within `grain` seconds of each other as one block.
class BlockWriter {
 public:
  BlockWriter(const proto::Result& result, double grain) : result_(result), grain_(grain) {}

  std::string Write(const PageTracks& page) {
    std::vector<std::string> tracks;
    for (const PageTrack& track : page.tracks) {
      std::vector<std::string> rows(track.rows.size());
      std::ranges::transform(track.rows, rows.begin(),
                             [this](const TimelineRow& row) { return RowJson(row); });
      tracks.push_back(absl::StrCat(R"({"label":)", JsonString(track.label), R"(,"rows":[)",
                                    absl::StrJoin(rows, ","), "]}"));
    }
    return absl::StrCat(R"({"tracks":[)", absl::StrJoin(tracks, ","), R"(],"ops":{)",
                        absl::StrJoin(ops_, ",", absl::PairFormatter(":")), R"(},"seconds":)",
                        FormatExactly(result_.recording().seconds()), R"(,"note":)",
                        JsonString(Note(page)), "}");
  }

 private:
  std::string RowJson(const TimelineRow& row) {
    std::vector<std::string> blocks;
    for (std::span left(row.spans); !left.empty();) {
      size_t count = 1;
      while (count < left.size() &&
             left[count]->end_seconds() - left[0]->start_seconds() <= grain_) {
        ++count;
      }
      blocks.push_back(BlockJson(left.first(count)));
      left = left.subspan(count);
    }
    return absl::StrCat(R"({"lane":")", row.lane, R"(","name":")", row.name, R"(","blocks":[)",
                        absl::StrJoin(blocks, ","), "]}");
  }

  // [start, duration, op] for one span, with its layer if it has one, and [start, duration, -count,
  // busy share] for several.
  std::string BlockJson(std::span<const proto::Recording::Span* const> spans) {
    const double start = spans.front()->start_seconds();
    const double duration = spans.back()->end_seconds() - start;
    const std::string times = absl::StrFormat("[%.10g,%.7g,", start, duration);
    if (spans.size() == 1) {
      const proto::Recording::Span& span = *spans[0];
      return absl::StrCat(times, Mention(span.op()),
                          span.has_layer() ? absl::StrCat(",", span.layer()) : "", "]");
    }
    double busy = 0;
    for (const proto::Recording::Span* span : spans)
      busy += span->end_seconds() - span->start_seconds();
    return absl::StrFormat("%s-%d,%.2f]", times, spans.size(), busy / duration);
  }

  // Lists the op as [name, kind, bytes, details], and returns its key.
  int Mention(int index) {
    std::string& entry = ops_[absl::StrCat("\"", index, "\"")];
    if (!entry.empty()) return index;
    const proto::OpResult& op = RecordedOp(result_, index);
    const std::string details =
        op.algorithm().empty()
            ? ""
            : absl::StrCat("over ", absl::StrJoin(op.over(), ", "), "; ", op.algorithm());
    entry = absl::StrCat("[", JsonString(op.name()), ",", JsonString(op.op()), ",",
                         FormatExactly(op.size_bytes()), ",", JsonString(details), "]");
    return index;
  }

  std::string Note(const PageTracks& page) const {
    std::vector<std::string> notes;
    if (const proto::Recording& recording = result_.recording(); recording.steps() > 0) {
      notes.push_back(absl::StrCat(Count(recording.steps(), "step"), " of the job, from step ",
                                   FormatNumber(recording.first_step()), "."));
    }
    if (grain_ > 0) {
      notes.push_back(absl::StrCat("Ops within ", Format(Seconds(grain_)),
                                   " are merged into blocks; --trace keeps them apart."));
    }
    if (page.rows_left_out > 0) {
      notes.push_back(absl::StrCat("Left out: ", Count(page.rows_left_out, "more row"),
                                   ", which --trace has."));
    }
    if (result_.recording().truncated()) notes.emplace_back(kTruncatedTimeline);
    return absl::StrJoin(notes, " ");
  }

  const proto::Result& result_;
  double grain_;
  std::map<std::string, std::string> ops_;  // As JSON, both.
};

}  // namespace

std::string TimelineJson(const proto::Result& result, size_t most_bytes) {
  constexpr double kFinestGrain = 1.0 / (1 << 16);  // Of the whole run.
  const PageTracks page = TracksThatFit(result);
  std::string json = BlockWriter(result, 0).Write(page);
  for (double grain = kFinestGrain; json.size() > most_bytes && grain <= 1; grain *= 4)
    json = BlockWriter(result, grain * result.recording().seconds()).Write(page);
  return json;
}

}  // namespace slicesim
