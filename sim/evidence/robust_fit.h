// Robust least squares on the logarithms of times that are weighted sums of costs.
//
// A cost is positive, such as a latency or the inverse of an efficiency. Its logarithm is a sum of
// unknowns, such as one that all generations share and one for each of them.
#pragma once

#include <span>
#include <vector>

namespace slicesim {

// A term of a logarithm. Before any measurement it is 0, give or take `spread`.
struct FitUnknown {
  double spread;
  // Whether it may lie far out, as a source's own bias may. It then pulls no harder from there.
  bool heavy_tailed = false;
  // Whether it stays at 0. It is no better known for that, so it adds to the others' uncertainty.
  bool held = false;
};

struct FitCost {
  double prior;  // With all its unknowns at 0.
  double least = 0;
  std::vector<int> unknowns;
};

// The share of a predicted time that is in proportion to a cost, when that cost is `at`.
struct FitTerm {
  int cost;
  double at;
  double share;
};

struct Observation {
  double ratio;  // Predicted over measured time, with every cost where its term has it.
  std::vector<FitTerm> terms;
  // A relative error up to this counts by its square, and a larger one by its size. So an outlier
  // pulls no harder than any other miss.
  double noise;
  double weight = 1;
  int bias = -1;  // An unknown that is added to the logarithm of the ratio, or -1.
};

struct FitProblem {
  std::vector<FitUnknown> unknowns;
  std::vector<FitCost> costs;
  std::vector<Observation> observations;
};

struct Estimate {
  double cost;
  double uncertainty;  // The standard error of its logarithm.
};

// One for each cost.
std::vector<Estimate> FitRobustly(const FitProblem& problem);

enum class Evidence {
  kEnough,
  kTooSlight,   // The measurements hardly depend on it.
  kConfounded,  // They depend on it only as they do on other costs.
};

// Whether the measurements say more about each cost than its prior does, once the other costs have
// explained what they can. `leverage` is by cost, then measurement: how many times its noise the
// measurement moves when the cost moves by the spread of its prior.
std::vector<Evidence> JudgeEvidence(std::span<const std::vector<double>> leverage);

}  // namespace slicesim
