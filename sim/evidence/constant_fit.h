// Which measurements decide which constants. docs/calibration.md has the method.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/evidence/response.h"
#include "sim/evidence/robust_fit.h"

namespace slicesim {

// The order in which measurements are fitted. A later turn fits only what the earlier ones leave
// open, so that no constant of the network is bent to make up for the compute model.
enum class FitTurn { kCollectives, kComputing, kComposed };

// A measured time, as far as the fit needs it.
struct FitRow {
  std::string generation;
  std::string project;
  const ValidationGroup* group;
  FitTurn turn;
  Response response;
};

struct FittedCost {
  double cost;
  double uncertainty = 0;  // The standard error of its logarithm.
  int measurements = 0;    // That depend on it.
  Evidence evidence = Evidence::kTooSlight;
};

// By generation, then in the order of Constants().
using FittedCosts = std::map<std::string, std::vector<FittedCost>>;

Costs CostsIn(const std::vector<FittedCost>& fitted);

// For a user's fleet: each generation by itself, drawn weakly to the costs in force, which a
// constant keeps unless the rows determine it.
FittedCosts FitApart(std::span<const FitRow> rows, const std::map<std::string, Costs>& in_force);

// For runs that nobody has measured yet. All generations share a level, drawn weakly to `prior` and
// returned under kAllGenerations; one departs from it as far as its own rows insist. Each source
// may have a bias, so that its many rows are no proof that other sources will agree.
FittedCosts FitPooled(std::span<const FitRow> rows, std::span<const std::string> generations,
                      const Costs& prior);

// DCN differs between generations more than ICI does, so runs that compute may fit these for a
// generation that has no collectives over it. They say nothing of the level that all share.
bool IsOfDcn(const Constant& constant);

// These describe software, and are the same on every generation.
bool IsOfUntuned(const Constant& constant);

// These describe a serving engine. Servers fit them, and no others.
bool IsOfEngine(const Constant& constant);

}  // namespace slicesim
