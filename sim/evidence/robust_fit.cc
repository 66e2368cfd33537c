#include "sim/evidence/robust_fit.h"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <algorithm>
#include <cmath>

namespace slicesim {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// By unknown. An unknown may appear more than once.
using Slopes = std::vector<std::pair<int, double>>;

// The weight that makes a square stand for the soft L1 loss, 2 (sqrt(1 + z^2) - 1), near `z`.
double SoftWeight(double z) { return 1 / std::hypot(1, z); }

// The normal equations of one Gauss-Newton step.
struct NormalEquations {
  explicit NormalEquations(int unknowns)
      : curvature(MatrixXd::Zero(unknowns, unknowns)), gradient(VectorXd::Zero(unknowns)) {}

  void Add(double residual, const Slopes& slopes, double weight) {
    for (const auto& [i, slope] : slopes) {
      gradient[i] += weight * slope * residual;
      double* column = &curvature(0, i);
      for (const auto& [j, other] : slopes) column[j] += weight * slope * other;
    }
  }

  MatrixXd curvature;
  VectorXd gradient;
};

std::vector<double> CostsAt(const FitProblem& problem, const VectorXd& unknowns) {
  std::vector<double> costs;
  costs.reserve(problem.costs.size());
  for (const FitCost& cost : problem.costs) {
    double sum = 0;
    for (const int unknown : cost.unknowns) sum += unknowns[unknown];
    costs.push_back(cost.prior * std::exp(sum));
  }
  return costs;
}

void AddObservation(const FitProblem& problem, const Observation& observation,
                    const std::vector<double>& costs, const VectorXd& unknowns,
                    NormalEquations& equations) {
  constexpr double kLeastGrowth = 0.05;
  double growth = 1;
  for (const FitTerm& term : observation.terms)
    growth += term.share * (costs[term.cost] / term.at - 1);
  growth = std::max(growth, kLeastGrowth);
  double residual = std::log(observation.ratio * growth);
  Slopes slopes;
  for (const FitTerm& term : observation.terms) {
    for (const int unknown : problem.costs[term.cost].unknowns)
      slopes.emplace_back(unknown, term.share * costs[term.cost] / term.at / growth);
  }
  if (observation.bias >= 0) {
    residual += unknowns[observation.bias];
    slopes.emplace_back(observation.bias, 1);
  }
  equations.Add(residual, slopes,
                observation.weight * SoftWeight(residual / observation.noise) /
                    std::pow(observation.noise, 2));
}

NormalEquations EquationsAt(const FitProblem& problem, const VectorXd& unknowns) {
  NormalEquations equations(static_cast<int>(unknowns.size()));
  const std::vector<double> costs = CostsAt(problem, unknowns);
  for (const Observation& observation : problem.observations)
    AddObservation(problem, observation, costs, unknowns, equations);
  for (int i = 0; i < unknowns.size(); ++i) {
    const auto [spread, heavy_tailed, held] = problem.unknowns[i];
    equations.Add(unknowns[i], {{i, 1}},
                  (heavy_tailed ? SoftWeight(unknowns[i] / spread) : 1) / (spread * spread));
  }
  return equations;
}

// A stiff spring holds each cost that has gone below its least.
void HoldAtLimits(const FitProblem& problem, const VectorXd& unknowns, NormalEquations& equations) {
  constexpr double kStiffness = 1e6;
  const std::vector<double> costs = CostsAt(problem, unknowns);
  for (int i = 0; i < costs.size(); ++i) {
    if (costs[i] >= problem.costs[i].least) continue;
    Slopes slopes;
    for (const int unknown : problem.costs[i].unknowns) slopes.emplace_back(unknown, 1);
    equations.Add(std::log(costs[i] / problem.costs[i].least), slopes, kStiffness);
  }
}

// Makes the step of each held unknown 0.
void LeaveOutHeld(const FitProblem& problem, NormalEquations& equations) {
  for (int i = 0; i < problem.unknowns.size(); ++i) {
    if (!problem.unknowns[i].held) continue;
    equations.curvature.row(i).setZero();
    equations.curvature.col(i).setZero();
    equations.curvature(i, i) = 1;
    equations.gradient[i] = 0;
  }
}

// Iteratively reweighted least squares.
VectorXd BestUnknowns(const FitProblem& problem) {
  constexpr int kMostSteps = 60;
  constexpr double kLongestStep = 0.5;
  constexpr double kSettled = 5e-4;
  VectorXd unknowns = VectorXd::Zero(static_cast<int>(problem.unknowns.size()));
  for (int count = 0; count < kMostSteps && unknowns.size() > 0; ++count) {
    NormalEquations equations = EquationsAt(problem, unknowns);
    HoldAtLimits(problem, unknowns, equations);
    LeaveOutHeld(problem, equations);
    const VectorXd step = equations.curvature.llt().solve(equations.gradient);
    const double length = step.cwiseAbs().maxCoeff();
    unknowns -= step * (kLongestStep / std::max(length, kLongestStep));
    if (length < kSettled) break;
  }
  return unknowns;
}

}  // namespace

std::vector<Estimate> FitRobustly(const FitProblem& problem) {
  const VectorXd unknowns = BestUnknowns(problem);
  const MatrixXd covariance = EquationsAt(problem, unknowns)
                                  .curvature.llt()
                                  .solve(MatrixXd::Identity(unknowns.size(), unknowns.size()));
  const std::vector<double> costs = CostsAt(problem, unknowns);
  std::vector<Estimate> estimates;
  estimates.reserve(costs.size());
  for (int i = 0; i < costs.size(); ++i) {
    double variance = 0;
    for (const int a : problem.costs[i].unknowns) {
      for (const int b : problem.costs[i].unknowns) variance += covariance(a, b);
    }
    estimates.push_back({std::max(costs[i], problem.costs[i].least), std::sqrt(variance)});
  }
  return estimates;
}

// Pivoting takes the costs in the order of the leverage that those before them leave.
std::vector<Evidence> JudgeEvidence(std::span<const std::vector<double>> leverage) {
  std::vector<Evidence> evidence(leverage.size(), Evidence::kTooSlight);
  if (leverage.empty() || leverage[0].empty()) return evidence;
  MatrixXd columns(leverage[0].size(), leverage.size());
  for (int cost = 0; cost < columns.cols(); ++cost)
    std::ranges::copy(leverage[cost], &columns(0, cost));
  const Eigen::ColPivHouseholderQR<MatrixXd> pivoted(columns);
  for (int place = 0; place < columns.cols(); ++place) {
    const int cost = pivoted.colsPermutation().indices()[place];
    if (place < columns.rows() && std::abs(pivoted.matrixR()(place, place)) >= 1) {
      evidence[cost] = Evidence::kEnough;
    } else if (columns.col(cost).norm() >= 1) {
      evidence[cost] = Evidence::kConfounded;
    }
  }
  return evidence;
}

}  // namespace slicesim
