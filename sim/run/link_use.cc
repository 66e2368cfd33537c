#include "sim/run/link_use.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "topology/wires.h"

namespace slicesim {
namespace {

// A wire within this factor of the busiest counts as just as busy: equal loads that were summed in
// another order differ in their last bits.
constexpr double kJustAsBusy = 1 - 1e-9;

std::span<const Seconds> OfKind(const SliceWires<Seconds>& busy, const Wires& wires,
                                WireKind kind) {
  return std::span(busy.by_wire).subspan(wires.Begin(kind), wires.End(kind) - wires.Begin(kind));
}

proto::LinkUse BusiestOfKind(const Machine& machine, const Outcome& outcome, WireKind kind) {
  const Wires wires(machine);
  Seconds longest;
  for (const SliceWires<Seconds>& busy : outcome.busy)
    longest = std::max(longest, std::ranges::max(OfKind(busy, wires, kind)));
  proto::LinkUse use;
  if (longest == Seconds(0)) return use;
  use.set_kind(NameOf(kind));
  use.set_utilization(std::min(1.0, longest / outcome.total));
  const auto is_busiest = [&](Seconds time) { return time >= longest * kJustAsBusy; };
  for (const SliceWires<Seconds>& busy : outcome.busy) {
    const std::span<const Seconds> times = OfKind(busy, wires, kind);
    const auto first = std::ranges::find_if(times, is_busiest);
    if (first != times.end() && use.alike() == 0) {
      use.set_name(
          absl::StrCat(machine.slices() > 1 ? absl::StrCat("slice ", busy.first_slice, ": ") : "",
                       wires.Name(wires.Begin(kind) + static_cast<int>(first - times.begin()))));
    }
    use.set_alike(use.alike() +
                  busy.slices * static_cast<int>(std::ranges::count_if(times, is_busiest)));
  }
  return use;
}

}  // namespace

void ReportBusiestLinks(const Machine& machine, const Outcome& outcome, proto::Result& result) {
  auto& links = *result.mutable_busiest_links();
  for (int kind = 0; kind < kWireKinds; ++kind) {
    proto::LinkUse use = BusiestOfKind(machine, outcome, static_cast<WireKind>(kind));
    if (use.alike() > 0) links.Add(std::move(use));
  }
  std::stable_sort(links.begin(), links.end(),
                   [](const proto::LinkUse& a, const proto::LinkUse& b) {
                     return a.utilization() * kJustAsBusy > b.utilization();
                   });
}

}  // namespace slicesim
