#include "collectives/algorithms/direct.h"

#include <numeric>

namespace slicesim {
namespace {

Pattern DirectPattern(Collective collective, int members) {
  Pattern pattern{.all_pairs = collective == Collective::kAllToAll};
  std::vector<Transfer>& transfers = pattern.transfers;
  if (collective == Collective::kPermute) transfers = {{0, 1}};
  if (collective == Collective::kOffload) transfers = {{0, kHostMember}};
  if (collective == Collective::kReload) transfers = {{kHostMember, 0}};
  for (int member = 0; member < members; ++member) {
    if (collective == Collective::kShift) transfers.push_back({member, (member + 1) % members});
    if (collective == Collective::kScatter && member > 0) transfers.push_back({0, member});
  }
  return pattern;
}

}  // namespace

Schedule DirectSchedule(Collective collective, int members) {
  const bool sends_shards =
      collective == Collective::kAllToAll || collective == Collective::kScatter;
  const CargoRule cargo = [=](const Transfer& transfer, int /*index*/, int /*step*/) {
    std::vector<int> shards(sends_shards ? 1 : members);
    std::iota(shards.begin(), shards.end(), sends_shards ? transfer.to : 0);
    return PartsOf(shards);
  };
  const auto pattern = std::make_shared<const Pattern>(DirectPattern(collective, members));
  return {{{Run{pattern, 1, sends_shards ? 1.0 / members : 1, cargo}}}};
}

}  // namespace slicesim
