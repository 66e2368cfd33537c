// The field numbers are those of XLA's xplane.proto. A plane's tables follow its lines, so events
// are held under their ids until the plane ends.
#include "sim/workload/profile/xplane_reader.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/workload/profile/hlo_proto.h"
#include "sim/workload/profile/wire_reader.h"
#include "sim/workload/profile/xprof_names.h"

namespace slicesim::profile {
namespace {

// Of a host's many events, only those that are long enough to be a compilation are held.
constexpr Seconds kShortestCompilation(1e-3);

struct Stat {
  int64_t id = 0;
  std::string value;                 // A number is in decimal.
  std::optional<int64_t> reference;  // To the stat whose name is the value.
};

struct EventMetadata {
  std::string name;
  std::string display_name;
  std::vector<Stat> stats;
};

Stat ReadStat(WireReader& in) {
  enum { kId = 1, kUnsigned = 3, kSigned = 4, kString = 5, kBytes = 6, kReference = 7 };
  Stat stat;
  in.Message([&](int field) {
    if (field == kId) stat.id = in.Integer();
    if (field == kUnsigned || field == kSigned) stat.value = absl::StrCat(in.Integer());
    if (field == kString || field == kBytes) stat.value = in.Text();
    if (field == kReference) stat.reference = in.Integer();
  });
  return stat;
}

EventMetadata ReadEventMetadata(WireReader& in) {
  enum { kName = 2, kDisplayName = 4, kStats = 5 };
  EventMetadata metadata;
  in.Message([&](int field) {
    if (field == kName) metadata.name = in.Text();
    if (field == kDisplayName) metadata.display_name = in.Text();
    if (field == kStats) metadata.stats.push_back(ReadStat(in));
  });
  return metadata;
}

std::string ReadStatName(WireReader& in) {
  enum { kName = 2 };
  std::string name;
  in.Message([&](int field) {
    if (field == kName) name = in.Text();
  });
  return name;
}

template <typename Value>
void ReadMapEntry(WireReader& in, Value (*read)(WireReader&), std::map<int64_t, Value>& map) {
  enum { kKey = 1, kValue = 2 };
  int64_t key = 0;
  Value value;
  in.Message([&](int field) {
    if (field == kKey) key = in.Integer();
    if (field == kValue) value = read(in);
  });
  map[key] = std::move(value);
}

// From the stat `memory_access_breakdown`.
std::optional<Bytes> HbmBytesIn(const std::string& breakdown) {
  enum { kAccesses = 1, kSpace = 2, kBytes = 3 };
  constexpr int kHbm = 1;
  Bytes total;
  WireReader in(breakdown);
  in.Fields([&](int list) {
    if (list != kAccesses) return;
    int64_t space = 0;
    int64_t bytes = 0;
    in.Message([&](int field) {
      if (field == kSpace) space = in.Integer();
      if (field == kBytes) bytes = in.Integer();
    });
    if (space == kHbm && bytes > 0) total += Bytes(bytes);
  });
  return in.ok() && !breakdown.empty() ? std::optional(total) : std::nullopt;
}

class PlaneReader {
 public:
  // `origin` is the timestamp that becomes time 0. The first line of a file sets it.
  PlaneReader(WireReader& in, std::optional<int64_t>& origin, int64_t max_events, Capture& capture)
      : in_(in), origin_(origin), max_events_(max_events), capture_(capture) {}

  absl::Status Read() && {
    enum { kName = 2, kLines = 3, kEventMetadata = 4, kStatMetadata = 5, kStats = 6 };
    in_.Message([&](int field) {
      if (field == kName) name_ = in_.Text();
      if (!TpuOrdinal(name_) && !IsHost() && !HasPrograms()) return;
      if (field == kLines) ReadLine();
      if (field == kEventMetadata) ReadMapEntry(in_, ReadEventMetadata, metadata_);
      if (field == kStatMetadata) ReadMapEntry(in_, ReadStatName, stat_names_);
      if (field == kStats) stats_.push_back(ReadStat(in_));
    });
    if (events_ > max_events_) return TooManyEvents(max_events_);
    if (!in_.ok()) return absl::OkStatus();
    NoteOtherDevice(name_, capture_);
    if (const std::optional<int> ordinal = TpuOrdinal(name_)) AddDevice(*ordinal);
    if (IsHost()) AddCompilations();
    if (HasPrograms()) AddPrograms();
    return absl::OkStatus();
  }

 private:
  bool IsHost() const { return name_.starts_with("/host:CPU"); }
  bool HasPrograms() const { return name_ == "/host:metadata"; }

  void ReadLine() {
    enum { kName = 2, kTimestampNs = 3, kEvents = 4 };
    const bool on_host = IsHost();
    Events* kept = on_host ? &host_events_ : nullptr;
    int64_t timestamp = 0;
    in_.Message([&](int field) {
      if (field == kName && !on_host) kept = EventsOfLine(in_.Text());
      if (field == kTimestampNs) timestamp = std::max<int64_t>(0, in_.Integer());
      if (field != kEvents || kept == nullptr) return;
      if (!origin_) origin_ = timestamp;
      ReadEvent(Seconds((timestamp - *origin_) * 1e-9), on_host ? kShortestCompilation : Seconds(),
                *kept);
    });
  }

  Events* EventsOfLine(const std::string& line) {
    return line == kOpsLine ? &ops_ : line == kModulesLine ? &runs_ : nullptr;
  }

  void ReadEvent(Seconds line_start, Seconds shortest, Events& kept) {
    enum { kMetadataId = 1, kOffsetPs = 2, kDurationPs = 3 };
    int64_t id = 0;
    Event event{.start = line_start};
    in_.Message([&](int field) {
      if (field == kMetadataId) id = in_.Integer();
      if (field == kOffsetPs) event.start = line_start + Seconds(in_.Integer() * 1e-12);
      if (field == kDurationPs) event.duration = Seconds(in_.Integer() * 1e-12);
    });
    if (event.duration < shortest) return;
    const auto [slot, is_new] = slots_.try_emplace(id, static_cast<int>(ids_.size()));
    if (is_new) ids_.push_back(id);
    event.info = slot->second;
    kept.push_back(event);
    if (++events_ > max_events_) in_.Fail();
  }

  const std::string& NameOf(const Stat& stat) { return stat_names_[stat.id]; }
  const std::string& ValueOf(const Stat& stat) {
    return stat.reference ? stat_names_[*stat.reference] : stat.value;
  }

  EventInfo InfoOf(const EventMetadata& metadata) {
    const bool is_instruction = metadata.name.find(" = ") != std::string::npos;
    EventInfo info{.name = is_instruction ? metadata.display_name : metadata.name,
                   .text = is_instruction ? metadata.name : ""};
    for (const Stat& stat : metadata.stats) {
      info.SetStat(NameOf(stat), ValueOf(stat));
      if (NameOf(stat) == "memory_access_breakdown") info.hbm_bytes = HbmBytesIn(stat.value);
    }
    return info;
  }

  void AddDevice(int ordinal) {
    for (const Stat& stat : stats_) {
      if (NameOf(stat) == "device_type_string") capture_.device_type = ValueOf(stat);
    }
    std::vector<int> infos;
    for (const int64_t id : ids_) {
      if (!metadata_.contains(id)) return in_.Fail();
      infos.push_back(capture_.AddInfo(InfoOf(metadata_[id])));
    }
    for (Events* events : {&runs_, &ops_}) {
      for (Event& event : *events) event.info = infos[event.info];
    }
    capture_.AddDevice(ordinal, std::move(runs_), std::move(ops_));
  }

  void AddCompilations() {
    for (const Event& event : host_events_) {
      if (IsCompilation(metadata_[ids_[event.info]].name)) capture_.AddCompilation(event);
    }
  }

  void AddPrograms() {
    for (const auto& [id, module] : metadata_) {
      for (const Stat& stat : module.stats) {
        if (NameOf(stat) != "Hlo Proto") continue;
        std::optional<Program> program = ReadHloProto(stat.value);
        if (!program) return in_.Fail();
        capture_.AddProgram(module.name, *std::move(program));
      }
    }
  }

  WireReader& in_;
  std::optional<int64_t>& origin_;
  int64_t max_events_;
  Capture& capture_;
  std::string name_;
  std::vector<Stat> stats_;
  std::map<int64_t, EventMetadata> metadata_;
  std::map<int64_t, std::string> stat_names_;
  // Until the plane ends, an event's `info` is the slot of its metadata's id in `ids_`.
  std::vector<int64_t> ids_;
  absl::flat_hash_map<int64_t, int> slots_;
  Events runs_;
  Events ops_;
  Events host_events_;
  int64_t events_ = 0;
};

}  // namespace

absl::Status ReadXplane(google::protobuf::io::ZeroCopyInputStream& bytes, int64_t max_events,
                        Capture& capture) {
  enum { kPlanes = 1 };
  WireReader in(bytes);
  std::optional<int64_t> origin;
  absl::Status status;
  in.Fields([&](int field) {
    if (field == kPlanes) status = PlaneReader(in, origin, max_events, capture).Read();
  });
  if (in.ok() || !status.ok()) return status;
  return BadInput(
      absl::StrCat("the profile is cut off or corrupt at byte ", FormatNumber(in.position())),
      "copy it again, once the profiler has stopped; an .xplane.pb holds at most 2 GiB");
}

}  // namespace slicesim::profile
