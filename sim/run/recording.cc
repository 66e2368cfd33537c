#include "sim/run/recording.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "topology/wires.h"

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

// An op's nodes run in order, and each leaves as many spans as the others, one for each leg. So a
// span's place among those of its op tells its node, unless the track was cut short.
void NumberLayers(const OpGraph& graph, int steps, proto::Recording::Track& track) {
  std::vector<std::vector<proto::Recording::Span*>> spans_by_op(graph.ops().size());
  for (proto::Recording::Span& span : *track.mutable_spans()) {
    if (span.op() < spans_by_op.size()) spans_by_op[span.op()].push_back(&span);
  }
  for (size_t op = 0; op < spans_by_op.size(); ++op) {
    const std::vector<int>& layers = graph.ops()[op].layers;
    const std::vector<proto::Recording::Span*>& spans = spans_by_op[op];
    const size_t executions = layers.size() * steps;
    if (executions == 0 || spans.size() % executions != 0) continue;
    for (size_t i = 0; i < spans.size(); ++i) {
      const int layer = layers[i / (spans.size() / executions) % layers.size()];
      if (layer >= 0) spans[i]->set_layer(layer);
    }
  }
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

// The share of the run for which a wire is busy, in the busiest of these slices.
double UtilizationOf(int wire, std::span<const SliceWires<Seconds>> slices, Seconds total) {
  Seconds longest;
  for (const SliceWires<Seconds>& busy : slices) longest = std::max(longest, busy.by_wire[wire]);
  return longest > Seconds(0) ? std::min(1.0, longest / total) : 0;
}

void RecordLinks(const Torus& torus, std::span<const SliceWires<Seconds>> slices, Seconds total,
                 google::protobuf::RepeatedField<float>& utilization) {
  for (int link = 0; link < torus.link_slots(); ++link)
    utilization.Add(torus.Target(link) == kNoChip ? -1 : UtilizationOf(link, slices, total));
}

void RecordLoads(const Machine& machine, const Outcome& outcome, proto::Recording& recording) {
  constexpr size_t kMostLinks = 300'000;  // Of all loads together, so that a page can hold them.
  const Torus& torus = machine.torus();
  const Wires wires(machine);
  RecordLinks(torus, outcome.busy, outcome.total, *recording.mutable_utilization());
  const bool each =
      outcome.busy.size() > 1 && outcome.busy.size() * torus.link_slots() <= kMostLinks;
  for (const SliceWires<Seconds>& busy : outcome.busy) {
    proto::Recording::SliceLoad& load = *recording.add_loads();
    load.set_first_slice(busy.first_slice);
    load.set_slices(busy.slices);
    if (each) RecordLinks(torus, {&busy, 1}, outcome.total, *load.mutable_utilization());
    double busiest = 0;
    for (int nic = wires.Begin(WireKind::kNic); nic < wires.End(WireKind::kNic); ++nic)
      busiest = std::max(busiest, UtilizationOf(nic, {&busy, 1}, outcome.total));
    load.set_nic_utilization(busiest);
  }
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
  for (proto::Recording::Track& track : *recording.mutable_tracks())
    NumberLayers(scenario.workload.graph, std::max(1, recording.steps()), track);
  recording.set_truncated(outcome.timeline_truncated);
  recording.set_seconds(outcome.total.value());
}

proto::Recording RecordingOf(const Scenario& scenario, const Outcome& outcome) {
  const Machine& machine = scenario.machine;
  proto::Recording recording;
  RecordLoads(machine, outcome, recording);
  for (int chip = 0; chip < machine.torus().chips(); ++chip)
    recording.add_hosts(machine.Locate(machine.DeviceAt(0, chip)).host);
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
