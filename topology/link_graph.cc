#include "topology/link_graph.h"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace slicesim {

std::vector<int> HopsFrom(const Torus& torus, int source, const std::vector<double>& link_shares) {
  std::vector<std::pair<int, int>> edges;
  for (int chip = 0; chip < torus.chips(); ++chip) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const int link = torus.Link(chip, direction);
      if (torus.Target(link) != kNoChip && (link_shares.empty() || link_shares[link] > 0)) {
        edges.emplace_back(chip, torus.Target(link));
      }
    }
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(),
                                                   edges.end(), torus.chips());
  std::vector<int> hops(torus.chips(), kUnreachable);
  hops[source] = 0;
  const auto recorder = boost::record_distances(hops.data(), boost::on_tree_edge());
  boost::breadth_first_search(graph, source, boost::visitor(boost::make_bfs_visitor(recorder)));
  return hops;
}

// Chip 0 is a corner of every open axis, and all places on a wrapped one are alike.
int Diameter(const Torus& torus) { return std::ranges::max(HopsFrom(torus, 0)); }

int LinksIntoSlab(const Torus& torus, int axis, int begin, int end) {
  const int length = torus.shape()[axis];
  if (!torus.twisted()) {
    const int faces = end - begin == length ? 0
                      : torus.wraps(axis)   ? 2
                                            : (begin > 0 ? 1 : 0) + (end < length ? 1 : 0);
    return faces * torus.chips() / length;
  }
  const auto inside = [&](int chip) {
    const int at = torus.CoordinatesOf(chip)[axis];
    return begin <= at && at < end;
  };
  int links = 0;
  for (int link = 0; link < torus.link_slots(); ++link) {
    if (inside(torus.Target(link)) && !inside(torus.Source(link))) ++links;
  }
  return links;
}

int BisectionLinks(const Torus& torus) {
  int fewest = 0;
  for (int axis = 0; axis < kAxes; ++axis) {
    if (torus.shape()[axis] == 1) continue;
    const int links = LinksIntoSlab(torus, axis, 0, torus.shape()[axis] / 2);
    fewest = fewest == 0 ? links : std::min(fewest, links);
  }
  return fewest;
}

}  // namespace slicesim
