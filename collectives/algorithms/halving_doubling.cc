#include "collectives/algorithms/halving_doubling.h"

#include <algorithm>
#include <bit>

namespace slicesim {
namespace {

// Each member holds the shards of the ranks that equal its own modulo twice the distance.
Run SwapWithPartner(int members, int held) {
  const int distance = members / held / 2;
  Pattern pattern{.symmetric = true};
  for (int member = 0; member < members; ++member)
    pattern.transfers.push_back({member, member ^ distance});
  const CargoRule cargo = [=](const Transfer& transfer, int /*index*/, int /*step*/) {
    std::vector<int> shards(held);
    for (int i = 0; i < held; ++i) shards[i] = transfer.from % (2 * distance) + i * 2 * distance;
    return PartsOf(shards);
  };
  return {std::make_shared<const Pattern>(std::move(pattern)), 1, 1.0 * held / members, cargo};
}

// Each member holds its own shard and those of the ranks just before it.
Run PassAhead(int members, int held) {
  const int sent = std::min(held, members - held);
  Pattern pattern;
  for (int member = 0; member < members; ++member) {
    pattern.transfers.push_back({member, (member + held) % members});
  }
  const CargoRule cargo = [=](const Transfer& transfer, int /*index*/, int /*step*/) {
    std::vector<int> shards(sent);
    for (int i = 0; i < sent; ++i) shards[i] = (transfer.from - i + members) % members;
    return PartsOf(shards);
  };
  return {std::make_shared<const Pattern>(std::move(pattern)), 1, 1.0 * sent / members, cargo};
}

}  // namespace

std::optional<Schedule> HalvingDoublingAllGather(const Team& team) {
  const auto step = std::has_single_bit<unsigned>(team.size()) ? SwapWithPartner : PassAhead;
  Strand strand;
  for (int held = 1; held < team.size(); held *= 2) strand.push_back(step(team.size(), held));
  return Schedule{{strand}};
}

}  // namespace slicesim
