#include "collectives/algorithms/colours.h"

#include <algorithm>

#include "collectives/algorithms/box.h"

namespace slicesim {
namespace {

struct Colour {
  std::vector<int> axes;  // In the order in which it takes them.
  Piece piece;
};

std::vector<Colour> ColoursOf(std::vector<int> axes) {
  std::vector<Colour> colours;
  const double count = static_cast<double>(axes.size());
  for (int colour = 0; colour < count; ++colour) {
    colours.push_back({axes, {colour / count, (colour + 1) / count}});
    std::ranges::rotate(axes, axes.begin() + 1);
  }
  return colours;
}

}  // namespace

std::optional<Schedule> TorusAllGather(const Team& team) {
  const std::optional<ChipBox> box = AsBox(team);
  if (!box) return std::nullopt;
  const Grid grid(team, *box);
  const std::vector<Colour> colours = ColoursOf(box->LongAxes());
  Schedule schedule(colours.size());
  for (const Colour& colour : colours) {
    std::vector<int> gathered;
    double share = 1.0 / team.size() / colours.size();
    for (const int axis : colour.axes) {
      const auto held = [grid, gathered](int member) { return grid.Reach(member, gathered); };
      const int period = grid.Period(axis, gathered);
      schedule[gathered.size()].push_back(
          GatherAlong(grid.lanes(axis), period, {held, colour.piece, share}));
      gathered.push_back(axis);
      share *= period;
    }
  }
  return Then(std::move(schedule), grid.SwapBetweenCores());
}

std::optional<Schedule> TorusScatter(const Team& team) {
  const std::optional<ChipBox> box = AsBox(team);
  if (!box || box->LongAxes().empty()) return std::nullopt;
  const Grid grid(team, *box);
  if (grid.twisted()) return std::nullopt;
  std::vector<Colour> colours = ColoursOf(box->LongAxes());
  Schedule schedule(colours.size() + box->lengths[kCoreAxis] - 1);
  for (Colour& colour : colours) {
    colour.axes.push_back(kCoreAxis);
    std::vector<int> holders = {0};
    for (size_t phase = 0; phase < schedule.size(); ++phase) {
      Pattern pattern;
      for (const int holder : holders) {
        for (const int member : grid.Reach(holder, std::span(colour.axes).subspan(phase, 1))) {
          if (member != holder) pattern.transfers.push_back({holder, member});
        }
      }
      for (const Transfer& transfer : pattern.transfers) holders.push_back(transfer.to);
      const CargoRule cargo = [grid, colour, phase](const Transfer& transfer, int, int) {
        return PartsOf(grid.Reach(transfer.to, std::span(colour.axes).subspan(phase + 1)),
                       colour.piece);
      };
      schedule[phase].push_back({{std::make_shared<const Pattern>(std::move(pattern)), 1,
                                  1.0 / holders.size() / colours.size(), cargo}});
    }
  }
  return schedule;
}

}  // namespace slicesim
