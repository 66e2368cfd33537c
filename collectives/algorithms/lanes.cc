#include "collectives/algorithms/lanes.h"

#include <algorithm>

namespace slicesim {
namespace {

// In step t a member passes on what started t places behind it. `halved` sends the first half
// forwards and the second half backwards.
Run PassOn(const std::shared_ptr<const Lanes>& lanes, const Holding& holding, int first_step,
           int steps, bool halved) {
  const CargoRule cargo = [=](const Transfer& transfer, int index, int step) {
    const bool forwards = index < lanes->pattern->transfers.size() / 2;
    int origin = transfer.from;
    for (int i = 0; i < first_step + step; ++i)
      origin = (forwards ? lanes->previous : lanes->next)[origin];
    Piece piece = holding.piece;
    if (halved) (forwards ? piece.end : piece.begin) = (piece.begin + piece.end) / 2;
    return PartsOf(holding.shards(origin), piece);
  };
  return {lanes->pattern, steps, halved ? holding.share / 2 : holding.share, cargo};
}

}  // namespace

std::shared_ptr<const Lanes> MakeRings(std::vector<int> next,
                                       std::optional<int> whole_lines_along) {
  const int members = static_cast<int>(next.size());
  Lanes lanes{.next = std::move(next), .previous = std::vector<int>(members), .closed = true};
  Pattern pattern{.transfers = std::vector<Transfer>(2 * members),
                  .symmetric = true,
                  .whole_lines_along = whole_lines_along};
  for (int member = 0; member < members; ++member) {
    const int follower = lanes.next[member];
    lanes.previous[follower] = member;
    pattern.transfers[member] = {member, follower};
    pattern.transfers[members + member] = {follower, member};
  }
  lanes.pattern = std::make_shared<const Pattern>(std::move(pattern));
  return std::make_shared<const Lanes>(std::move(lanes));
}

std::shared_ptr<const Lanes> MakeLanes(std::span<const int> order, int length, bool closed,
                                       std::optional<int> whole_lines_along) {
  std::vector<int> next(order.size(), kLaneEnd);
  for (size_t first = 0; first < order.size(); first += length) {
    for (size_t i = first; i + 1 < first + length; ++i) next[order[i]] = order[i + 1];
    if (closed) next[order[first + length - 1]] = order[first];
  }
  if (closed) return MakeRings(std::move(next), whole_lines_along);

  // A member of a line has nothing more to pass on once the holding from the end has gone by.
  Lanes lanes{.next = std::move(next), .previous = std::vector<int>(order.size(), kLaneEnd)};
  Pattern pattern{.symmetric = length == 2, .whole_lines_along = whole_lines_along};
  std::vector<Transfer> backwards;
  for (size_t i = 0; i < order.size(); ++i) {
    const int position = static_cast<int>(i % length);
    if (position == 0) continue;
    lanes.previous[order[i]] = order[i - 1];
    pattern.transfers.push_back({order[i - 1], order[i], 1, position});
    backwards.push_back({order[i], order[i - 1], 1, length - position});
  }
  pattern.transfers.insert(pattern.transfers.end(), backwards.begin(), backwards.end());
  lanes.pattern = std::make_shared<const Pattern>(std::move(pattern));
  return std::make_shared<const Lanes>(std::move(lanes));
}

bool ClosesIntoRing(const Team& team, std::span<const int> lane) {
  if (lane.size() <= 2) return false;
  const int gap = team.Distance(lane.back(), lane.front());
  const auto as_far = [&](int a, int b) { return team.Distance(a, b) >= gap; };
  return std::ranges::adjacent_find(lane, as_far) != lane.end();
}

Strand GatherAlong(const std::shared_ptr<const Lanes>& lanes, int length, const Holding& holding) {
  const int whole_steps = lanes->closed ? (length - 1) / 2 : length - 1;
  Strand strand;
  if (whole_steps > 0) strand.push_back(PassOn(lanes, holding, 0, whole_steps, /*halved=*/false));
  if (lanes->closed && length % 2 == 0) {
    strand.push_back(PassOn(lanes, holding, whole_steps, 1, /*halved=*/true));
  }
  return strand;
}

}  // namespace slicesim
