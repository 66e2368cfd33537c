// Where each class of devices spends its time.
#pragma once

#include <vector>

#include "sim/engine/colouring.h"
#include "sim/engine/outcome.h"

namespace slicesim {

class Ledger {
 public:
  Ledger(const Partition& devices, int ops, bool record_timeline);

  // `device` is a class. Times never go back.
  void Begin(int device, OpId op, Activity activity, Seconds now);
  void End(int device, OpId op, Activity activity, Seconds now);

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
    Breakdown breakdown;
    std::vector<Seconds> exposed;  // By op.
  };

  static void Settle(Account& account, Seconds now);
  void Record(int device, const TimelineSpan& span);

  std::vector<Account> accounts_;
  std::vector<TimelineTrack> tracks_;  // Of the first classes.
  int spans_left_;
  bool truncated_ = false;
};

}  // namespace slicesim
