#include "sim/engine/ledger.h"

#include <algorithm>

namespace slicesim {
namespace {

constexpr int kMaxTimelineTracks = 256;
constexpr int kMaxTimelineSpans = 1'000'000;

Seconds& PartFor(Activity activity, Breakdown& breakdown) {
  switch (activity) {
    case Activity::kCompute:
      return breakdown.compute;
    case Activity::kDcn:
      return breakdown.exposed_dcn;
    case Activity::kIci:
      return breakdown.exposed_ici;
    default:
      return breakdown.idle;
  }
}

}  // namespace

Ledger::Ledger(const Partition& devices, std::span<const Drags> drags, int ops,
               bool record_timeline)
    : drags_(drags),
      accounts_(devices.classes(), Account{.exposed = std::vector<Seconds>(ops)}),
      spans_left_(kMaxTimelineSpans) {
  if (!record_timeline) return;
  truncated_ = devices.classes() > kMaxTimelineTracks;
  for (int index = 0; index < std::min(devices.classes(), kMaxTimelineTracks); ++index) {
    tracks_.push_back({devices.first_member[index],
                       static_cast<int>(std::ranges::count(devices.class_of, index))});
  }
}

// Several drags share the loss in proportion to what each would take alone.
void Ledger::ChargeDrags(Account& account, const Drags& drags, Seconds lost) {
  double taken = 0;
  for (const Drag& drag : drags.distinct()) taken += 1 - drag.overlap;
  for (const Drag& drag : drags.distinct()) {
    const Seconds share = lost * ((1 - drag.overlap) / taken);
    PartFor(drag.activity, account.breakdown) += share;
    account.exposed[drag.op] += share;
  }
  account.lost_to_drags += lost;
}

void Ledger::Settle(int device, Seconds now) {
  Account& account = accounts_[device];
  Seconds passed = now - std::exchange(account.settled_until, now);
  if (passed == Seconds(0)) return;
  if (account.open.empty()) {
    account.breakdown.idle += passed;
    return;
  }
  // The op breaks ties, since the order of simultaneous events depends on the level of detail.
  const Open& foremost = *std::ranges::min_element(account.open, {}, [](const Open& open) {
    return std::tuple(open.activity, open.start, open.op);
  });
  if (const Drags& drags = drags_[device];
      foremost.activity == Activity::kCompute && drags.kept() < 1) {
    ChargeDrags(account, drags, passed * (1 - drags.kept()));
    passed = passed * drags.kept();
  }
  PartFor(foremost.activity, account.breakdown) += passed;
  account.exposed[foremost.op] += passed;
}

void Ledger::Begin(int device, OpId op, Activity activity, Seconds now) {
  Settle(device, now);
  if (activity == Activity::kCompute) accounts_[device].lost_to_drags = Seconds(0);
  accounts_[device].open.push_back({op, activity, now});
}

void Ledger::End(int device, OpId op, Activity activity, Seconds now) {
  Account& account = accounts_[device];
  Settle(device, now);
  const auto open = std::ranges::find_if(account.open, [&](const Open& other) {
    return other.op == op && other.activity == activity;
  });
  if (device < tracks_.size()) Record(device, {op, activity, open->start, now});
  account.open.erase(open);
}

void Ledger::Record(int device, const TimelineSpan& span) {
  if (span.start == span.end || span.activity == Activity::kWaitingForGroup) return;
  if (spans_left_ == 0) {
    truncated_ = true;
    return;
  }
  --spans_left_;
  tracks_[device].spans.push_back(span);
}

void Ledger::Report(int last_device, Outcome& outcome) {
  Account& account = accounts_[last_device];
  Settle(last_device, outcome.total);
  outcome.breakdown = account.breakdown;
  for (size_t op = 0; op < outcome.ops.size(); ++op) outcome.ops[op].exposed = account.exposed[op];
  outcome.timeline = std::move(tracks_);
  outcome.timeline_truncated = truncated_;
}

}  // namespace slicesim
