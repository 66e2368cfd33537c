// Where each class of devices spends its time.
#pragma once

#include <span>
#include <vector>

#include "sim/engine/outcome.h"
#include "sim/engine/overlap.h"
#include "sim/engine/partition.h"

namespace slicesim {

class Ledger {
 public:
  // `drags` is by class of devices. It may change only just after a Begin or an End of that class.
  Ledger(const Partition& devices, std::span<const Drags> drags, int ops, bool record_timeline);

  // `device` is a class. Times never go back.
  void Begin(int device, OpId op, Activity activity, Seconds now);
  void End(int device, OpId op, Activity activity, Seconds now);

  // What collectives have cost the device's latest compute op.
  Seconds LostToDrags(int device) const { return accounts_[device].lost_to_drags; }

  // Fills in the breakdown and exposed times of `last_device`, and the timeline.
  void Report(int last_device, Outcome& outcome);

 private:
  struct Open {
    OpId op;
    Activity activity;
    Seconds start;
  };

  struct Account {
    std::vector<Open> open;  // Oldest first.
    Seconds settled_until;
    Seconds lost_to_drags;
    Breakdown breakdown;
    std::vector<Seconds> exposed;  // By op.
  };

  void Settle(int device, Seconds now);
  static void ChargeDrags(Account& account, const Drags& drags, Seconds lost);
  void Record(int device, const TimelineSpan& span);

  std::span<const Drags> drags_;
  std::vector<Account> accounts_;
  std::vector<TimelineTrack> tracks_;  // Of the first classes.
  int spans_left_;
  bool truncated_ = false;
};

}  // namespace slicesim
