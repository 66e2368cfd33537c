// Whether a candidate can run on a machine at all.
#pragma once

#include <memory>
#include <optional>

#include "sim/search/plan/fitting.h"
#include "sim/search/plan/obstacles.h"

namespace slicesim {

// Each check notes in `obstacles` why a candidate fails it.
class Screen {
 public:
  // All arguments must outlive it.
  Screen(const ScenarioFile& base, const Machine& machine, const MemorySettings& memory,
         Obstacles& obstacles)
      : base_(base), machine_(machine), memory_(memory), obstacles_(obstacles) {}

  // Nothing if the model or the batch cannot be split like that.
  std::optional<Step> Resolve(const Candidate& candidate, const Mesh& mesh);

  bool MaxTextAccepts(const Candidate& candidate, const Mesh& mesh);

  // The layout with the fewest accumulation steps, from `least` on, with which it might fit.
  std::optional<Step> Accumulate(Candidate layout, int least, const Mesh& mesh);

  // As JAX places it. Lets the layout split physical axes if it must. Null if JAX refuses even so.
  std::shared_ptr<const Mesh> Place(Candidate& layout) const;

 private:
  bool MightFit(const Step& step);

  const ScenarioFile& base_;
  const Machine& machine_;
  const MemorySettings& memory_;
  Obstacles& obstacles_;
};

}  // namespace slicesim
