#include "sim/engine/wire_usage.h"

#include <algorithm>

namespace slicesim {
namespace {

WireKinds KindsIn(const std::vector<SliceLoad::Use>& uses, const Wires& wires) {
  WireKinds kinds;
  WireKind kind = WireKind::kIciX;
  for (const SliceLoad::Use& use : uses) {
    if (use.wire < wires.Begin(kind) || use.wire >= wires.End(kind)) kind = wires.KindOf(use.wire);
    kinds[static_cast<int>(kind)] = true;
  }
  return kinds;
}

}  // namespace

WireUsage::WireUsage(const Program& program)
    : wires_per_slice_(Wires(program.machine()).per_slice()),
      by_slice_(program.machine().slices()) {
  Signature count = 0;
  for (const auto [groups, leg] : program.used_legs()) {
    for (int index = 0; index < program.epochs().networks.size(); ++index) {
      const Network& network = program.epochs().networks[index];
      const Signature signature = Mix(++count, 0);
      WireKinds& kinds = kinds_[{leg, index}];
      const std::vector<SliceLoad::Use>* last = nullptr;
      for (const SliceLoad& load : leg->LoadsOn(network)) {
        if (std::exchange(last, load.uses.get()) != load.uses.get())
          kinds |= KindsIn(*load.uses, network.wires());
        std::vector<Loading>& loadings = by_slice_[load.slice];
        loadings.push_back({groups, {leg, index}, signature, load});
      }
    }
  }
}

Partition WireUsage::AlikeSlices(const GroupSignatures& groups) const {
  std::vector<Signature> signatures(by_slice_.size());
  for (size_t slice = 0; slice < by_slice_.size(); ++slice) {
    Signature& signature = signatures[slice];
    for (const Loading& loading : by_slice_[slice]) {
      signature =
          Mix(Mix(signature, loading.signature), std::bit_cast<Signature>(loading.load.uses.get()));
      for (const int group : loading.load.groups)
        signature = Mix(signature, groups[loading.groups][group]);
    }
  }
  return PartitionBy(signatures);
}

std::vector<SliceWires<Seconds>> WireUsage::BusyTimes(
    const std::map<LegOnNetwork, std::vector<Bytes>>& carried,
    const std::vector<Partition>& group_classes) const {
  GroupSignatures groups;
  for (const Partition& classes : group_classes)
    groups.emplace_back(classes.class_of.begin(), classes.class_of.end());
  const Partition slices = AlikeSlices(groups);
  std::vector<SliceWires<Seconds>> busy;
  busy.reserve(slices.classes());
  for (const int slice : slices.first_member)
    busy.push_back({slice, 0, std::vector<Seconds>(wires_per_slice_)});
  for (const int index : slices.class_of) ++busy[index].slices;
  for (SliceWires<Seconds>& times : busy) {
    for (const Loading& loading : by_slice_[times.first_slice]) {
      const auto bytes = carried.find(loading.leg);
      if (bytes == carried.end()) continue;
      const std::vector<int>& class_of = group_classes[loading.groups].class_of;
      for (const auto [user, wire, seconds_per_byte] : *loading.load.uses) {
        const size_t group_class = class_of[loading.load.groups[user]];
        if (group_class < bytes->second.size())
          times.by_wire[wire] += Seconds(bytes->second[group_class].value() * seconds_per_byte);
      }
    }
  }
  return busy;
}

}  // namespace slicesim
