#include "sim/search/plan/rentals.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/errors.h"
#include "base/limits.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "topology/catalogue.h"
#include "topology/slice_shapes.h"

namespace slicesim {
namespace {

using PriceList = std::map<std::string, proto::PlanResult::Price>;

void SetPrice(const std::string& generation, double usd, const std::string& source,
              PriceList& prices) {
  proto::PlanResult::Price& price = prices[generation];
  price.set_generation(generation);
  price.set_usd_per_chip_hour(usd);
  price.set_source(source);
}

absl::Status ApplyPrice(const std::string& text, PriceList& prices) {
  const std::pair<std::string, std::string> sides = absl::StrSplit(text, absl::MaxSplits('=', 1));
  const double usd = ParseNumber(sides.second).value_or(0);
  if (usd <= 0) {
    return BadInput("--price " + Quoted(text) + " has no price above 0",
                    "give a generation and the USD for a chip and an hour, as in v5p=2.94");
  }
  const absl::StatusOr<const proto::Generation*> generation = FindGeneration(sides.first);
  if (!generation.ok()) return AtPlace("--price", generation.status());
  SetPrice((*generation)->name(), usd, "--price", prices);
  return absl::OkStatus();
}

absl::StatusOr<PriceList> PricesFor(const PlanRequest& request) {
  constexpr char kKey[] = "hardware.usd_per_chip_hour";
  const proto::Hardware& given = request.base.spec.hardware();
  if (given.has_usd_per_chip_hour() && given.usd_per_chip_hour() == 0)
    return BadInput("chips that cost nothing cannot be ranked by cost", "give a price above 0");
  PriceList prices;
  for (const proto::Generation& generation : Generations()) {
    const auto source =
        std::ranges::find(generation.sources(), kKey, &proto::Generation::Source::figure);
    if (given.has_usd_per_chip_hour()) {
      SetPrice(generation.name(), given.usd_per_chip_hour(), absl::StrCat("--set ", kKey), prices);
    } else {
      SetPrice(generation.name(), generation.hardware().usd_per_chip_hour(), source->source(),
               prices);
    }
  }
  for (const std::string& text : request.prices) RETURN_IF_ERROR(ApplyPrice(text, prices));
  return prices;
}

// With fewer tokens a step than this on each device, more chips are no faster. But a large model
// with a small batch needs them for their memory.
double MostUsefulChips(const proto::Generation& generation, const proto::Train& train,
                       double parameters) {
  constexpr double kLeastTokensPerDevice = 1024;
  constexpr double kAmpleBytesPerParameter = 64;
  constexpr double kAlwaysTried = 8;
  const double devices = std::max(
      {kAlwaysTried, 1.0 * train.global_batch() * train.sequence_length() / kLeastTokensPerDevice,
       kAmpleBytesPerParameter * parameters / generation.usable_hbm_per_device()});
  return std::min<double>(kMaxChips, devices / generation.devices_per_chip());
}

class MarketBuilder {
 public:
  MarketBuilder(const PlanRequest& request, PriceList prices, double parameters)
      : request_(request), prices_(std::move(prices)), parameters_(parameters) {}

  void AddGeneration(const proto::Generation& generation) {
    const double most =
        MostUsefulChips(generation, request_.base.spec.workload().train(), parameters_);
    std::map<int, int, std::greater<>> slices_by_chips;
    for (int size = std::min<double>(most, generation.largest_slice_chips()); size > 0; --size) {
      if (SoldShapes(generation, size).empty()) continue;
      for (int slices = 1; slices <= request_.max_slices && slices * size <= most; ++slices)
        slices_by_chips.try_emplace(slices * size, slices);
    }
    const size_t largest = market_.rentals.size();
    for (const auto& [chips, slices] : slices_by_chips)
      Add(generation.name(), generation, SoldShapes(generation, chips / slices), slices);
    if (slices_by_chips.empty()) return;
    const auto [chips, slices] = *slices_by_chips.begin();
    const int with_another_slice = chips + chips / slices;
    if (slices == request_.max_slices && with_another_slice <= most)
      market_.rentals[largest].limit = ChipLimit::kMaxSlices;
  }

  void AddType(const std::string& name, const AcceleratorType& type) {
    const int most = std::min(request_.max_slices, kMaxChips / Volume(type.default_shape));
    const size_t largest = market_.rentals.size();
    for (int slices = most; slices > 0; --slices)
      Add(name, *type.generation, {type.default_shape}, slices);
    if (most > 0 &&
        (most + 1) * Volume(type.default_shape) <=
            MostUsefulChips(*type.generation, request_.base.spec.workload().train(), parameters_))
      market_.rentals[largest].limit = ChipLimit::kTypeAndMaxSlices;
  }

  Market Build() && { return std::move(market_); }

 private:
  proto::Scenario On(const proto::Generation& generation, const Coordinates& shape,
                     int slices) const {
    proto::Scenario spec = request_.base.spec;
    proto::Slice& slice = *spec.mutable_slice();
    const std::vector<Coordinates> sold = SoldShapes(generation, Volume(shape));
    if (!sold.empty() && shape == sold[0]) {
      slice.set_accelerator_type(AcceleratorTypeName(generation, Volume(shape)));
    } else {
      slice.set_generation(generation.name());
      slice.set_topology(ShapeText(shape, generation.torus_axes()));
    }
    if (slices > 1) slice.set_node_count(slices);
    const double usd = prices_.at(generation.name()).usd_per_chip_hour();
    if (usd != generation.hardware().usd_per_chip_hour())
      spec.mutable_hardware()->set_usd_per_chip_hour(usd);
    return spec;
  }

  void Add(const std::string& asked_as, const proto::Generation& generation,
           const std::vector<Coordinates>& shapes, int slices) {
    if (std::ranges::count(market_.prices, generation.name(),
                           &proto::PlanResult::Price::generation) == 0)
      market_.prices.push_back(prices_.at(generation.name()));
    const bool may_twist = asked_as == generation.name() && generation.twist_offered() &&
                           !Gives(request_.base, {"slice", "twisted"});
    Rental& rental = market_.rentals.emplace_back(Rental{asked_as});
    for (const Coordinates& shape : shapes) {
      if (std::ranges::max(shape) > 2 * std::ranges::max(shapes[0])) continue;
      rental.shapes.push_back(On(generation, shape, slices));
      if (!may_twist || !CanTwist(shape)) continue;
      rental.shapes.push_back(rental.shapes.back());
      rental.shapes.back().mutable_slice()->set_twisted(true);
    }
  }

  const PlanRequest& request_;
  PriceList prices_;
  double parameters_;
  Market market_;
};

}  // namespace

absl::StatusOr<Market> MarketFor(const PlanRequest& request, double parameters) {
  ASSIGN_OR_RETURN(PriceList prices, PricesFor(request));
  MarketBuilder market(request, std::move(prices), parameters);
  if (request.machines.empty()) {
    for (const proto::Generation& generation : Generations()) market.AddGeneration(generation);
  }
  for (const std::string& name : request.machines) {
    if (const auto generation = FindGeneration(name); generation.ok()) {
      market.AddGeneration(**generation);
    } else if (const auto type = ParseAcceleratorType(name); type.ok()) {
      market.AddType(name, *type);
    } else {
      const bool has_size = name.find('-') != std::string::npos;
      return AtPlace("--machine", has_size ? type.status() : generation.status());
    }
  }
  return std::move(market).Build();
}

}  // namespace slicesim
