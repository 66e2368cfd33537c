#include "collectives/collective.h"

#include <array>

namespace slicesim {

const char* NameOf(Collective collective) {
  static constexpr std::array kNames = {"all_reduce", "reduce_scatter", "all_gather", "all_to_all",
                                        "permute",    "permute",        "broadcast",  "scatter",
                                        "offload",    "reload"};
  return kNames.at(static_cast<int>(collective));
}

double BusFactor(Collective collective, int members) {
  const double others = (members - 1.0) / members;
  switch (collective) {
    case Collective::kAllReduce:
      return 2 * others;
    case Collective::kReduceScatter:
    case Collective::kAllGather:
    case Collective::kAllToAll:
    case Collective::kScatter:
      return others;
    case Collective::kPermute:
    case Collective::kShift:
    case Collective::kBroadcast:
    case Collective::kOffload:
    case Collective::kReload:
      break;
  }
  return 1;
}

}  // namespace slicesim
