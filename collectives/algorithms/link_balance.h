// Shares out shards among the links that could bring them, so that the fullest link is as empty as
// it can be.
#pragma once

#include <map>
#include <vector>

namespace slicesim {

// Bit i stands for link i.
using LinkSet = unsigned;

// Given how many shards can come over each set of at most 9 links, returns for each set the share
// of each such shard that comes over each link.
std::map<LinkSet, std::vector<double>> BalanceOverLinks(const std::map<LinkSet, int>& shards,
                                                        int links);

}  // namespace slicesim
