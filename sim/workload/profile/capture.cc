#include "sim/workload/profile/capture.h"

#include <algorithm>
#include <ranges>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/limits.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::profile {
namespace {

// A run's ops may end this long before it does, or a tenth of its time if that is more.
constexpr Seconds kLongestEpilogue(50e-6);

double CountIn(absl::string_view text) {
  double count = 0;
  return absl::SimpleAtod(text, &count) && count >= 0 && count <= kMaxMagnitude ? count : 0;
}

struct Run {
  Event event;
  std::ranges::subrange<Events::const_iterator> ops;
  Seconds busy_before;  // The time of all earlier runs on its device.
};

// The upper of two middle values, since a run that the capture cut is too short.
template <typename Value, typename Key = std::identity>
Value MedianOf(std::vector<Value> values, Key key = {}) {
  if (values.empty()) return {};
  const auto middle = values.begin() + values.size() / 2;
  std::ranges::nth_element(values, middle, {}, key);
  return *middle;
}

void SortByStart(Events& events) {
  if (!std::ranges::is_sorted(events, {}, &Event::start))
    std::ranges::stable_sort(events, {}, &Event::start);
}

// By module.
std::map<int, std::vector<Run>> RunsWithOps(const Events& runs, const Events& ops) {
  std::map<int, std::vector<Run>> modules;
  Seconds busy;
  auto last = ops.begin();
  for (const Event& run : runs) {
    const auto first =
        std::ranges::lower_bound(last, ops.end(), run.start - kClockTick, {}, &Event::start);
    last = std::ranges::lower_bound(first, ops.end(), run.end() - kClockTick, {}, &Event::start);
    modules[run.info].push_back({run, {first, last}, busy});
    busy += run.duration;
  }
  return modules;
}

// XProf drops the events past a cap, and keeps the runs that they belonged to.
bool OpsStopEarly(const Run& run) {
  return run.ops.empty() || run.event.end() - std::ranges::max(run.ops, {}, &Event::end).end() >
                                std::max(kLongestEpilogue, run.event.duration / 10);
}

// The capture may begin inside the first run and end inside the last.
void DropCutEnds(std::vector<Run>& runs) {
  const size_t usual = MedianOf(runs, [](const Run& run) { return run.ops.size(); }).ops.size();
  if (runs.back().ops.size() < usual) runs.pop_back();
  if (runs.front().ops.size() < usual) runs.erase(runs.begin());
}

void MeasureGaps(const std::vector<Run>& runs, DeviceRuns& device) {
  std::vector<Seconds> others;
  std::vector<Seconds> gaps;
  for (size_t next = 1; next < runs.size(); ++next) {
    const Run& run = runs[next - 1];
    others.push_back(
        std::max(Seconds(), runs[next].busy_before - (run.busy_before + run.event.duration)));
    gaps.push_back(std::max(Seconds(), runs[next].event.start - run.event.end() - others.back()));
  }
  device.other_modules = MedianOf(std::move(others));
  device.gap = MedianOf(std::move(gaps));
}

void AddRuns(DeviceRuns device, std::vector<Run> runs, Module& module) {
  for (const Run& run : runs) module.total += run.event.duration;
  device.first_start = runs.front().event.start;
  MeasureGaps(runs, device);
  module.incomplete_runs += static_cast<int>(std::erase_if(runs, OpsStopEarly));
  if (runs.empty()) return;
  DropCutEnds(runs);
  device.runs = static_cast<int>(runs.size());
  const Run median = MedianOf(std::move(runs), [](const Run& run) { return run.event.duration; });
  device.median = median.event;
  for (const Event& op : median.ops) device.tallies[op.info].Add(op.duration);
  const auto order = [](const DeviceRuns& other) { return std::pair(other.host, other.ordinal); };
  const auto place = std::ranges::upper_bound(module.devices, order(device), {}, order);
  if (place == module.devices.begin()) module.ops.assign(median.ops.begin(), median.ops.end());
  module.devices.insert(place, std::move(device));
}

}  // namespace

void EventInfo::SetStat(absl::string_view stat, absl::string_view value) {
  if (stat == "hlo_category") {
    category.assign(value.data(), value.size());
  } else if (stat == "tf_op") {
    scope = std::string(absl::StripSuffix(value, ":"));
  } else if (stat == "source") {
    place = std::string(hlo::WithoutFolders(value));
  } else if (stat == "flops" || stat == "model_flops") {
    flops = std::max(flops, Flops(CountIn(value)));
  } else if (stat == "bytes_accessed") {
    bytes = Bytes(CountIn(value));
  }
}

Tally DeviceRuns::TallyOf(std::span<const int> infos) const {
  Tally sum;
  for (const int info : infos) {
    const auto found = tallies.find(info);
    if (found == tallies.end()) continue;
    sum.time += found->second.time;
    sum.count += found->second.count;
  }
  return sum;
}

int Capture::AddInfo(const EventInfo& info) {
  const auto [known, is_new] = infos_by_key_.try_emplace(
      absl::StrCat(info.name, "\n", info.text, "\n", info.scope, "\n", info.flops.value()),
      static_cast<int>(infos_.size()));
  if (is_new) {
    EventInfo& added = infos_.emplace_back(info);
    for (std::string* shown : {&added.name, &added.scope, &added.place})
      *shown = hlo::AsUtf8(*shown);
  }
  return known->second;
}

void Capture::AddDevice(int ordinal, Events runs, Events ops) {
  ++devices_;
  SortByStart(runs);
  SortByStart(ops);
  const DeviceRuns device{.host = static_cast<int>(hosts_.size()) - 1, .ordinal = ordinal};
  for (auto& [module, its_runs] : RunsWithOps(runs, ops))
    AddRuns(device, std::move(its_runs), modules_[infos_[module].name]);
}

void Capture::AddProgram(const std::string& module, Program program) {
  modules_[hlo::AsUtf8(module)].program = std::move(program);
}

}  // namespace slicesim::profile
