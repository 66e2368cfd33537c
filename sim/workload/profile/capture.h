// What is kept of a profile: for each module and device, one typical run and a few figures on the
// others. The readers add one device at a time, so a capture stays small however long it lasted.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/units.h"

namespace slicesim::profile {

// Times that are closer than this differ only by rounding.
inline constexpr Seconds kClockTick(1e-9);

// What all events of one instruction share. The events of a module have only a name.
struct EventInfo {
  std::string name;      // "fusion.3", or "jit_step(1234)".
  std::string text;      // The instruction's line of HLO.
  std::string category;  // XProf's, such as "convolution fusion".
  std::string scope;     // JAX's name stack.
  std::string place;     // "train.py:12".
  Flops flops;
  Bytes bytes;  // Read and written, in every kind of memory.
  std::optional<Bytes> hbm_bytes;

  // Takes the value of one of XProf's stats, if it is of use.
  void SetStat(absl::string_view stat, absl::string_view value);
};

struct Event {
  Seconds start;  // By its host's clock.
  Seconds duration;
  int info;

  Seconds end() const { return start + duration; }
};

// A deque grows without holding two copies.
using Events = std::deque<Event>;

// A collective inside a fusion or an asynchronous call, whose event does not describe it.
struct InnerCollective {
  std::string opcode;
  std::string attributes;  // Its groups, as HLO text has them.
  Bytes result;
};

// What a module's HloProto adds to its events. Only an .xplane.pb has one.
struct Program {
  int64_t replicas = 0;  // 0 if unknown.
  int64_t partitions = 0;
  std::vector<int64_t> device_ids;  // In the program's order; empty if unknown.
  absl::flat_hash_map<std::string, InnerCollective> collectives;  // By the outer instruction.
};

struct Tally {
  Seconds time;
  int64_t count = 0;

  void Add(Seconds one) {
    time += one;
    ++count;
  }
  Seconds Mean() const { return count > 0 ? time / count : Seconds(); }
};

// The runs of one module on one device.
struct DeviceRuns {
  int host;
  int ordinal;
  int runs = 0;  // Those that have all their ops.
  Seconds first_start;
  Event median;
  // Between one run and the next; medians.
  Seconds other_modules;
  Seconds gap;
  absl::flat_hash_map<int, Tally> tallies;  // Of the median run, by info.

  Tally TallyOf(std::span<const int> infos) const;
};

struct Module {
  std::vector<DeviceRuns> devices;  // With a whole run, by host and ordinal.
  std::vector<Event> ops;           // Of the first device's median run.
  Seconds total;                    // Of all runs on all devices, whole or not.
  int incomplete_runs = 0;          // Those whose ops stop early.
  Program program;
};

struct Host {
  std::string file;                 // Without its folders.
  std::vector<Event> compilations;  // They may overlap.
};

class Capture {
 public:
  // What is added after this belongs to that host.
  void AddHost(std::string file) { hosts_.push_back({std::move(file)}); }
  // Returns the same number for the same instruction.
  int AddInfo(const EventInfo& info);
  void AddDevice(int ordinal, Events runs, Events ops);
  void AddCompilation(const Event& event) { hosts_.back().compilations.push_back(event); }
  void AddProgram(const std::string& module, Program program);

  const std::vector<Host>& hosts() const { return hosts_; }
  const EventInfo& info(int index) const { return infos_[index]; }
  int devices() const { return devices_; }
  // By name and program id, as in "jit_step(1234)".
  const std::map<std::string, Module>& modules() const { return modules_; }

  std::string device_type;  // "TPU v6 Lite"; empty if the files do not say.
  bool has_gpu = false;
  bool has_sparse_cores = false;

 private:
  std::vector<Host> hosts_;
  std::deque<EventInfo> infos_;
  absl::flat_hash_map<std::string, int> infos_by_key_;
  std::map<std::string, Module> modules_;
  int devices_ = 0;
};

}  // namespace slicesim::profile
