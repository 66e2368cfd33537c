#include "sim/engine/flow_transport.h"

#include <algorithm>
#include <cmath>
#include <simgrid/s4u/Comm.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Link.hpp>

#include "sim/engine/flow_paths.h"

namespace slicesim {
namespace {

// SimGrid's flows have whole sizes, and a part of a shard does not.
constexpr double kFlowUnitsPerByte = 4096;

// Takes the first member of the first team for all.
double FlowsOfAllToAll(const Leg& leg, const Network& network) {
  const std::vector<DeviceId> team = TeamDevices(leg.subcollective(), 0, leg.cohort().groups[0]);
  const std::span<const double> weights =
      network.WeightsOfAllToAll(team)[network.machine().Locate(team[0]).slice];
  double flows = 0;
  for (const DeviceId receiver : std::span(team).subspan(1)) {
    WireLoads loads;
    network.Route(team[0], receiver, 1, Efficiency(), loads, weights);
    flows += SplitIntoPaths(network, team[0], std::move(loads)).size();
  }
  return flows * leg.cohort().groups.members().size();
}

}  // namespace

// A message, or what is left of it after a fault.
struct FlowTransport::Delivery {
  DeviceId from;
  DeviceId to;
  double bytes;
};

struct FlowTransport::Flow {
  simgrid::s4u::CommPtr comm;
  int delivery;
  FlowPath path;
};

struct FlowTransport::LegReplay {
  LegRun run;
  Efficiency efficiency;
  int teams_left;
};

struct FlowTransport::TeamReplay {
  std::shared_ptr<LegReplay> leg;
  std::vector<DeviceId> devices;
  size_t phases_begun = 0;
  size_t strands_left = 0;
};

// Each step waits out its longest latency, and then sends its flows.
struct FlowTransport::StrandReplay {
  std::shared_ptr<TeamReplay> team;
  std::span<const Run> runs_left;
  int steps_begun = 0;  // Of the first of those.
  std::vector<Delivery> deliveries;
  std::vector<std::span<const double>> weights;  // By slice, for an all-to-all.
  bool launched = false;
  Seconds launch_time;
  std::vector<Flow> flows;
};

MessageCount CountMessages(const Program& program) {
  MessageCount count;
  const std::vector<int64_t> executions = program.graph().Executions();
  for (OpId op = 0; op < executions.size(); ++op) {
    for (const Leg* leg : program.AllLegsOf(op, /*network=*/0)) {
      const double members = leg->subcollective().teams[0].size();
      const double teams = 1.0 * leg->subcollective().teams.size() * leg->cohort().groups.size();
      for (const Phase& phase : leg->schedule()) {
        for (const Strand& strand : phase) {
          for (const Run& run : strand) {
            const double all_pairs = run.pattern->all_pairs ? members * (members - 1) : 0;
            double messages = all_pairs;
            for (const Transfer& transfer : run.pattern->transfers)
              messages += std::min(transfer.steps, run.steps);
            count.total += messages * teams * executions[op];
            count.largest_step =
                std::max(count.largest_step, teams * (all_pairs + run.pattern->transfers.size()));
          }
        }
      }
    }
  }
  return count;
}

double MostAllToAllFlows(const Program& program) {
  double most = 0;
  for (const Program::UsedLeg& used : program.used_legs()) {
    if (used.leg->subcollective().collective != Collective::kAllToAll) continue;
    for (const Network& network : program.epochs().networks)
      most = std::max(most, FlowsOfAllToAll(*used.leg, network));
  }
  return most;
}

FlowTransport::FlowTransport(const Program& program, Platform& platform,
                             std::function<void(double)> on_progress)
    : program_(program),
      platform_(platform),
      on_progress_(std::move(on_progress)),
      messages_expected_(CountMessages(program).total),
      links_(network().wires().total()),
      busy_(links_.size()) {
  const Wires& wires = network().wires();
  for (int wire = 0; wire < wires.total(); ++wire) {
    const BytesPerSecond healthy = wires.Rate(wires.KindOf(wire % wires.per_slice()));
    if (healthy == BytesPerSecond::Infinite()) continue;
    const double seconds_per_byte = network().seconds_per_byte()[wire];
    const double rate = seconds_per_byte > 0 ? 1 / seconds_per_byte : healthy.value();
    links_[wire] = platform.AddLink(std::to_string(wire), rate * kFlowUnitsPerByte);
  }
}

FlowTransport::~FlowTransport() = default;

void FlowTransport::Start(const LegRun& run, Seconds now) {
  const Subcollective& subcollective = run.leg->subcollective();
  const auto leg = std::make_shared<LegReplay>(LegReplay{
      run, EfficiencyOf(subcollective, program_.machine().hardware()), subcollective.teams.size()});
  std::vector<int> never_at_once;  // A schedule has at least one step.
  for (int team = 0; team < subcollective.teams.size(); ++team) {
    std::vector<DeviceId> devices =
        TeamDevices(subcollective, team, run.leg->cohort().groups[run.place]);
    BeginPhase(std::make_shared<TeamReplay>(TeamReplay{leg, std::move(devices)}),
               now + run.overhead, never_at_once);
  }
}

void FlowTransport::BeginPhase(const std::shared_ptr<TeamReplay>& team, Seconds start,
                               std::vector<int>& ended) {
  const std::vector<Phase>& phases = team->leg->run.leg->schedule();
  if (team->phases_begun == phases.size()) {
    if (--team->leg->teams_left == 0) ended.push_back(team->leg->run.execution);
    return;
  }
  const Phase& phase = phases[team->phases_begun++];
  team->strands_left = phase.size();
  for (const Strand& strand : phase)
    BeginStep(strands_.emplace_back(StrandReplay{team, strand}), start);
}

bool FlowTransport::BeginStep(StrandReplay& strand, Seconds start) {
  if (strand.steps_begun == strand.runs_left[0].steps) {
    strand.runs_left = strand.runs_left.subspan(1);
    strand.steps_begun = 0;
  }
  if (strand.runs_left.empty()) return false;
  const std::vector<DeviceId>& devices = strand.team->devices;
  const LegRun& run = strand.team->leg->run;
  const auto device_of = [&](int member) {
    return member == kHostMember ? kOwnHost : devices[member];
  };
  strand.deliveries.clear();
  for (const Message& message :
       Expand(strand.runs_left[0], strand.steps_begun++, static_cast<int>(devices.size()))) {
    strand.deliveries.push_back(
        {device_of(message.from), device_of(message.to),
         run.size.value() * run.leg->subcollective().share * message.share});
  }
  messages_sent_ += strand.deliveries.size();
  PlanLaunch(strand, start);
  return true;
}

Seconds FlowTransport::RouteDelivery(const StrandReplay& strand, const Delivery& delivery,
                                     WireLoads& loads) const {
  const std::span<const double> weights =
      strand.weights.empty() ? std::span<const double>()
                             : strand.weights[program_.machine().Locate(delivery.from).slice];
  return network().Route(delivery.from, delivery.to, 1, strand.team->leg->efficiency, loads,
                         weights);
}

void FlowTransport::PlanLaunch(StrandReplay& strand, Seconds start) const {
  if (strand.runs_left[0].pattern->all_pairs)
    strand.weights = network().WeightsOfAllToAll(strand.team->devices);
  Seconds latency = strand.team->leg->run.halted ? Seconds::Infinite() : Seconds(0);
  WireLoads loads;
  for (const Delivery& delivery : strand.deliveries) {
    latency = std::max(latency, RouteDelivery(strand, delivery, loads));
    loads.clear();
  }
  strand.launched = false;
  strand.launch_time = start + latency;
}

void FlowTransport::LaunchFlows(StrandReplay& strand) {
  strand.launched = true;
  std::vector<simgrid::s4u::Link*> route;
  for (int index = 0; index < strand.deliveries.size(); ++index) {
    const Delivery& delivery = strand.deliveries[index];
    WireLoads loads;
    RouteDelivery(strand, delivery, loads);
    for (FlowPath& path : SplitIntoPaths(network(), delivery.from, std::move(loads))) {
      path.bytes *= delivery.bytes;
      const auto units = static_cast<uint64_t>(std::ceil(path.bytes * kFlowUnitsPerByte));
      if (units == 0) continue;
      route.clear();
      for (const int wire : path.wires) {
        route.push_back(links_[wire]);
        busy_[wire] += Seconds(path.bytes * network().seconds_per_byte()[wire]);
      }
      strand.flows.push_back({platform_.StartFlow(route, units), index, std::move(path)});
      ++flows_;
    }
  }
}

// Cancels the strand's flows, and cuts each delivery down to what its slowest flow had left.
void FlowTransport::Recall(StrandReplay& strand) {
  std::vector<double> left(strand.deliveries.size());
  for (const Flow& flow : strand.flows) {
    if (flow.comm->test()) continue;
    const double bytes = flow.comm->get_remaining() / kFlowUnitsPerByte;
    flow.comm->cancel();
    left[flow.delivery] = std::max(left[flow.delivery], bytes / flow.path.bytes);
    for (const int wire : flow.path.wires)
      busy_[wire] -= Seconds(bytes * network().seconds_per_byte()[wire]);
  }
  strand.flows.clear();
  for (size_t index = 0; index < left.size(); ++index)
    strand.deliveries[index].bytes *= left[index];
  std::erase_if(strand.deliveries, [](const Delivery& delivery) { return delivery.bytes == 0; });
}

void FlowTransport::Reconfigure(int network_index, const std::function<bool(int execution)>& halted,
                                Seconds now) {
  for (StrandReplay& strand : strands_) {
    if (strand.launched) Recall(strand);
  }
  const std::vector<double>& before = network().seconds_per_byte();
  network_ = network_index;
  for (size_t wire = 0; wire < links_.size(); ++wire) {
    const double seconds_per_byte = network().seconds_per_byte()[wire];
    if (seconds_per_byte != before[wire] && seconds_per_byte > 0) {
      links_[wire]->set_bandwidth(kFlowUnitsPerByte / seconds_per_byte);
    }
  }
  for (StrandReplay& strand : strands_) {
    LegRun& run = strand.team->leg->run;
    run.halted = halted(run.execution);
    const Seconds planned = strand.launched ? now : strand.launch_time;
    PlanLaunch(strand, now);
    // A step that can go on does not wait out its latency twice.
    if (std::max(planned, strand.launch_time) < Seconds::Infinite()) strand.launch_time = planned;
  }
}

// Does everything that is due, until each strand waits for a flow or a latency.
void FlowTransport::MoveOn(Seconds now, std::vector<int>& ended) {
  for (auto strand = strands_.begin(); strand != strands_.end();) {
    if (!strand->launched && strand->launch_time <= EndOfInstant(now)) LaunchFlows(*strand);
    while (!strand->flows.empty() && strand->flows.back().comm->test()) strand->flows.pop_back();
    if (!strand->launched || !strand->flows.empty()) {
      ++strand;
    } else if (!BeginStep(*strand, now)) {
      if (--strand->team->strands_left == 0) BeginPhase(strand->team, now, ended);
      strand = strands_.erase(strand);
    }
  }
  if (on_progress_ && messages_expected_ > 0)
    on_progress_(std::min(1.0, messages_sent_ / messages_expected_));
}

Seconds FlowTransport::Advance(Seconds now, Seconds limit, std::vector<int>& ended) {
  for (MoveOn(now, ended); ended.empty() && now < limit; MoveOn(now, ended)) {
    // A step ends with its last flow, so it is enough to watch one flow of each.
    std::vector<simgrid::s4u::CommPtr> watched;
    Seconds wake = limit;
    for (const StrandReplay& strand : strands_) {
      if (strand.launched) watched.push_back(strand.flows.back().comm);
      if (!strand.launched) wake = std::min(wake, strand.launch_time);
    }
    if (watched.empty() && wake == Seconds::Infinite()) return wake;
    const double clock = simgrid::s4u::Engine::get_clock();
    const double timeout = wake == Seconds::Infinite() ? -1 : (wake - now).value();
    const bool flow_ended = !watched.empty() && Platform::WaitForAny(watched, timeout);
    now = flow_ended ? std::min(wake, now + Seconds(simgrid::s4u::Engine::get_clock() - clock))
                     : wake;
  }
  return now;
}

void FlowTransport::Report(Outcome& outcome) const {
  outcome.flows = flows_;
  const int per_slice = network().wires().per_slice();
  for (int slice = 0; slice < program_.machine().slices(); ++slice) {
    const auto first = busy_.begin() + slice * per_slice;
    outcome.busy.push_back({slice, 1, {first, first + per_slice}});
  }
}

}  // namespace slicesim
