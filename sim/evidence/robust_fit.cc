#include "sim/evidence/robust_fit.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "base/errors.h"

namespace slicesim {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// The relative error of a good measurement. Larger errors count by their size, not by its square.
constexpr double kNoise = 0.03;
// The share by which a cost is raised to find its weights.
constexpr double kProbe = 0.02;
// A weight below this is rounding.
constexpr double kNoWeight = 1e-6;
constexpr int kMostRounds = 12;
constexpr int kMostHalvings = 3;
// The fit ends when no cost would move by more than this share.
constexpr double kSettled = 2e-3;

// The model at one point.
struct FitState {
  VectorXd log_costs;
  VectorXd ratios;
  // By measurement and unknown: the share of the predicted time that grows with the cost.
  MatrixXd weights;
};

// Its square is the soft L1 loss, 2 (sqrt(1 + z^2) - 1). That is convex, so an outlier pulls no
// harder than any other miss, and a lone measurement far from the prior is still believed.
double SoftResidual(double ratio) {
  constexpr double kLeastRatio = 1e-9;
  const double z = std::log(std::max(ratio, kLeastRatio)) / kNoise;
  return z * std::sqrt(2 / (1 + std::hypot(1, z)));
}

// One for each measurement, then one for each prior.
VectorXd ResidualsOf(const FitProblem& problem, const VectorXd& log_costs, const VectorXd& ratios) {
  constexpr double kBelowLeastPenalty = 1e3;
  VectorXd residuals(ratios.size() + log_costs.size());
  residuals.head(ratios.size()) = ratios.unaryExpr(&SoftResidual);
  for (int i = 0; i < log_costs.size(); ++i) {
    const auto [prior, spread, least] = problem.unknowns[i];
    residuals[ratios.size() + i] =
        (log_costs[i] - std::log(prior)) / spread +
        kBelowLeastPenalty * std::min(log_costs[i] - std::log(least), 0.0);
  }
  return residuals;
}

double LossOf(const FitProblem& problem, const FitState& state) {
  return ResidualsOf(problem, state.log_costs, state.ratios).squaredNorm();
}

// The residuals if times were the weighted sums that they are near `around`, by the step from
// there.
struct WeightedSums : Eigen::DenseFunctor<double> {
  WeightedSums(const FitProblem& problem, const FitState& around)
      : DenseFunctor(static_cast<int>(around.log_costs.size()),
                     static_cast<int>(around.log_costs.size() + around.ratios.size())),
        problem(&problem),
        around(&around) {}

  int operator()(const VectorXd& step, VectorXd& residuals) const {
    const VectorXd growth = around->weights * step.array().expm1().matrix();
    residuals = ResidualsOf(*problem, around->log_costs + step,
                            around->ratios + around->ratios.cwiseProduct(growth));
    return 0;
  }

  const FitProblem* problem;
  const FitState* around;
};

VectorXd BestStep(const FitProblem& problem, const FitState& from) {
  constexpr int kMostEvaluations = 100'000;
  Eigen::NumericalDiff<WeightedSums> sums(WeightedSums(problem, from));
  Eigen::LevenbergMarquardt solver(sums);
  solver.setMaxfev(kMostEvaluations);
  VectorXd step = VectorXd::Zero(from.log_costs.size());
  solver.minimize(step);
  return step;
}

std::vector<double> CostsAt(const FitProblem& problem, const VectorXd& log_costs) {
  std::vector<double> costs(log_costs.size());
  for (int i = 0; i < costs.size(); ++i)
    costs[i] = std::max(std::exp(log_costs[i]), problem.unknowns[i].least);
  return costs;
}

absl::Status Evaluate(const FitProblem& problem, FitState& state) {
  const std::vector<double> costs = CostsAt(problem, state.log_costs);
  for (int row = 0; row < problem.measurements; ++row) {
    ASSIGN_OR_RETURN(state.ratios[row], problem.ratio(row, costs));
  }
  return absl::OkStatus();
}

// A measurement that once had no weight on a cost is not evaluated for it again.
absl::Status Reweigh(const FitProblem& problem, FitState& state) {
  for (int unknown = 0; unknown < state.weights.cols(); ++unknown) {
    std::vector<double> costs = CostsAt(problem, state.log_costs);
    costs[unknown] *= 1 + kProbe;
    for (int row = 0; row < problem.measurements; ++row) {
      double& weight = state.weights(row, unknown);
      if (weight == 0) continue;
      ASSIGN_OR_RETURN(const double raised, problem.ratio(row, costs));
      weight = (raised / state.ratios[row] - 1) / kProbe;
      if (!(std::abs(weight) > kNoWeight)) weight = 0;
    }
  }
  return absl::OkStatus();
}

// Takes the best step, or as much of it as lowers the true loss. Returns whether it moved far.
absl::StatusOr<bool> Advance(const FitProblem& problem, FitState& state) {
  VectorXd step = BestStep(problem, state);
  for (int halvings = 0; halvings <= kMostHalvings; ++halvings, step /= 2) {
    FitState next = state;
    next.log_costs += step;
    RETURN_IF_ERROR(Evaluate(problem, next));
    if (LossOf(problem, next) >= LossOf(problem, state)) continue;
    state = std::move(next);
    return step.cwiseAbs().maxCoeff() > kSettled;
  }
  return false;
}

// By measurement and unknown: how many times its noise a measurement moves when the cost moves by
// the spread of its prior. From a norm of 1, the measurements say more than the prior does.
MatrixXd LeverageOf(const FitProblem& problem, const FitState& state) {
  MatrixXd leverage = state.weights / kNoise;
  for (int i = 0; i < leverage.cols(); ++i) leverage.col(i) *= problem.unknowns[i].spread;
  return leverage;
}

// Pivoting takes the unknowns in the order of the leverage that those before them leave.
void JudgeEvidence(const MatrixXd& leverage, std::vector<Estimate>& estimates) {
  const Eigen::ColPivHouseholderQR<MatrixXd> pivoted(leverage);
  for (int place = 0; place < leverage.cols(); ++place) {
    const int unknown = pivoted.colsPermutation().indices()[place];
    const bool enough = place < leverage.rows() && std::abs(pivoted.matrixR()(place, place)) >= 1;
    estimates[unknown].evidence = enough                              ? Evidence::kEnough
                                  : leverage.col(unknown).norm() >= 1 ? Evidence::kConfounded
                                                                      : Evidence::kTooSlight;
  }
}

// The scatter of the measurements about the fit, in units of their assumed noise, and at least 1.
double ScatterOf(const FitState& state) {
  constexpr double kDeviationsPerMedian = 1.4826;  // Of a normal distribution.
  VectorXd misses = state.ratios.array().log().abs();
  std::sort(misses.begin(), misses.end());
  return std::max(1.0, kDeviationsPerMedian * misses[misses.size() / 2] / kNoise);
}

std::vector<Estimate> EstimatesAt(const FitProblem& problem, const FitState& state) {
  const std::vector<double> costs = CostsAt(problem, state.log_costs);
  const MatrixXd leverage = LeverageOf(problem, state);
  const MatrixXd priors = MatrixXd::Identity(leverage.cols(), leverage.cols());
  const MatrixXd precision =
      leverage.transpose() * leverage / std::pow(ScatterOf(state), 2) + priors;
  const MatrixXd covariance = precision.llt().solve(priors);
  std::vector<Estimate> estimates(costs.size());
  for (int i = 0; i < costs.size(); ++i) {
    estimates[i] = {.cost = costs[i],
                    .uncertainty = std::sqrt(covariance(i, i)) * problem.unknowns[i].spread,
                    .measurements = static_cast<int>(state.weights.col(i).count())};
  }
  JudgeEvidence(leverage, estimates);
  return estimates;
}

}  // namespace

absl::StatusOr<std::vector<Estimate>> FitRobustly(const FitProblem& problem) {
  const int unknowns = static_cast<int>(problem.unknowns.size());
  if (unknowns == 0 || problem.measurements == 0) return std::vector<Estimate>(unknowns);
  FitState state{VectorXd(unknowns), VectorXd(problem.measurements),
                 MatrixXd::Ones(problem.measurements, unknowns)};
  for (int i = 0; i < unknowns; ++i) state.log_costs[i] = std::log(problem.unknowns[i].prior);
  RETURN_IF_ERROR(Evaluate(problem, state));
  bool moving = true;
  for (int round = 0; round < kMostRounds && moving; ++round) {
    RETURN_IF_ERROR(Reweigh(problem, state));
    ASSIGN_OR_RETURN(moving, Advance(problem, state));
  }
  return EstimatesAt(problem, state);
}

}  // namespace slicesim
