#include "sim/engine/wire_classes.h"

#include <algorithm>

namespace slicesim {
namespace {

void MergeEqualWires(WireLoads& loads) {
  std::ranges::stable_sort(loads, {}, &WireLoad::wire);
  WireLoads merged;
  for (const WireLoad& load : loads) {
    if (merged.empty() || merged.back().wire != load.wire) merged.push_back({load.wire, 0});
    merged.back().amount += load.amount;
  }
  loads = std::move(merged);
}

}  // namespace

WireSigner::WireSigner(const WireUsage& usage, const Contenders& contenders, bool keep_apart)
    : usage_(usage), keep_apart_(keep_apart) {
  for (const std::vector<Loading>& loadings : usage.by_slice()) {
    std::vector<const Loading*>& kept = by_slice_.emplace_back();
    for (const Loading& loading : loadings) {
      if (contenders.contains(loading.leg.first)) kept.push_back(&loading);
    }
  }
}

Partition WireSigner::AlikeSlices(const GroupSignatures& groups) const {
  return keep_apart_ ? PartitionBy(AllDifferent(static_cast<int>(by_slice_.size())))
                     : usage_.AlikeSlices(groups);
}

std::vector<Signature> WireSigner::SignWires(int slice, const GroupSignatures& groups) const {
  std::vector<Signature> wires(usage_.wires_per_slice());
  for (int wire = 0; wire < usage_.wires_per_slice() && keep_apart_; ++wire)
    wires[wire] = Mix(slice, wire);
  for (const Loading* loading : by_slice_[slice]) {
    for (const auto [user, wire, seconds_per_byte] : *loading->load.uses) {
      const Signature group = groups[loading->groups][loading->load.groups[user]];
      wires[wire] += Mix(loading->signature + group, SignatureOfNumber(seconds_per_byte));
    }
  }
  return wires;
}

void WireSigner::Refine(GroupSignatures& groups) const {
  const Partition slices = AlikeSlices(groups);
  // By class of slices, loading and user.
  std::vector<std::vector<std::vector<Signature>>> seen;
  for (const int slice : slices.first_member) {
    const std::vector<Signature> wires = SignWires(slice, groups);
    auto& by_loading = seen.emplace_back();
    for (const Loading* loading : by_slice_[slice]) {
      std::vector<Signature>& by_user = by_loading.emplace_back(loading->load.groups.size());
      for (const auto [user, wire, seconds_per_byte] : *loading->load.uses) {
        by_user[user] += Mix(loading->signature + wires[wire], SignatureOfNumber(seconds_per_byte));
      }
    }
  }
  for (size_t slice = 0; slice < by_slice_.size(); ++slice) {
    for (size_t index = 0; index < by_slice_[slice].size(); ++index) {
      const Loading* loading = by_slice_[slice][index];
      for (size_t user = 0; user < loading->load.groups.size(); ++user) {
        groups[loading->groups][loading->load.groups[user]] +=
            seen[slices.class_of[slice]][index][user];
      }
    }
  }
}

WireClasses WireSigner::Classify(const GroupSignatures& groups,
                                 const std::vector<Partition>& group_classes) const {
  const Partition slices = AlikeSlices(groups);
  std::vector<Signature> signatures;
  for (const int slice : slices.first_member) {
    const std::vector<Signature> wires = SignWires(slice, groups);
    signatures.insert(signatures.end(), wires.begin(), wires.end());
  }
  const Partition wires = PartitionBy(signatures);
  WireClasses classes{.count = wires.classes()};
  for (int index = 0; index < slices.classes(); ++index) {
    const int slice = slices.first_member[index];
    const int first = index * usage_.wires_per_slice();
    const auto class_of = std::span(wires.class_of).subspan(first, usage_.wires_per_slice());

    for (const Loading* loading : by_slice_[slice]) {
      const Partition& users = group_classes[loading->groups];
      std::vector<WireLoads>& loads = classes.loads[loading->leg];
      loads.resize(users.classes());
      for (const auto [user, wire, seconds_per_byte] : *loading->load.uses) {
        if (wires.first_member[class_of[wire]] != first + wire) continue;
        loads[users.class_of[loading->load.groups[user]]].push_back(
            {class_of[wire], seconds_per_byte});
      }
    }
  }
  for (auto& [leg, by_class] : classes.loads) std::ranges::for_each(by_class, MergeEqualWires);
  return classes;
}

}  // namespace slicesim
