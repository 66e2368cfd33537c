// The actors of hosts and chips. They decide what starts next; the timekeeper decides when it ends.
#pragma once

#include <queue>
#include <vector>

#include "sim/engine/dispatcher.h"
#include "sim/engine/folding.h"
#include "sim/engine/program.h"
#include "sim/engine/switchboard.h"

namespace slicesim {

// An actor for each chip, and each host, that holds the first device of some class.
class Crew {
 public:
  Crew(const Program& program, const Folding& folding, const HostLoop& loop,
       Switchboard& switchboard);
  Crew(const Crew&) = delete;

  const HostLoop& loop() const { return loop_; }
  int chip_actors() const { return chip_actors_; }
  int host_actors() const { return host_actors_; }

  // For the timekeeper.
  void Launch();
  void NodeEnded(int device, NodeId node);
  void ChoreEnded(int device);

 private:
  // What runs one node at a time, the earliest first.
  struct Core {
    std::priority_queue<NodeId, std::vector<NodeId>, std::greater<>> ready;
    bool busy = false;
  };

  // One class of devices on its way through the graph.
  struct Walker {
    ActorId chip;
    ActorId host;
    // By node: first the nodes that it still waits for, then the groups in which it still runs.
    std::vector<int> pending;
    Core tensor_core;
    Core sparse_cores;
    int nodes_left = 0;
    int rounds_left = 0;

    // Null for work that needs neither.
    Core* CoreFor(Work work);
  };

  // A host dispatches steps to its chips, runs their loader and carries their traffic over DCN and
  // PCIe.
  bool GoesThroughHost(NodeId node) const;
  void RunHost(std::span<const Signal> signals);
  void Dispatch(int device);

  // A chip walks the graph for each of its devices.
  void RunChip(std::span<const Signal> signals);
  void StartNextOn(Core& core, int device);
  void BeginRound(int device);
  void MakeReady(int device, NodeId node);
  // Empties `ended_`, and makes ready what waited for those nodes.
  void Retire(int device);
  void Request(int device, NodeId node);

  const Program& program_;
  const Folding& folding_;
  const HostLoop& loop_;
  Switchboard& switchboard_;
  int chip_actors_ = 0;
  int host_actors_ = 0;
  std::vector<Walker> walkers_;          // By class of devices.
  std::vector<Dispatcher> dispatchers_;  // Likewise.
  std::vector<NodeId> ended_;
};

}  // namespace slicesim
