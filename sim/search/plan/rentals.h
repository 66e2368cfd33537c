// The machines that a plan may rent, and their prices.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/plan.pb.h"
#include "sim/search/plan/request.h"

namespace slicesim {

// What keeps a search from more chips than a rental has.
enum class ChipLimit {
  kBatch,  // More were searched too, or would have too few tokens each.
  kMaxSlices,
  kTypeAndMaxSlices,
};

// Some slices of one size.
struct Rental {
  std::string asked_as;  // The generation or the type under which it is searched.
  // The base scenario with its slice and its price: on the default shape, and then on the other
  // sold ones that are at most twice as long.
  std::vector<proto::Scenario> shapes;
  ChipLimit limit = ChipLimit::kBatch;
};

struct Market {
  std::vector<Rental> rentals;  // For each generation or type, the most chips first.
  std::vector<proto::PlanResult::Price> prices;
};

// A type comes in every number of slices. A generation comes in every number of chips that can be
// put to use, each in as few slices as hold them.
absl::StatusOr<Market> MarketFor(const PlanRequest& request, double parameters);

}  // namespace slicesim
