#include "collectives/verifier.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "base/errors.h"
#include "base/numbers.h"

namespace slicesim {
namespace {

constexpr double kHair = 1e-9;

// What one member has of one shard: a sorted list of contributions, in which one that was added
// twice stands twice. Shard s as member m started with it is contribution m * members + s.
using Sum = std::vector<int>;

// A part of a message, in the group's own member and shard numbers.
struct Move {
  int step;  // Counts through all phases and strands.
  int phase;
  int strand;
  int from;
  int to;
  int shard;
  Piece piece;
  bool adds;
};

class MoveList {
 public:
  const std::vector<Move>& moves() const { return moves_; }

  absl::Status Add(const Subcollective& subcollective, const Schedule& schedule) {
    for (const Phase& phase : schedule) {
      ++next_.phase;
      for (const Strand& strand : phase) {
        ++next_.strand;
        for (const Run& run : strand) RETURN_IF_ERROR(AddRun(subcollective, run));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status AddRun(const Subcollective& subcollective, const Run& run) {
    const int members = static_cast<int>(subcollective.teams[0].size());
    next_.adds = run.backwards;
    for (int played = 0; played < run.steps; ++played) {
      ++next_.step;
      for (const Message& message : Expand(run, played, members)) {
        double carried = 0;
        for (const Part& part : run.cargo(message.transfer, message.index, message.step)) {
          carried += (part.piece.end - part.piece.begin) / members;
          AddForEachTeam(subcollective, message, part);
        }
        if (std::abs(carried - message.share) > kHair) {
          return absl::InternalError(
              absl::StrFormat("%d sends %d a share of %g, which is priced as %g", message.from,
                              message.to, carried, message.share));
        }
      }
    }
    return absl::OkStatus();
  }

  void AddForEachTeam(const Subcollective& subcollective, const Message& message,
                      const Part& part) {
    for (int index = 0; index < subcollective.teams.size(); ++index) {
      const std::span<const int> team = subcollective.teams[index];
      for (const int shard : subcollective.shards.empty() ? team.subspan(part.shard, 1)
                                                          : subcollective.shards[part.shard]) {
        moves_.push_back({next_.step, next_.phase, next_.strand, team[message.from],
                          team[message.to], shard, part.piece, next_.adds});
      }
    }
  }

  Move next_{};
  std::vector<Move> moves_;
};

Sum AtStart(Collective collective, int members, int member, int shard) {
  const bool from_root = collective == Collective::kBroadcast || collective == Collective::kPermute;
  const bool has =
      collective == Collective::kAllGather ? member == shard : !from_root || member == 0;
  return has ? Sum{member * members + shard} : Sum{};
}

// Nothing where the collective promises nothing.
std::optional<Sum> AtEnd(Collective collective, int members, int member, int shard) {
  if (collective == Collective::kAllGather) return Sum{shard * members + shard};
  if (collective == Collective::kBroadcast || collective == Collective::kPermute) return Sum{shard};
  if (collective == Collective::kShift)
    return Sum{(member + members - 1) % members * members + shard};
  if (collective != Collective::kAllReduce && member != shard) return std::nullopt;
  Sum everyone(members);
  for (int origin = 0; origin < members; ++origin) everyone[origin] = origin * members + shard;
  return everyone;
}

// Follows one point of one shard through the moves of that shard. In an all-to-all, a member sets
// what it gets beside what it has, which the list of a sum does as well.
absl::Status Play(Collective collective, int members, int shard, double point,
                  const std::vector<Move>& moves) {
  std::vector<Sum> sums(members);
  for (int member = 0; member < members; ++member)
    sums[member] = AtStart(collective, members, member, shard);
  std::vector<Sum> before_step;
  const Move* last = nullptr;
  for (const Move& move : moves) {
    if (point < move.piece.begin || point >= move.piece.end) continue;
    if (last != nullptr && last->phase == move.phase && last->strand != move.strand) {
      return absl::InternalError(absl::StrFormat("two strands of one phase move shard %d", shard));
    }
    if (last == nullptr || last->step != move.step) before_step = sums;
    last = &move;
    const Sum& sent = before_step[move.from];
    if (sent.empty()) {
      return absl::InternalError(
          absl::StrFormat("%d sends shard %d before it has it", move.from, shard));
    }
    Sum& sum = sums[move.to];
    if (!move.adds && collective != Collective::kAllToAll) sum.clear();
    std::ranges::inplace_merge(sum, sum.insert(sum.end(), sent.begin(), sent.end()));
  }
  for (int member = 0; member < members; ++member) {
    const std::optional<Sum> promised = AtEnd(collective, members, member, shard);
    if (!promised || sums[member] == *promised) continue;
    const bool twice = std::ranges::adjacent_find(sums[member]) != sums[member].end();
    return absl::InternalError(absl::StrFormat(
        "%d ends with %s in shard %d", member,
        twice ? "a contribution counted twice" : "a contribution missing or wrong", shard));
  }
  return absl::OkStatus();
}

// One point from each stretch of the shard that the moves treat alike.
std::vector<double> TellingPoints(const std::vector<Move>& moves) {
  std::vector<double> cuts = {0, 1};
  for (const Move& move : moves) cuts.insert(cuts.end(), {move.piece.begin, move.piece.end});
  std::ranges::sort(cuts);
  std::vector<double> points;
  for (size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i] - cuts[i - 1] > kHair) points.push_back((cuts[i - 1] + cuts[i]) / 2);
  }
  return points;
}

}  // namespace

absl::Status Verify(Collective collective, int members,
                    std::span<const ScheduledSubcollective> subcollectives) {
  MoveList list;
  for (const auto& [subcollective, schedule] : subcollectives)
    RETURN_IF_ERROR(list.Add(subcollective, schedule));
  std::vector<std::vector<Move>> by_shard(members);
  for (const Move& move : list.moves()) by_shard.at(move.shard).push_back(move);
  for (int shard = 0; shard < members; ++shard) {
    for (const double point : TellingPoints(by_shard[shard])) {
      RETURN_IF_ERROR(Play(collective, members, shard, point, by_shard[shard]));
    }
  }
  return absl::OkStatus();
}

absl::Status Verify(Collective collective, int members, const Schedule& schedule) {
  const Subcollective subcollective{collective, Medium::kIci, {FirstNumbers(members)}};
  return Verify(collective, members, std::array{ScheduledSubcollective{subcollective, schedule}});
}

}  // namespace slicesim
