#include "sim/evidence/constant_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace slicesim {
namespace {

// Of a cost's logarithm, before any measurement. An overhead may well be twice its prior or half of
// it. A share may differ by a quarter, or by as much as would take it to 1.
double PriorSpread(const Constant& constant, double cost) {
  constexpr double kLeastShareSpread = 0.25;
  constexpr double kOverheadSpread = 0.7;
  return constant.is_share() ? std::max(kLeastShareSpread, std::log(cost)) : kOverheadSpread;
}

// How far one generation may be from the others, as a share of that.
constexpr double kGenerationSpread = 0.4;
// The same for a serving engine, whose kernels are tuned by hand for each generation.
constexpr double kEngineGenerationSpread = 1;
// A source's bias, in units of its group's noise.
constexpr double kSourceBias = 1;
// A source's rows of one group count in full up to this many, and then by their square root.
constexpr double kFullRows = 6;

constexpr FitTurn kTurns[] = {FitTurn::kCollectives, FitTurn::kComputing, FitTurn::kComposed};

// The constant that takes most of a kernel's time, or -1 for any other row. Lone products run
// faster than those in a step, which must not pass for a bias of their source's memory-bound
// kernels too.
int LimitOfKernel(const FitRow& row) {
  if (row.group != FindGroup("compute")) return -1;
  const std::vector<double>& shares = row.response.shares;
  return static_cast<int>(std::ranges::max_element(shares) - shares.begin());
}

// The fit of one turn's rows.
class TurnFit {
 public:
  TurnFit(std::span<const FitRow> rows, FitTurn turn, FittedCosts& fitted)
      : turn_(turn), fitted_(fitted), before_(fitted) {
    for (const FitRow& row : rows) {
      if (row.turn == turn) rows_.push_back(&row);
    }
    for (const auto& [generation, costs] : fitted) {
      first_cost_[generation] = static_cast<int>(problem_.costs.size());
      for (int i = 0; i < costs.size(); ++i)
        problem_.costs.push_back({costs[i].cost, Constants()[i].is_share() ? 1.0 : 0.0});
    }
    for (const FitRow* row : rows_) problem_.observations.push_back(ObservationOf(*row));
  }

  // Frees the constants that a generation's rows determine, and holds the others that they depend
  // on.
  void FreeDetermined(const std::string& generation) {
    std::vector<std::vector<double>> leverage;
    leverage.reserve(Constants().size());
    for (int i = 0; i < Constants().size(); ++i) leverage.push_back(Leverage(generation, i));
    const std::vector<Evidence> evidence = JudgeEvidence(leverage);
    for (int i = 0; i < evidence.size(); ++i) {
      if (!IsOpen(generation, i)) continue;
      Note(generation, i, evidence[i]);
      if (Dependants(generation, i) == 0) continue;
      CostOf(generation, i)
          .unknowns.push_back(NewUnknown(
              {.spread = SpreadOf(generation, i), .held = evidence[i] != Evidence::kEnough}));
    }
  }

  // Frees a constant's shared level, and the departure of each generation whose rows bear on it.
  void FreePooled(int constant) {
    const bool may_share = turn_ == FitTurn::kCollectives || !IsOfDcn(Constants()[constant]) ||
                           Constants()[constant].name().ends_with("_overlap");
    const bool shared =
        may_share && IsOpen(kAllGenerations, constant) && Dependants(kAllGenerations, constant) > 0;
    const int level = shared ? NewUnknown({SpreadOf(kAllGenerations, constant)}) : -1;
    for (const auto& [generation, costs] : before_) {
      if (!IsOpen(generation, constant)) continue;
      std::vector<int>& unknowns = CostOf(generation, constant).unknowns;
      if (shared) unknowns.push_back(level);
      const std::vector<double> leverage = Leverage(generation, constant);
      const bool seen =
          std::inner_product(leverage.begin(), leverage.end(), leverage.begin(), 0.0) >= 1;
      const bool is_level = generation == kAllGenerations;
      const bool departs = !is_level && seen && !IsOfUntuned(Constants()[constant]);
      const double apart =
          IsOfEngine(Constants()[constant]) ? kEngineGenerationSpread : kGenerationSpread;
      if (departs) unknowns.push_back(NewUnknown({apart * SpreadOf(generation, constant)}));
      Note(generation, constant,
           departs || (is_level && shared) ? Evidence::kEnough : Evidence::kTooSlight);
    }
  }

  void WeighSources() {
    std::map<std::tuple<std::string, const ValidationGroup*, int>, std::vector<Observation*>>
        by_source;
    for (int i = 0; i < rows_.size(); ++i)
      by_source[{rows_[i]->project, rows_[i]->group, LimitOfKernel(*rows_[i])}].push_back(
          &problem_.observations[i]);
    for (const auto& [source, observations] : by_source) {
      const int bias =
          NewUnknown({kSourceBias * std::get<1>(source)->noise, /*heavy_tailed=*/true});
      for (Observation* observation : observations) {
        observation->bias = bias;
        observation->weight = std::min(1.0, std::sqrt(kFullRows / observations.size()));
      }
    }
  }

  void Solve() {
    const std::vector<Estimate> estimates = FitRobustly(problem_);
    for (auto& [generation, costs] : fitted_) {
      for (int i = 0; i < costs.size(); ++i) {
        if (CostOf(generation, i).unknowns.empty()) continue;
        const Estimate& estimate = estimates[first_cost_[generation] + i];
        costs[i].cost = estimate.cost;
        costs[i].uncertainty = estimate.uncertainty;
      }
    }
  }

 private:
  Observation ObservationOf(const FitRow& row) {
    const Response& response = row.response;
    Observation observation{.ratio = response.ratio, .noise = row.group->noise};
    for (int i = 0; i < response.shares.size(); ++i) {
      if (response.shares[i] == 0) continue;
      observation.terms.push_back(
          {first_cost_[row.generation] + i, response.at[i], response.shares[i]});
    }
    return observation;
  }

  // Whether the passes before have left it to this one.
  bool IsOpen(const std::string& generation, int constant) const {
    if (IsOfDcn(Constants()[constant])) return before_.at(generation)[constant].measurements == 0;
    return std::ranges::all_of(
        before_, [&](const auto& other) { return other.second[constant].measurements == 0; });
  }

  static bool IsOn(const std::string& generation, const FitRow& row) {
    return generation == kAllGenerations || row.generation == generation;
  }

  int Dependants(const std::string& generation, int constant) const {
    return static_cast<int>(std::ranges::count_if(rows_, [&](const FitRow* row) {
      return IsOn(generation, *row) && row->response.shares[constant] != 0;
    }));
  }

  // As JudgeEvidence takes it.
  std::vector<double> Leverage(const std::string& generation, int constant) const {
    const double spread = IsOpen(generation, constant) ? SpreadOf(generation, constant) : 0;
    std::vector<double> leverage;
    for (const FitRow* row : rows_) {
      if (IsOn(generation, *row))
        leverage.push_back(row->response.shares[constant] * spread / row->group->noise);
    }
    return leverage;
  }

  double SpreadOf(const std::string& generation, int constant) const {
    return PriorSpread(Constants()[constant], before_.at(generation)[constant].cost);
  }

  void Note(const std::string& generation, int constant, Evidence evidence) {
    fitted_[generation][constant].measurements = Dependants(generation, constant);
    fitted_[generation][constant].evidence = evidence;
  }

  FitCost& CostOf(const std::string& generation, int constant) {
    return problem_.costs[first_cost_[generation] + constant];
  }

  int NewUnknown(FitUnknown unknown) {
    problem_.unknowns.push_back(unknown);
    return static_cast<int>(problem_.unknowns.size()) - 1;
  }

  FitTurn turn_;
  FittedCosts& fitted_;
  const FittedCosts before_;
  std::vector<const FitRow*> rows_;
  std::map<std::string, int> first_cost_;  // By generation: where its costs start in the problem.
  FitProblem problem_;
};

std::vector<FittedCost> Unfitted(const Costs& costs) {
  std::vector<FittedCost> unfitted;
  unfitted.reserve(costs.size());
  for (const double cost : costs) unfitted.push_back({cost});
  return unfitted;
}

}  // namespace

Costs CostsIn(const std::vector<FittedCost>& fitted) {
  Costs costs(fitted.size());
  std::ranges::transform(fitted, costs.begin(), &FittedCost::cost);
  return costs;
}

FittedCosts FitApart(std::span<const FitRow> rows, const std::map<std::string, Costs>& in_force) {
  FittedCosts fitted;
  for (const auto& [generation, costs] : in_force) fitted[generation] = Unfitted(costs);
  for (const FitTurn turn : kTurns) {
    if (std::ranges::count(rows, turn, &FitRow::turn) == 0) continue;
    TurnFit turn_fit(rows, turn, fitted);
    for (const auto& entry : in_force) turn_fit.FreeDetermined(entry.first);
    turn_fit.Solve();
  }
  return fitted;
}

FittedCosts FitPooled(std::span<const FitRow> rows, std::span<const std::string> generations,
                      const Costs& prior) {
  FittedCosts fitted = {{kAllGenerations, Unfitted(prior)}};
  for (const std::string& generation : generations) fitted[generation] = Unfitted(prior);
  for (const FitTurn turn : kTurns) {
    if (std::ranges::count(rows, turn, &FitRow::turn) == 0) continue;
    TurnFit turn_fit(rows, turn, fitted);
    for (int constant = 0; constant < prior.size(); ++constant) turn_fit.FreePooled(constant);
    turn_fit.WeighSources();
    turn_fit.Solve();
  }
  return fitted;
}

bool IsOfDcn(const Constant& constant) { return constant.name().starts_with("dcn_"); }

bool IsOfUntuned(const Constant& constant) { return constant.name().starts_with("untuned_"); }

bool IsOfEngine(const Constant& constant) {
  return constant.name().starts_with("vllm_") || constant.name().starts_with("sglang_");
}

}  // namespace slicesim
