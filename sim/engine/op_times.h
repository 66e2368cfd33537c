#pragma once

#include <vector>

#include "sim/engine/folding.h"
#include "sim/engine/outcome.h"
#include "sim/engine/program.h"

namespace slicesim {

// How long each op took in each class of groups or, if it is no collective, of devices.
class OpTimes {
 public:
  OpTimes(const Program& program, const Folding& folding);

  // `network` is the state in which this execution started.
  void Add(OpId op, int in_class, Seconds elapsed, int network = 0);

  // By op, without the exposed times.
  std::vector<OpOutcome> Summarise() const;

 private:
  struct Tally {
    Seconds elapsed;
    // The longest execution is the one that the report explains.
    Seconds longest;
    int its_network = 0;
  };

  void Explain(OpId op, int group_class, int network, OpOutcome& outcome) const;

  const Program& program_;
  const Folding& folding_;
  std::vector<std::vector<Tally>> tallies_;
};

}  // namespace slicesim
