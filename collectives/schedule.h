// A collective as data. Its cost, its proof and its replay as flows all come from this.
//
// A team has members 0 to N - 1, and each has a buffer of N shards.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

namespace slicesim {

// In place of a member: the host of the member at the transfer's other end.
inline constexpr int kHostMember = -1;

struct Transfer {
  int from;
  int to;
  double weight = 1;
  // It takes part in this many steps of its run, from the first.
  int steps = std::numeric_limits<int>::max();
};

// Who sends to whom in a step. Runs share patterns, so that each is routed once.
struct Pattern {
  std::vector<Transfer> transfers;
  // In place of `transfers`: every member sends to every other, with weight 1.
  bool all_pairs = false;
  // Swapping senders and receivers gives the same pattern.
  bool symmetric = false;
  // Set if the transfers repeat on whole lines of chips along this physical axis, and take in every
  // device there. No other team is then on those lines, so in a healthy slice one stands for all.
  std::optional<int> whole_lines_along;
};

// The stretch [begin, end) of a shard, as shares of its length.
struct Piece {
  double begin = 0;
  double end = 1;
};

struct Part {
  int shard;
  Piece piece;
};

// What moves in a step of a run, given the transfer and its index in the pattern.
using CargoRule = std::function<std::vector<Part>(const Transfer&, int index, int step)>;

// Steps that follow one pattern. All transfers of a step end before the next step starts.
struct Run {
  std::shared_ptr<const Pattern> pattern;
  int steps = 1;
  // The share of the buffer that a transfer of weight 1 carries in each step.
  double share = 0;
  CargoRule cargo;
  // Played from the last step to the first, with each transfer from `to` to `from`, and added to
  // what the receiver has. That turns an all-gather into a reduce-scatter.
  bool backwards = false;
};

using Strand = std::vector<Run>;
// Strands run side by side on different data. A phase ends with its slowest strand.
using Phase = std::vector<Strand>;
using Schedule = std::vector<Phase>;

Schedule Backwards(Schedule schedule);
Schedule Then(Schedule first, const Schedule& second);

// A transfer as it happens in one step.
struct Message {
  int from;
  int to;
  double share;  // Of the buffer.
  // The arguments of the run's cargo rule.
  Transfer transfer;
  int index;
  int step;
};

// The messages of the `played`-th step of a run, in a team of `members`.
std::vector<Message> Expand(const Run& run, int played, int members);

// The shards, each with the same piece.
std::vector<Part> PartsOf(const std::vector<int>& shards, Piece piece = {});

}  // namespace slicesim
