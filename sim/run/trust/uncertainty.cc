#include "sim/run/trust/uncertainty.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace slicesim {
namespace {

double VarianceOf(const proto::Support& support) {
  return std::pow(std::log(std::max(support.factor(), 1.0)), 2);
}

double WidenedSpread(double variance, std::span<const Novelty> novelties,
                     const proto::Support& shipped) {
  for (const Novelty& novelty : novelties) variance += novelty.doublings * VarianceOf(shipped) / 2;
  return std::sqrt(variance);
}

}  // namespace

Uncertainty UncertaintyFrom(const proto::Support& shipped, const std::string& generation,
                            std::span<const Trait> traits) {
  std::vector<Novelty> novelties = NoveltiesOf(traits, shipped);
  if (std::ranges::count(shipped.generations(), generation) == 0) {
    // Like a feature that was never measured, except that a source which is alone on its generation
    // was predicted, when left out, with no data on that generation either. That says nothing of
    // a group's only source, which the prior was chosen to suit.
    const double tested = shipped.sources() > 1 ? shipped.alone() : 0;
    novelties.push_back({2 * (1 - tested),
                         absl::StrCat(generation, ", which borrows its constants (measured: ",
                                      absl::StrJoin(shipped.generations(), ", "), ")"),
                         /*of_generation=*/true});
  }
  // One source cannot show how sources differ, so that counts as never measured.
  const double variance = VarianceOf(shipped) * (shipped.sources() > 1 ? 1 : 2);
  return {WidenedSpread(variance, novelties, shipped), std::move(novelties)};
}

Uncertainty OwnUncertaintyFrom(const proto::Support& own, const proto::Support& shipped,
                               std::span<const Trait> traits) {
  constexpr double kShippedWeight = 2;
  const double variance =
      (own.measurements() * VarianceOf(own) + kShippedWeight * VarianceOf(shipped)) /
      (own.measurements() + kShippedWeight);
  std::vector<Novelty> novelties = NoveltiesOf(traits, own);
  return {WidenedSpread(variance, novelties, shipped), std::move(novelties), own.measurements()};
}

}  // namespace slicesim
