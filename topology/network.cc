#include "topology/network.h"

#include <algorithm>

#include "topology/link_graph.h"

namespace slicesim {

Network::Network(const Machine& machine, Damage damage)
    : machine_(&machine),
      wires_(machine),
      damage_(std::move(damage)),
      step_latency_(machine.hardware().calibration.step_latency()),
      dcn_latency_(machine.hardware().dcn_latency +
                   Seconds(machine.hardware().calibration.dcn_message_latency())),
      routers_(machine.slices(),
               std::make_shared<SliceRouter>(machine.torus(), std::vector<double>())) {
  seconds_per_byte_.reserve(wires_.total());
  for (int slice = 0; slice < machine.slices(); ++slice) {
    for (int index = 0; index < kWireKinds; ++index) {
      const auto kind = static_cast<WireKind>(index);
      seconds_per_byte_.insert(seconds_per_byte_.end(), wires_.End(kind) - wires_.Begin(kind),
                               1 / wires_.Rate(kind).value());
    }
  }
  std::map<int, std::vector<double>> link_shares;
  for (const auto& [wire, share] : damage_) {
    seconds_per_byte_[wire] = share > 0 ? seconds_per_byte_[wire] / share : 0;
    if (share > 0) continue;
    std::vector<double>& shares = link_shares[wire / wires_.per_slice()];
    shares.resize(machine.torus().link_slots(), 1);
    shares[wire % wires_.per_slice()] = 0;
  }
  has_dead_links_ = !link_shares.empty();
  for (auto& [slice, shares] : link_shares) {
    routers_[slice] = std::make_shared<SliceRouter>(machine.torus(), std::move(shares));
  }
}

bool Network::IsDamaged(int slice) const {
  const auto first = damage_.lower_bound(slice * wires_.per_slice());
  return first != damage_.end() && first->first / wires_.per_slice() == slice;
}

std::vector<std::span<const double>> Network::WeightsOfAllToAll(
    std::span<const DeviceId> devices) const {
  std::vector<std::vector<int>> chips(machine_->slices());
  for (const DeviceId device : devices)
    chips[machine_->Locate(device).slice].push_back(machine_->Locate(device).chip);
  std::vector<std::span<const double>> weights(chips.size());
  for (int slice = 0; slice < chips.size(); ++slice) {
    if (chips[slice].empty() || !RouterOf(slice).has_dead_links()) continue;
    std::ranges::sort(chips[slice]);
    weights[slice] = RouterOf(slice).WeightsOfAllPairs(chips[slice]);
  }
  return weights;
}

Seconds Network::IciLatency(int hops) const {
  if (hops == kUnreachable) return Seconds::Infinite();
  return step_latency_ + hops * machine_->hardware().ici_latency;
}

void Network::Load(int slice, int wire, double bytes, WireLoads& loads) const {
  wire += slice * wires_.per_slice();
  if (seconds_per_byte_[wire] > 0) loads.emplace_back(wire, bytes);
}

void Network::LoadDcn(const Location& end, Way way, double bytes, const Efficiency& efficiency,
                      WireLoads& loads) const {
  Load(end.slice, wires_.Pcie(end.chip, way), bytes, loads);
  Load(end.slice, wires_.Nic(end.host, way), bytes / efficiency.dcn, loads);
  Load(end.slice, wires_.Fabric(way), bytes, loads);
}

Seconds Network::Route(DeviceId from, DeviceId to, double bytes, const Efficiency& efficiency,
                       WireLoads& loads, std::span<const double> weights) const {
  if (from == kOwnHost || to == kOwnHost) {
    const Location& device = machine_->Locate(std::max(from, to));
    Load(device.slice, wires_.Pcie(device.chip, to == kOwnHost ? Way::kOut : Way::kIn),
         bytes / machine_->hardware().calibration.offload_efficiency(), loads);
    return Seconds(0);
  }
  const Location& sender = machine_->Locate(from);
  const Location& receiver = machine_->Locate(to);
  if (sender.slice != receiver.slice) {
    LoadDcn(sender, Way::kOut, bytes, efficiency, loads);
    LoadDcn(receiver, Way::kIn, bytes, efficiency, loads);
    return dcn_latency_;
  }
  if (sender.chip == receiver.chip) {
    Load(sender.slice, wires_.OnChip(sender.chip, sender.core), bytes, loads);
    return IciLatency(0);
  }
  const size_t before = loads.size();
  const int hops = RouterOf(sender.slice).Route(sender.chip, receiver.chip, bytes, loads, weights);
  const double enlargement = 1 / (hops > 1 ? efficiency.routed : efficiency.neighbours);
  for (WireLoad& load : std::span(loads).subspan(before)) {
    load.wire += sender.slice * wires_.per_slice();
    load.amount *= enlargement;
  }
  return IciLatency(hops);
}

Seconds Network::RouteAllPairs(std::span<const DeviceId> devices, const Efficiency& efficiency,
                               WireLoads& loads) const {
  std::vector<DeviceId> sorted(devices.begin(), devices.end());
  std::ranges::sort(sorted);
  Seconds latency;
  for (std::span<const DeviceId> rest = sorted; !rest.empty();) {
    const DeviceId next_slice = machine_->DeviceAt(machine_->Locate(rest[0]).slice + 1, 0);
    const std::span<const DeviceId> local(rest.begin(), std::ranges::lower_bound(rest, next_slice));
    rest = rest.subspan(local.size());
    if (local.size() > 1)
      latency = std::max(latency, RouteAllPairsInSlice(local, efficiency, loads));
    if (local.size() == sorted.size()) break;
    latency = std::max(latency, dcn_latency_);
    for (const DeviceId device : local) {
      for (const Way way : {Way::kOut, Way::kIn}) {
        LoadDcn(machine_->Locate(device), way, sorted.size() - local.size(), efficiency, loads);
      }
    }
  }
  return latency;
}

Seconds Network::RouteAllPairsInSlice(std::span<const DeviceId> devices,
                                      const Efficiency& efficiency, WireLoads& loads) const {
  const int slice = machine_->Locate(devices[0]).slice;
  std::vector<int> chips;
  for (const DeviceId device : devices) {
    const int chip = machine_->Locate(device).chip;
    if (!chips.empty() && chips.back() == chip) {
      for (const int core : {0, 1}) Load(slice, wires_.OnChip(chip, core), 1, loads);
    }
    chips.push_back(chip);
  }
  const size_t before = loads.size();
  const int hops = RouterOf(slice).RouteAllPairs(chips, loads);
  for (WireLoad& load : std::span(loads).subspan(before)) {
    load = {load.wire + slice * wires_.per_slice(), load.amount / efficiency.routed};
  }
  return IciLatency(hops);
}

}  // namespace slicesim
