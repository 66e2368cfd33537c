#include "sim/workload/hlo/memory.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/format.h"
#include "sim/workload/hlo/heap.h"
#include "sim/workload/hlo/lifetimes.h"

namespace slicesim::hlo {
namespace {

// Bounds the search for idle room, which is quadratic. Past it, temporaries get room of their own.
constexpr int64_t kMostRoomsTried = 20'000'000;

// Of a callee's buffers, so many are told apart in its caller.
constexpr size_t kMostInnerBuffers = 32;

// The sizes of the buffers that are alive at a computation's peak.
struct InnerPeak {
  Bytes total;
  std::vector<Bytes> sizes;  // The last stands for all smaller ones too.
};

InnerPeak InnerPeakOf(const std::vector<Buffer>& temporaries) {
  const PeakMemory peak = PeakOf(temporaries);
  std::vector<Bytes> sizes;
  for (const Buffer& buffer : temporaries) {
    if (buffer.IsAliveAt(peak.step)) sizes.push_back(buffer.size);
  }
  std::ranges::sort(sizes, std::greater());
  for (; sizes.size() > kMostInnerBuffers; sizes.pop_back())
    sizes[sizes.size() - 2] += sizes.back();
  return {peak.total(), sizes};
}

// The memory of an argument or a result. It is set aside for the whole run, and XLA lets one
// temporary at a time use it while it is idle.
struct Room {
  MemoryPart part;
  Bytes size;
  std::map<int, int> busy;  // From a first step to a last.

  bool IsIdleFor(const Buffer& buffer) const {
    const auto later = busy.upper_bound(buffer.last_read_by);
    return later == busy.begin() || std::prev(later)->second < buffer.made_by;
  }

  void Hold(int first, int last) { busy[first] = std::max(busy[first], last); }
};

bool IsTemporary(const Lifetime& buffer) {
  return !buffer.is_parameter && !buffer.is_result && buffer.size > Bytes();
}

// By buffer: the result that each donated argument makes room for.
absl::flat_hash_map<int, int> Donations(const Module& module, const Lifetimes& entry) {
  const Computation& computation = module.computations[module.entry];
  absl::flat_hash_map<int64_t, int> parameters;
  for (int index = 0; index < computation.size(); ++index) {
    if (computation[index].opcode == "parameter") parameters[computation[index].index] = index;
  }
  absl::flat_hash_map<int, int> donations;
  for (const auto& [result, number, element] : ParseAliases(
           module.header.value_or(Header()).aliases, computation[computation.root].shape)) {
    const auto parameter = parameters.find(number);
    if (parameter == parameters.end()) continue;
    const auto& arrays = entry.of_value[parameter->second];
    if (element >= 0 && element < std::ssize(arrays))
      donations[arrays[element]] = entry.of_value[computation.root][result];
  }
  return donations;
}

// Smallest first.
std::vector<Room> RoomsOf(const Module& module, const Lifetimes& entry) {
  const int end = module.computations[module.entry].size();
  const absl::flat_hash_map<int, int> donations = Donations(module, entry);
  std::vector<bool> is_housed(entry.buffers.size());
  for (const auto& [argument, result] : donations) is_housed[result] = true;
  std::vector<Room> rooms;
  for (int id = 0; id < entry.buffers.size(); ++id) {
    const Lifetime& buffer = entry.buffers[id];
    if (buffer.is_parameter) {
      Room& room = rooms.emplace_back(Room{MemoryPart::kArguments, buffer.size});
      room.Hold(0, buffer.last_read_by);
      room.Hold(donations.contains(id) ? entry.buffers[donations.at(id)].made_by : 0, end);
    } else if (buffer.is_result && !is_housed[id]) {
      rooms.push_back({MemoryPart::kResults, buffer.size, {{buffer.made_by, end}}});
    }
  }
  std::ranges::stable_sort(rooms, {}, &Room::size);
  return rooms;
}

// As XLA does, puts the largest first, each in the smallest idle room. Among equals the latest goes
// first, since it has the fewest rooms to choose from. Returns those left over.
std::vector<Buffer> Lodge(std::vector<Buffer> temporaries, std::vector<Room>& rooms) {
  std::ranges::stable_sort(temporaries, std::greater(), [](const Buffer& buffer) {
    return std::pair(buffer.size.value(), buffer.last_read_by);
  });
  std::vector<Buffer> left;
  int64_t tried = 0;
  for (const Buffer& temporary : temporaries) {
    auto room = std::ranges::lower_bound(rooms, temporary.size, {}, &Room::size);
    while (room != rooms.end() && ++tried < kMostRoomsTried && !room->IsIdleFor(temporary)) ++room;
    if (room == rooms.end() || tried >= kMostRoomsTried) {
      left.push_back(temporary);
    } else {
      room->Hold(temporary.made_by, temporary.last_read_by);
    }
  }
  return left;
}

// A result that writes over its operand has the same address, so the two become one buffer.
std::vector<Buffer> JoinedInPlace(std::vector<Buffer> temporaries, const Lifetimes& lifetimes) {
  absl::flat_hash_set<std::pair<int, int>> overwritten;
  for (const Lifetime& buffer : lifetimes.buffers) {
    if (buffer.is_overwritten) overwritten.emplace(buffer.made_by, buffer.last_read_by);
  }
  std::ranges::stable_sort(temporaries, {}, &Buffer::made_by);
  std::vector<Buffer> joined;
  std::multimap<std::pair<int, Bytes>, size_t> offered;  // By the step that overwrites, and size.
  for (const Buffer& buffer : temporaries) {
    size_t place = joined.size();
    if (const auto operand = offered.extract({buffer.made_by, buffer.size})) {
      place = operand.mapped();
      joined[place].last_read_by = buffer.last_read_by;
    } else {
      joined.push_back(buffer);
    }
    if (overwritten.contains({buffer.made_by, buffer.last_read_by}))
      offered.insert({{buffer.last_read_by + 1, buffer.size}, place});
  }
  return joined;
}

// What XLA's heap holds beyond the most that is alive at once.
Bytes GapsBetween(const std::vector<Buffer>& temporaries, const Lifetimes& lifetimes) {
  const Bytes heap = HeapSizeOf(JoinedInPlace(temporaries, lifetimes));
  return std::max(Bytes(), heap - PeakOf(temporaries).total());
}

class MemoryPlanner {
 public:
  MemoryPlanner(const Module& module, const Kernels& kernels, bool with_gaps)
      : module_(module),
        kernels_(kernels),
        with_gaps_(with_gaps),
        in_place_(module, kernels.narrows()),
        inner_peaks_(module.computations.size()) {}

  // The caller holds a callee's parameters and results.
  void AddCallee(int computation) {
    const Lifetimes lifetimes = LifetimesIn(module_, computation, kernels_, in_place_);
    inner_peaks_[computation] = InnerPeakOf(TemporariesOf(computation, lifetimes));
  }

  ProgramMemory OfEntry() && {
    const Lifetimes lifetimes = LifetimesIn(module_, module_.entry, kernels_, in_place_);
    std::vector<Room> rooms = RoomsOf(module_, lifetimes);
    memory_.buffers = Lodge(TemporariesOf(module_.entry, lifetimes), rooms);
    const int end = module_.computations[module_.entry].size();
    if (with_gaps_) {
      const Bytes gaps = GapsBetween(memory_.buffers, lifetimes);
      memory_.buffers.push_back({MemoryPart::kTemporaries, gaps, 0, end});
    }
    for (const Room& room : rooms) memory_.buffers.push_back({room.part, room.size, 0, end});
    return std::move(memory_);
  }

 private:
  // With those that each loop, call and conditional needs inside, at its peak.
  std::vector<Buffer> TemporariesOf(int index, const Lifetimes& lifetimes) {
    const Computation& computation = module_.computations[index];
    std::vector<Buffer> temporaries;
    for (const Lifetime& buffer : lifetimes.buffers) {
      if (!IsTemporary(buffer)) continue;
      temporaries.push_back(
          {MemoryPart::kTemporaries, buffer.size, buffer.made_by, buffer.last_read_by});
      if (buffer.size <= memory_.largest_size) continue;
      memory_.largest_size = buffer.size;
      memory_.largest_temporary = &computation[buffer.made_by];
    }
    for (int step = 0; step < computation.size(); ++step) {
      const Instruction& caller = computation[step];
      if (caller.role == Role::kFusion || caller.callees.empty()) continue;
      const int fullest = std::ranges::max(caller.callees, {},
                                           [&](int callee) { return inner_peaks_[callee].total; });
      for (const Bytes size : inner_peaks_[fullest].sizes)
        temporaries.push_back({MemoryPart::kTemporaries, size, step, step});
    }
    return temporaries;
  }

  const Module& module_;
  const Kernels& kernels_;
  bool with_gaps_;
  InPlace in_place_;
  std::vector<InnerPeak> inner_peaks_;  // By computation.
  ProgramMemory memory_;
};

const char* WayToFit(const PeakMemory& peak, Bytes usable) {
  using enum MemoryPart;
  if (peak.total() - std::min(peak.of(kArguments), peak.of(kResults)) <= usable)
    return "donate the arguments that the results replace, with donate_argnums.";
  if (peak.of(kTemporaries) >= std::max(peak.of(kArguments), peak.of(kResults)))
    return "recompute with jax.checkpoint, or take fewer tokens on each device.";
  return peak.of(kResults) > peak.of(kArguments) ? "shard the results, with out_shardings."
                                                 : "shard the arguments over more devices.";
}

}  // namespace

ProgramMemory MemoryOf(const Module& module, const std::vector<bool>& is_run,
                       const Kernels& kernels, bool with_gaps) {
  MemoryPlanner planner(module, kernels, with_gaps);
  for (int computation = 0; computation < module.entry; ++computation) {
    if (is_run[computation]) planner.AddCallee(computation);
  }
  return std::move(planner).OfEntry();
}

std::optional<Finding> FindOutOfMemory(const Module& module, const ProgramMemory& memory,
                                       Bytes usable, bool for_tpu) {
  using enum MemoryPart;
  const PeakMemory peak = PeakOf(memory.buffers);
  if (peak.total() <= usable) return std::nullopt;
  std::string message = absl::StrCat("The program needs ", FormatGibibytes(peak.total()),
                                     " on each device, which can use ", FormatGibibytes(usable),
                                     ": ", FormatGibibytes(peak.of(kArguments)), " of arguments, ",
                                     FormatGibibytes(peak.of(kResults)), " of results and ",
                                     FormatGibibytes(peak.of(kTemporaries)), " of temporaries.");
  if (memory.largest_temporary != nullptr) {
    absl::StrAppend(&message, " The largest temporary, of ", FormatGibibytes(memory.largest_size),
                    ", is ", module.Label(*memory.largest_temporary), ".");
  }
  absl::StrAppend(&message, " To fit, ", WayToFit(peak, usable),
                  for_tpu ? "" : " A TPU's compiler orders and fuses to need less than the CPU's.");
  return Finding{kOutOfMemory, message};
}

}  // namespace slicesim::hlo
