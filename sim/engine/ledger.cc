#include "sim/engine/ledger.h"

#include <algorithm>

namespace slicesim {
namespace {

constexpr int kMaxTimelineTracks = 256;
constexpr int kMaxTimelineSpans = 1'000'000;

Seconds& PartFor(Activity activity, Breakdown& breakdown) {
  switch (activity) {
    case Activity::kCompute:
    case Activity::kSparse:
      return breakdown.compute;
    case Activity::kDcn:
      return breakdown.exposed_dcn;
    case Activity::kIci:
      return breakdown.exposed_ici;
    case Activity::kBubble:
    case Activity::kPcie:
    case Activity::kInput:
    case Activity::kDispatch:
    case Activity::kCompile:
      break;
  }
  return breakdown.idle;
}

// A device whose two partners in a permute are ready at different times sends and receives one
// after the other. What that adds to the op's own time is a wait for a peer, so it is idle.
void CapExposedTime(OpOutcome& op, Breakdown& breakdown) {
  constexpr double kRounding = 1 + 1e-9;
  const Seconds exposed = std::exchange(op.exposed, std::min(op.exposed, op.total));
  if (exposed <= op.total * kRounding) return;
  const Seconds excess = exposed - op.total;
  const Seconds on_dcn = op.crosses_dcn ? std::min(excess, breakdown.exposed_dcn) : Seconds(0);
  const Seconds on_ici = std::min(excess - on_dcn, breakdown.exposed_ici);
  breakdown.exposed_dcn -= on_dcn;
  breakdown.exposed_ici -= on_ici;
  breakdown.idle += on_dcn + on_ici;
}

}  // namespace

Ledger::Ledger(const Partition& devices, std::span<const Drags> drags, int ops,
               bool record_timeline)
    : devices_(devices),
      drags_(drags),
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
  const Entry& foremost = account.open.back();
  if (const Drags& drags = drags_[device];
      foremost.activity == Activity::kCompute && drags.kept() < 1) {
    ChargeDrags(account, drags, passed * (1 - drags.kept()));
    passed = passed * drags.kept();
  }
  PartFor(foremost.activity, account.breakdown) += passed;
  account.exposed[foremost.op] += passed;
}

void Ledger::Begin(int device, const Entry& entry) {
  Account& account = accounts_[device];
  Settle(device, entry.start);
  if (entry.activity == Activity::kCompute) account.lost_to_drags = Seconds(0);
  account.open.insert(std::ranges::upper_bound(account.open, entry, std::greater()), entry);
}

void Ledger::End(int device, const Entry& entry, Seconds now) {
  Account& account = accounts_[device];
  Settle(device, now);
  account.open.erase(std::ranges::lower_bound(account.open, entry, std::greater()));
  Record(device, {entry.op, entry.activity, entry.start, now});
}

void Ledger::Record(int device, const TimelineSpan& span) {
  if (device >= tracks_.size() || span.start == span.end) return;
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
  for (size_t op = 0; op < outcome.ops.size(); ++op) {
    outcome.ops[op].exposed = account.exposed[op];
    CapExposedTime(outcome.ops[op], outcome.breakdown);
  }
  Seconds busy;
  for (const int device : devices_.class_of) busy += accounts_[device].breakdown.busy();
  outcome.mean_busy = busy / static_cast<double>(devices_.class_of.size());
  outcome.timeline = std::move(tracks_);
  outcome.timeline_truncated = truncated_;
}

}  // namespace slicesim
