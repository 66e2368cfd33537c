// Where each class of devices spends its time.
#pragma once

#include <span>
#include <vector>

#include "sim/engine/outcome.h"
#include "sim/engine/overlap.h"
#include "sim/engine/partition.h"

namespace slicesim {

// Each moment of a device goes to the foremost of the things that it is doing, or counts as idle if
// it does nothing. Waiting for the rest of a group is doing nothing.
class Ledger {
 public:
  // Something that a device is doing. The least is the foremost. The op breaks ties, since the
  // order of simultaneous events depends on the level of detail.
  struct Entry {
    Activity activity;
    Seconds start;
    OpId op;

    auto operator<=>(const Entry&) const = default;
  };

  // `drags` is by class of devices. It may change only just after a Begin or an End of that class.
  Ledger(const Partition& devices, std::span<const Drags> drags, int ops, bool record_timeline);

  // `device` is a class. Times never go back.
  void Begin(int device, const Entry& entry);
  void End(int device, const Entry& entry, Seconds now);

  // Adds to the timeline alone.
  void Record(int device, const TimelineSpan& span);

  // What collectives have cost the device's latest compute op.
  Seconds LostToDrags(int device) const { return accounts_[device].lost_to_drags; }

  // Adds the breakdown and the exposed times of `last_device`, the mean busy time and the timeline
  // to an outcome that has its total and its ops' times.
  void Report(int last_device, Outcome& outcome);

 private:
  struct Account {
    std::vector<Entry> open;  // Sorted, the foremost last.
    Seconds settled_until;
    Seconds lost_to_drags;
    Breakdown breakdown;
    std::vector<Seconds> exposed;  // By op.
  };

  void Settle(int device, Seconds now);
  static void ChargeDrags(Account& account, const Drags& drags, Seconds lost);

  const Partition& devices_;
  std::span<const Drags> drags_;
  std::vector<Account> accounts_;
  std::vector<TimelineTrack> tracks_;  // Of the first classes.
  int spans_left_;
  bool truncated_ = false;
};

}  // namespace slicesim
