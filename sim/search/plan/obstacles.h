// Why nothing can run on some machines, for a user who expected it to.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/units.h"
#include "topology/machine.h"

namespace slicesim {

// What ruled out the candidates of one rental.
struct Obstacles {
  std::string invalid;                   // The first layout that the model's shape forbids.
  std::string refusal;                   // The first that MaxText, or the simulation, refuses.
  Bytes least_peak = Bytes::Infinite();  // Of those that do not clearly fit.
  bool too_slow = false;                 // Whether one might run, but lost on time.

  // That of the candidates that came furthest. Empty if one was only too slow.
  std::string InWords(const Machine& machine, int global_batch) const;
};

// For each generation or type: why nothing can run on any of its rentals.
class ObstacleLog {
 public:
  // An empty obstacle says that something can run. What a search met says more than what ruled a
  // rental out at once. Otherwise the first stands, which is that of the most chips.
  void Note(const std::string& asked_as, const std::string& obstacle, bool searched = true);

  // "v5e: no step clearly fits ...".
  std::vector<std::string> Lines() const;

 private:
  struct Entry {
    int weight;
    std::string obstacle;
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace slicesim
