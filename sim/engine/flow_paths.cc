#include "sim/engine/flow_paths.h"

#include <algorithm>

namespace slicesim {
namespace {

// Off the torus, a message crosses each of its wires whole, but they differ in efficiency.
std::vector<FlowPath> PathsByAmount(const WireLoads& loads) {
  std::vector<FlowPath> paths;
  for (const auto [wire, amount] : loads) {
    auto path = std::ranges::find(paths, amount, &FlowPath::bytes);
    if (path == paths.end()) path = paths.insert(path, {{}, amount});
    path->wires.push_back(wire);
  }
  return paths;
}

// Follows the heaviest load out of each chip, and takes the lightest of those off all of them.
FlowPath PeelPath(const Torus& torus, int first_wire, int chip, WireLoads& loads) {
  std::vector<WireLoad*> walked;
  while (true) {
    WireLoad* heaviest = nullptr;
    for (WireLoad& load : loads) {
      const bool leaves_chip = torus.Source(load.wire - first_wire) == chip;
      if (leaves_chip && (heaviest == nullptr || load.amount > heaviest->amount)) heaviest = &load;
    }
    if (heaviest == nullptr) break;
    walked.push_back(heaviest);
    chip = torus.Target(heaviest->wire - first_wire);
  }
  FlowPath path{.bytes = std::ranges::min(walked, {}, &WireLoad::amount)->amount};
  for (WireLoad* load : walked) {
    load->amount -= path.bytes;
    path.wires.push_back(load->wire);
  }
  return path;
}

}  // namespace

std::vector<FlowPath> SplitIntoPaths(const Network& network, DeviceId sender, WireLoads loads) {
  const Wires& wires = network.wires();
  if (loads.size() <= 1 || loads[0].wire % wires.per_slice() >= wires.End(WireKind::kIciZ))
    return PathsByAmount(loads);
  const Location& start = network.machine().Locate(sender);
  const double negligible = 1e-9 * std::ranges::max(loads, {}, &WireLoad::amount).amount;
  std::vector<FlowPath> paths;
  while (true) {
    FlowPath path =
        PeelPath(network.machine().torus(), start.slice * wires.per_slice(), start.chip, loads);
    if (path.bytes <= negligible) return paths;
    paths.push_back(std::move(path));
  }
}

}  // namespace slicesim
