// The fit on made-up responses, whose answers follow from arithmetic.
#include <algorithm>
#include <cmath>

#include "sim/evidence/constant_fit.h"
#include "sim/evidence/support.h"
#include "test/support/catch.h"
#include "topology/catalogue.h"

namespace slicesim {
namespace {

// Two costs, of 1 before any measurement, with priors too wide to matter.
FitProblem TwoFreeCosts(double least = 0) {
  return {.unknowns = {{100}, {100}}, .costs = {{1, least, {0}}, {1, least, {1}}}};
}

// A time of `a` times the first cost plus `b` times the second.
Observation SumOf(double a, double b, double measured) {
  return {.ratio = (a + b) / measured,
          .terms = {{0, 1, a / (a + b)}, {1, 1, b / (a + b)}},
          .noise = 0.03};
}

int IndexOfConstant(const std::string& name) {
  return static_cast<int>(std::ranges::find(Constants(), name, &Constant::name) -
                          Constants().begin());
}

// A run whose whole time is in proportion to one cost, which is `times` its prior.
FitRow RowSeeing(const std::string& constant, double times, const std::string& generation,
                 const std::string& project, const char* group = "dense") {
  Response response{CostsOf(PriorCalibration()), 1 / times,
                    std::vector<double>(Constants().size())};
  response.shares[IndexOfConstant(constant)] = 1;
  const FitTurn turn = FindGroup(group)->whole ? FitTurn::kComputing : FitTurn::kCollectives;
  return {generation, project, FindGroup(group), turn, response};
}

// Over its prior.
double Pooled(const std::vector<FitRow>& rows, const std::string& constant,
              const std::string& generation) {
  const Costs prior = CostsOf(PriorCalibration());
  const std::vector<std::string> generations = {"v4", "v5e", "v5p"};
  const int index = IndexOfConstant(constant);
  return FitPooled(rows, generations, prior).at(generation)[index].cost / prior[index];
}

TEST_CASE("The fit solves two sums for their two costs") {
  FitProblem problem = TwoFreeCosts();
  problem.observations = {SumOf(1, 1, 2 + 5), SumOf(4, 1, 4 * 2 + 5)};
  const std::vector<Estimate> found = FitRobustly(problem);
  REQUIRE(found[0].cost == Approx(2).epsilon(0.002));
  REQUIRE(found[1].cost == Approx(5).epsilon(0.002));
}

TEST_CASE("The fit's standard error is the noise over the root of the count") {
  FitProblem problem = TwoFreeCosts();
  problem.observations.assign(9, SumOf(1, 0, 2));
  REQUIRE(FitRobustly(problem)[0].uncertainty == Approx(0.03 / 3).epsilon(0.001));
}

TEST_CASE("The fit gives an outlier the same pull however far out it is") {
  // Four rows at z noises balance a pull of 1 where 4 z / sqrt(1 + z^2) = 1.
  FitProblem problem = TwoFreeCosts();
  problem.observations.assign(4, SumOf(1, 0, 2));
  problem.observations.push_back(SumOf(1, 0, GENERATE(10, 1000)));
  REQUIRE(FitRobustly(problem)[0].cost ==
          Approx(2 * std::exp(0.03 / std::sqrt(15))).epsilon(0.001));
}

TEST_CASE("The fit holds a cost at its limit, and the other makes up for it") {
  FitProblem problem = TwoFreeCosts(/*least=*/1);
  problem.observations = {SumOf(1, 0, 0.5), SumOf(1, 1, 4)};
  const std::vector<Estimate> found = FitRobustly(problem);
  REQUIRE(found[0].cost == 1);
  REQUIRE(found[1].cost == Approx(3).epsilon(0.002));
}

TEST_CASE("The fit claims only one of two costs that act alike, and none that hardly acts") {
  const std::vector<std::vector<double>> leverage = {{2, 4, 0}, {3, 6, 0}, {0, 0, 0.5}};
  REQUIRE(JudgeEvidence(leverage) ==
          std::vector{Evidence::kConfounded, Evidence::kEnough, Evidence::kTooSlight});
}

TEST_CASE("The fit lets three sources of one row outvote one of thirty") {
  std::vector<FitRow> rows(30, RowSeeing("matmul_efficiency", 1.5, "v4", "many"));
  for (const char* project : {"a", "b", "c"})
    rows.push_back(RowSeeing("matmul_efficiency", 1.1, "v4", project));
  REQUIRE(Pooled(rows, "matmul_efficiency", "v4") == Approx(1.1).epsilon(0.03));
}

TEST_CASE("The fit gives a generation without data what the others share") {
  const std::vector<FitRow> rows = {RowSeeing("matmul_efficiency", 1.2, "v4", "a"),
                                    RowSeeing("matmul_efficiency", 1.4, "v5e", "b")};
  // The mean of the logarithms, shrunk by the prior: each has a variance of 0.1^2 + 2 x 0.03^2.
  const double shrink = 0.25 * 0.25 / (0.25 * 0.25 + (0.01 + 0.0018) / 2);
  REQUIRE(std::log(Pooled(rows, "matmul_efficiency", "v5p")) ==
          Approx(shrink * std::log(1.2 * 1.4) / 2).epsilon(0.02));
  REQUIRE(Pooled(rows, "matmul_efficiency", "v4") > 1.2);
  REQUIRE(Pooled(rows, "matmul_efficiency", "v5e") < 1.4);
}

TEST_CASE("The fit gives untuned software the same constants on every generation") {
  const std::vector<FitRow> rows = {RowSeeing("untuned_overlap", 1.2, "v4", "a", "untuned"),
                                    RowSeeing("untuned_overlap", 1.6, "v5e", "b", "untuned")};
  REQUIRE(Pooled(rows, "untuned_overlap", "v4") > 1.2);
  REQUIRE(Pooled(rows, "untuned_overlap", "v4") == Pooled(rows, "untuned_overlap", "v5e"));
}

TEST_CASE("The fit does not let steps bend a constant that collectives have seen") {
  std::vector<FitRow> rows = {RowSeeing("link_efficiency", 1.1, "v4", "a", "ici")};
  const double by_collectives = Pooled(rows, "link_efficiency", "v5e");
  rows.insert(rows.end(), 5, RowSeeing("link_efficiency", 3, "v5e", "b"));
  REQUIRE(Pooled(rows, "link_efficiency", "v5e") == by_collectives);
}

TEST_CASE("The fit lets composed runs decide only what steps have not seen") {
  std::vector<FitRow> rows = {RowSeeing("matmul_efficiency", 1.1, "v4", "a")};
  const double by_steps = Pooled(rows, "matmul_efficiency", "v4");
  for (const char* constant : {"matmul_efficiency", "kernel_overhead"}) {
    rows.push_back(RowSeeing(constant, 2, "v4", /*project=*/constant));
    rows.back().turn = FitTurn::kComposed;
  }
  REQUIRE(Pooled(rows, "matmul_efficiency", "v4") == by_steps);
  REQUIRE(Pooled(rows, "kernel_overhead", "v4") == Approx(2).epsilon(0.01));
}

TEST_CASE("The fit's sums stay the same when written about other costs") {
  // A time of 1 + 3, of which the first term triples.
  const Response moved = Response{{1, 1}, 4, {0.25, 0.75}}.MovedTo({3, 1});
  REQUIRE(moved.ratio == Approx(6));
  REQUIRE(moved.shares == std::vector{0.5, 0.5});
}

TEST_CASE("The fit's factor counts each source alike, and errors either way") {
  // The lone row is half of the weight, though 1 of 21 rows.
  std::vector<SourcedError> errors(20, {"many", 0.01});
  errors.push_back({"lone", -0.2});
  REQUIRE(FactorHolding(0.9, errors) == Approx(1 / 0.8));
  errors.back().project = "many";
  REQUIRE(FactorHolding(0.9, errors) == Approx(1.01));
}

}  // namespace
}  // namespace slicesim
