#include "collectives/algorithms/link_balance.h"

#include <algorithm>
#include <bit>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/edmonds_karp_max_flow.hpp>

namespace slicesim {
namespace {

// Divisible by every number of links, so that all flows are whole numbers.
constexpr int64_t kUnitsPerShard = 2520;

using FlowTraits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using FlowEdge = FlowTraits::edge_descriptor;
using FlowGraph = boost::adjacency_list<
    boost::vecS, boost::vecS, boost::directedS, boost::no_property,
    boost::property<boost::edge_capacity_t, int64_t,
                    boost::property<boost::edge_residual_capacity_t, int64_t,
                                    boost::property<boost::edge_reverse_t, FlowEdge>>>>;

FlowEdge AddPipe(FlowGraph& graph, int from, int to, int64_t capacity) {
  const FlowEdge edge = boost::add_edge(from, to, capacity, graph).first;
  const FlowEdge reverse = boost::add_edge(to, from, int64_t{0}, graph).first;
  boost::put(boost::edge_reverse, graph, edge, reverse);
  boost::put(boost::edge_reverse, graph, reverse, edge);
  return edge;
}

// By Hall's theorem: the most that any set of links must bring, per link.
int64_t LeastPeak(const std::map<LinkSet, int>& shards, int links) {
  int64_t peak = 0;
  for (LinkSet subset = 1; subset < 1U << links; ++subset) {
    int64_t confined = 0;
    for (const auto& [set, count] : shards) confined += (set & ~subset) == 0 ? count : 0;
    peak = std::max(peak, confined * kUnitsPerShard / std::popcount(subset));
  }
  return peak;
}

}  // namespace

std::map<LinkSet, std::vector<double>> BalanceOverLinks(const std::map<LinkSet, int>& shards,
                                                        int links) {
  // Vertices: the links, the source, the sink, and the sets.
  const int source = links;
  const int sink = links + 1;
  FlowGraph graph(links + 2 + shards.size());
  const int64_t peak = LeastPeak(shards, links);
  for (int link = 0; link < links; ++link) AddPipe(graph, link, sink, peak);
  std::vector<std::tuple<LinkSet, int, FlowEdge>> pipes;
  int vertex = sink;
  for (const auto& [set, count] : shards) {
    AddPipe(graph, source, ++vertex, count * kUnitsPerShard);
    for (int link = 0; link < links; ++link) {
      if ((set >> link & 1U) != 0)
        pipes.emplace_back(set, link, AddPipe(graph, vertex, link, peak));
    }
  }
  boost::edmonds_karp_max_flow(graph, source, sink);
  std::map<LinkSet, std::vector<double>> shares;
  for (const auto& [set, link, edge] : pipes) {
    const int64_t flow = peak - boost::get(boost::edge_residual_capacity, graph, edge);
    shares[set].resize(links);
    shares[set][link] = static_cast<double>(flow) / (shards.at(set) * kUnitsPerShard);
  }
  return shares;
}

}  // namespace slicesim
