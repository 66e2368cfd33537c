// What a collective does, apart from how.
#pragma once

namespace slicesim {

enum class Collective {
  kAllReduce,
  kReduceScatter,
  kAllGather,
  kAllToAll,
  kPermute,    // A group is a sender and its receiver.
  kShift,      // The pairs of a permute that form a cycle, in step: each member sends to the next.
  kBroadcast,  // From the group's first member.
  kScatter,    // The first half of a broadcast: the first member sends each member its shard.
  kOffload,    // A group is one device, which copies to its host over PCIe.
  kReload,     // The same, from its host.
};

// "all_reduce".
const char* NameOf(Collective collective);

constexpr bool IsHostCopy(Collective collective) {
  return collective == Collective::kOffload || collective == Collective::kReload;
}

// What one of `members` devices sends, as a share of the buffer: the factor by which nccl-tests
// turns algorithm bandwidth into bus bandwidth.
double BusFactor(Collective collective, int members);

}  // namespace slicesim
