#include "sim/run/recording.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/format.h"

namespace slicesim {
namespace {

const char* LaneOf(Activity activity) {
  switch (activity) {
    case Activity::kDcn:
      return "dcn";
    case Activity::kIci:
      return "ici";
    case Activity::kPcie:
      return "pcie";
    case Activity::kInput:
      return "host";
    case Activity::kDispatch:
    case Activity::kCompile:
      return "dispatch";
    case Activity::kSparse:
      return "sparse";
    case Activity::kCompute:
    case Activity::kBubble:
      break;
  }
  return "compute";
}

std::string LabelOf(const TimelineTrack& track, const Machine& machine) {
  const Location& at = machine.Locate(track.first_device);
  return absl::StrCat(
      "slice ", at.slice, ", host ", at.host, ", chip ", machine.torus().ChipText(at.chip),
      machine.devices_per_chip() > 1 ? absl::StrCat(" core ", at.core) : "",
      track.devices > 1 ? absl::StrCat(" and ", Count(track.devices - 1, "device"), " like it")
                        : "");
}

bool IsSlow(DeviceId device, const Scenario& scenario) {
  const Location& at = scenario.machine.Locate(device);
  return std::ranges::any_of(scenario.faults, [&](const Fault& fault) {
    return fault.slice == at.slice && (fault.chip == at.chip || fault.host == at.host);
  });
}

// The hosts' chores follow the graph's ops, in the order of Recording.host_ops.
int OpNumberOf(const TimelineSpan& span, const OpGraph& graph) {
  const auto ops = static_cast<int>(graph.ops().size());
  if (span.activity == Activity::kDispatch) return ops;
  return span.activity == Activity::kCompile ? ops + 1 : span.op;
}

void RecordTrack(const TimelineTrack& track, const Scenario& scenario,
                 proto::Recording::Track& recorded) {
  recorded.set_label(LabelOf(track, scenario.machine));
  recorded.set_devices(track.devices);
  for (const TimelineSpan& span : track.spans) {
    proto::Recording::Span& added = *recorded.add_spans();
    added.set_op(OpNumberOf(span, scenario.workload.graph));
    added.set_lane(LaneOf(span.activity));
    added.set_start_seconds(span.start.value());
    added.set_end_seconds(span.end.value());
  }
}

double UtilizationOf(int link, const Outcome& outcome) {
  Seconds longest;
  for (const SliceWires<Seconds>& busy : outcome.busy)
    longest = std::max(longest, busy.by_wire[link]);
  return longest > Seconds(0) ? std::min(1.0, longest / outcome.total) : 0;
}

}  // namespace

void RecordTimeline(const Scenario& scenario, const Outcome& outcome, proto::Recording& recording) {
  recording.clear_tracks();
  // Faulty chips and hosts come first: among dozens of tracks, they are the ones to look at.
  for (const bool slow : {true, false}) {
    for (const TimelineTrack& track : outcome.timeline) {
      if (IsSlow(track.first_device, scenario) == slow)
        RecordTrack(track, scenario, *recording.add_tracks());
    }
  }
  recording.set_truncated(outcome.timeline_truncated);
  recording.set_seconds(outcome.total.value());
}

proto::Recording RecordingOf(const Scenario& scenario, const Outcome& outcome) {
  const Machine& machine = scenario.machine;
  proto::Recording recording;
  for (int link = 0; link < machine.torus().link_slots(); ++link) {
    recording.add_utilization(
        machine.torus().Target(link) == kNoChip ? -1 : UtilizationOf(link, outcome));
  }
  RecordTimeline(scenario, outcome, recording);
  for (const char* chore : {"dispatch", "compile"}) {
    proto::OpResult& op = *recording.add_host_ops();
    op.set_name(chore);
    op.set_op("host");
  }
  recording.mutable_ranks()->Resize(machine.devices_per_slice(), 0);
  for (int rank = 0; rank < scenario.mesh.ranks(); ++rank) {
    const DeviceId device = scenario.mesh.devices()[rank];
    if (device < machine.devices_per_slice()) recording.set_ranks(device, rank);
  }
  return recording;
}

}  // namespace slicesim
