#include "sim/run/placement_search.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/numbers.h"
#include "proto/scenario.pb.h"
#include "sim/engine/engine.h"
#include "sim/run/findings/notable.h"
#include "topology/hybrid_ring.h"
#include "topology/layout.h"
#include "topology/layout_moves.h"

namespace slicesim {
namespace {

// Times closer than this differ only by rounding.
constexpr double kClearlyFaster = 1 - 1e-9;

// The budget of the search. It is a count, not a time, so that every computer finds the same
// placement.
int MostLayoutsToTry(const Machine& machine) {
  return std::clamp((1 << 16) / machine.devices_per_slice(), 64, 256);
}

// A placement that cannot finish, or that the engine refuses, loses to every other.
Seconds TimeOrForever(const absl::StatusOr<Outcome>& outcome) {
  return outcome.ok() ? outcome->total : Seconds::Infinite();
}

// A best-first search: it tries the starting layouts, and then the neighbours of the fastest layout
// whose neighbours it has not tried. With few layouts that reaches them all.
class PlacementSearch {
 public:
  // The search uses the scenario's mesh as scratch space. `start` is its outcome as it is now.
  PlacementSearch(Scenario& scenario, const absl::StatusOr<Outcome>& start)
      : scenario_(scenario), best_(scenario.mesh), best_time_(TimeOrForever(start)) {
    for (const MeshAxis& axis : scenario.mesh.axes()) sizes_.push_back(axis.ici);
    if (start.ok() && scenario.faults.empty()) floor_ = start->breakdown.compute;
  }

  // Leaves the best mesh in the scenario, and returns its time.
  Seconds Run() {
    // The placements that have a name come first, whatever the budget, and so win ties.
    if (const auto ring = HybridRingFor(scenario_.machine, sizes_)) TryOrder(ring->order);
    TryOrder(FirstNumbers(scenario_.machine.devices_per_slice()));
    for (const Layout& layout : StartingLayouts(scenario_.machine, sizes_)) TryLayout(layout);
    while (!unexpanded_.empty() && GoesOn()) {
      const Layout fastest = std::move(unexpanded_.extract(unexpanded_.begin()).mapped());
      for (const Layout& layout : NeighboursOf(fastest)) TryLayout(layout);
    }
    if (!times_.empty()) TryOtherWalks(times_.begin()->second);
    scenario_.mesh = best_;
    return best_time_;
  }

 private:
  bool GoesOn() const {
    return tried_.size() < MostLayoutsToTry(scenario_.machine) &&
           floor_ < best_time_ * kClearlyFaster;
  }

  // Simulates a placement, keeps it if it is the best so far, and returns its time.
  Seconds TryOrder(std::vector<DeviceId> order) {
    scenario_.mesh = Mesh(best_.axes(), std::move(order));
    const Seconds time = TimeOrForever(Simulate(scenario_, scenario_.faults, {}));
    if (time < best_time_ * kClearlyFaster) {
      best_ = scenario_.mesh;
      best_time_ = time;
    }
    return time;
  }

  void TryLayout(const Layout& layout) {
    const Torus& torus = scenario_.machine.torus();
    const bool symmetric = scenario_.faults.empty();
    if (!GoesOn() || !tried_.insert(symmetric ? FirstMirrorImage(torus, layout) : layout).second)
      return;
    const Seconds time = TryOrder(OrderOf(scenario_.machine, layout, Walk::kRing));
    unexpanded_.emplace(time, layout);
    times_.emplace(time, layout);
  }

  void TryOtherWalks(const Layout& layout) {
    for (const Walk walk : {Walk::kRaster, Walk::kFoldedLine})
      TryOrder(OrderOf(scenario_.machine, layout, walk));
  }

  Scenario& scenario_;
  std::vector<int> sizes_;
  Seconds floor_;  // No placement is faster.
  Mesh best_;
  Seconds best_time_;
  std::set<Layout> tried_;
  std::multimap<Seconds, Layout> times_;
  std::multimap<Seconds, Layout> unexpanded_;
};

Finding JaxIsSlower(Seconds jax, Seconds optimized) {
  const std::string fate =
      jax < Seconds::Infinite()
          ? absl::StrCat("takes ", Format(jax), " instead of ", Format(optimized))
          : "cannot get past its faults";
  return {"jax_placement_slower",
          absl::StrCat("With JAX's own placement this ", fate,
                       ". Build the mesh from the device order that is printed.")};
}

}  // namespace

absl::StatusOr<Scenario> BuildPlacedScenario(const proto::Scenario& spec,
                                             const std::string& folder) {
  if (spec.mesh().placement() != proto::Mesh::PLACEMENT_OPTIMIZED)
    return BuildScenario(spec, folder);
  if (!spec.has_workload()) {
    return BadKey("mesh.placement", "placement: optimized times the workload, and there is none",
                  "add a workload, or use placement: jax");
  }
  ASSIGN_OR_RETURN(Scenario scenario, BuildScenario(spec, folder));
  const absl::StatusOr<Outcome> jax = Simulate(scenario, scenario.faults, {});
  // Faults that stop one placement may spare another.
  if (!jax.ok() && !absl::IsAborted(jax.status())) return jax.status();
  const Seconds optimized = PlacementSearch(scenario, jax).Run();
  if (optimized == Seconds::Infinite()) return jax.status();
  // A server's graph has each part of its steps once, so its time says nothing to a user.
  if (!scenario.workload.server && IsNotable(TimeOrForever(jax) - optimized, optimized))
    scenario.workload.findings.push_back(JaxIsSlower(TimeOrForever(jax), optimized));
  return scenario;
}

}  // namespace slicesim
