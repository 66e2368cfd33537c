#include "topology/link_graph.h"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace slicesim {

namespace {

// Boost's queue for a search. It keeps what has been popped, and runs dry once `done` holds.
template <typename Done>
struct StoppingQueue {
  std::vector<int>& chips;
  Done done;
  size_t next = 0;

  // NOLINTBEGIN(readability-identifier-naming): Boost's Buffer concept.
  void push(size_t chip) { chips.push_back(static_cast<int>(chip)); }
  void pop() { ++next; }
  size_t top() const { return chips[next]; }
  bool empty() { return next == chips.size() || done(); }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace

struct HopSearch::Graph {
  boost::compressed_sparse_row_graph<> links;
  std::vector<boost::default_color_type> marks;  // By chip.
};

HopSearch::HopSearch(const Torus& torus, std::vector<double> link_shares)
    : link_shares_(std::move(link_shares)), hops_(torus.chips(), kUnreachable) {
  std::vector<std::pair<int, int>> edges;
  for (int chip = 0; chip < torus.chips(); ++chip) {
    for (int direction = 0; direction < kDirections; ++direction) {
      const int link = torus.Link(chip, direction);
      if (torus.Target(link) != kNoChip && IsUp(link)) edges.emplace_back(chip, torus.Target(link));
    }
  }
  graph_ = std::make_unique<Graph>();
  graph_->links = boost::compressed_sparse_row_graph<>(boost::edges_are_sorted, edges.begin(),
                                                       edges.end(), torus.chips());
  graph_->marks.resize(torus.chips(), boost::white_color);
}

HopSearch::~HopSearch() = default;

int HopSearch::Run(int source, std::span<const int> targets) {
  for (const int chip : reached_) {
    hops_[chip] = kUnreachable;
    graph_->marks[chip] = boost::white_color;
  }
  reached_.clear();
  hops_[source] = 0;
  size_t found = 0;
  const auto all_found = [&] {
    while (found < targets.size() && hops_[targets[found]] != kUnreachable) ++found;
    return found > 0 && found == targets.size();
  };
  StoppingQueue<decltype(all_found)> queue{reached_, all_found};
  boost::breadth_first_visit(
      graph_->links, source, queue,
      boost::make_bfs_visitor(boost::record_distances(hops_.data(), boost::on_tree_edge())),
      graph_->marks.data());
  if (!all_found()) return kUnreachable;
  return hops_[std::ranges::max(targets, {}, [&](int chip) { return hops_[chip]; })];
}

std::vector<int> HopsFrom(const Torus& torus, int source, const std::vector<double>& link_shares) {
  HopSearch search(torus, link_shares);
  search.Run(source, {});
  return search.hops();
}

// Chip 0 is a corner of every open axis, and all places on a wrapped one are alike.
int Diameter(const Torus& torus) {
  int farthest = 0;
  for (int chip = 0; chip < torus.chips(); ++chip)
    farthest = std::max(farthest, torus.Distance(0, chip));
  return farthest;
}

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
