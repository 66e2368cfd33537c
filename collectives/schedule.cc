#include "collectives/schedule.h"

#include <algorithm>

namespace slicesim {

Schedule Backwards(Schedule schedule) {
  std::ranges::reverse(schedule);
  for (Phase& phase : schedule) {
    for (Strand& strand : phase) {
      std::ranges::reverse(strand);
      for (Run& run : strand) run.backwards = !run.backwards;
    }
  }
  return schedule;
}

Schedule Then(Schedule first, const Schedule& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Message> Expand(const Run& run, int played, int members) {
  const int step = run.backwards ? run.steps - 1 - played : played;
  std::vector<Message> messages;
  int index = 0;
  const auto add = [&](const Transfer& transfer) {
    if (step < transfer.steps) {
      messages.push_back({run.backwards ? transfer.to : transfer.from,
                          run.backwards ? transfer.from : transfer.to, run.share * transfer.weight,
                          transfer, index, step});
    }
    ++index;
  };
  std::ranges::for_each(run.pattern->transfers, add);
  for (int from = 0; from < members && run.pattern->all_pairs; ++from) {
    for (int to = 0; to < members; ++to) {
      if (to != from) add({from, to});
    }
  }
  return messages;
}

std::vector<Part> PartsOf(const std::vector<int>& shards, Piece piece) {
  std::vector<Part> parts;
  parts.reserve(shards.size());
  for (const int shard : shards) parts.push_back({shard, piece});
  return parts;
}

}  // namespace slicesim
