#include "collectives/algorithms/direct.h"

namespace slicesim {

Schedule DirectSchedule(Collective collective, int members) {
  Pattern pattern;
  Run run{.share = 1.0 / members,
          .cargo = [](const Transfer& transfer, int, int) { return PartsOf({transfer.to}); }};
  if (collective == Collective::kAllToAll) {
    pattern.all_pairs = true;
  } else if (collective == Collective::kScatter) {
    for (int member = 1; member < members; ++member) pattern.transfers.push_back({0, member});
  } else {
    pattern.transfers = {collective == Collective::kPermute   ? Transfer{0, 1}
                         : collective == Collective::kOffload ? Transfer{0, kHostMember}
                                                              : Transfer{kHostMember, 0}};
    run.share = 1;
    run.cargo = [members](const Transfer&, int, int) {
      return members == 1 ? PartsOf({0}) : PartsOf({0, 1});
    };
  }
  run.pattern = std::make_shared<const Pattern>(std::move(pattern));
  return {{{run}}};
}

}  // namespace slicesim
