// The actor that keeps time. It holds every running timer and collective, and the faults.
//
// It counts time from zero itself. SimGrid's clock is never reset, and would give each further
// run in a process other last bits.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "sim/engine/actors.h"
#include "sim/engine/ledger.h"
#include "sim/engine/op_times.h"
#include "sim/engine/overlap.h"
#include "sim/engine/timers.h"
#include "sim/engine/transport.h"

namespace slicesim {

class Timekeeper {
 public:
  Timekeeper(const Program& program, const Folding& folding, std::span<const Fault> faults,
             Crew& crew, Switchboard& switchboard, Transport& transport, bool record_timeline);

  // The actor's body. Returns when every device is done, or nothing more can happen.
  void Run();

  absl::StatusOr<Outcome> TakeOutcome();

 private:
  // One class of groups in one execution of a collective.
  struct Execution {
    NodeId node;
    int group_class;
    Seconds started;
    Seconds leg_started;
    int network;                      // When it started.
    std::span<const int> members;     // Classes of devices.
    int place;                        // Of its first group in the cohort.
    std::span<Leg* const> legs_left;  // Empty once it has ended.
  };

  void Handle(const Signal& signal);
  // Returns false if nothing more can happen.
  bool AdvanceTime();
  void EnterNextEpoch();

  double SpeedOf(const Timers::Task& task) const;
  void StartChore(int device, NodeId chore, Seconds work);
  void EndChore(const Timers::Task& task);
  void EndTask(const Timers::Task& task);

  bool IsHalted(const Execution& execution) const;
  // Starts the execution once every member has joined it.
  void Join(int device, NodeId node, int group_class);
  // Nothing if the execution leaves compute at its full speed.
  std::optional<Drag> DragOf(const Execution& execution) const;
  Ledger::Entry EntryOf(const Execution& execution) const;
  void StartLeg(int id, bool is_first);
  void EndLeg(int id);
  void EndExecution(int id);
  absl::Status Deadlock() const;

  const Program& program_;
  const Folding& folding_;
  std::span<const Fault> faults_;
  Crew& crew_;
  Switchboard& switchboard_;
  Transport& transport_;

  Seconds now_;
  size_t epochs_entered_ = 0;
  int network_ = 0;
  std::vector<Health> health_;  // By class of devices.
  std::vector<Drags> drags_;    // By class of devices.
  Timers timers_;
  bool speeds_are_stale_ = false;
  // By node and class of groups: the classes of devices that wait for the rest.
  absl::flat_hash_map<std::pair<NodeId, int>, std::vector<int>> gathering_;
  std::vector<Execution> executions_;
  std::vector<int> free_executions_;
  std::vector<int> ended_legs_;

  int devices_left_;
  int last_device_ = 0;
  Seconds last_exit_;
  Ledger ledger_;
  OpTimes op_times_;
};

}  // namespace slicesim
