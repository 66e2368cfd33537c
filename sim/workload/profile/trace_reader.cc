#include "sim/workload/profile/trace_reader.h"

#include <rapidjson/reader.h>

#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/workload/profile/xprof_names.h"

namespace slicesim::profile {
namespace {

// The input in the form of a RapidJSON stream. It ends early if one event is past its limit, which
// bounds what the parser holds.
class JsonStream {
 public:
  using Ch = char;

  explicit JsonStream(google::protobuf::io::ZeroCopyInputStream& bytes) : bytes_(bytes) {}

  char Peek() { return next_ < end_ || Refill() ? *next_ : '\0'; }
  char Take() { return next_ < end_ || Refill() ? *next_++ : '\0'; }
  size_t Tell() const { return bytes_.ByteCount() - (end_ - next_); }
  // Only a parser that works in place calls these.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*unused*/) {}
  static size_t PutEnd(char* /*unused*/) { return 0; }

  void EndEvent() { event_start_ = Tell(); }
  bool EventIsTooLong() const { return Tell() - event_start_ > kMaxTraceEventBytes; }

 private:
  bool Refill() {
    const void* block = nullptr;
    int size = 0;
    while (size == 0) {
      if (EventIsTooLong() || !bytes_.Next(&block, &size)) return false;
    }
    next_ = static_cast<const char*>(block);
    end_ = next_ + size;
    return true;
  }

  google::protobuf::io::ZeroCopyInputStream& bytes_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  size_t event_start_ = 0;
};

struct TraceEvent {
  std::string phase;
  std::string process;
  std::string thread;
  std::string label;  // What an event of metadata calls its process or thread.
  Seconds start;
  Seconds duration;
  EventInfo info;
};

// The events by process and thread, which are XProf's planes and lines.
class Tracks {
 public:
  Tracks(int64_t max_events, Capture& capture) : max_events_(max_events), capture_(capture) {}

  void Add(const TraceEvent& event) {
    if (event.phase == "X") AddSpan(event);
    if (event.phase != "M") return;
    Process& process = processes_[event.process];
    if (event.info.name == "process_name") process.name = event.label;
    if (event.info.name == "thread_name") process.threads[event.thread].name = event.label;
  }

  bool overflows() const { return events_ > max_events_; }

  void AddDevices() && {
    for (auto& [id, process] : processes_) {
      NoteOtherDevice(process.name, capture_);
      if (const std::optional<int> ordinal = TpuOrdinal(process.name))
        capture_.AddDevice(*ordinal, TakeLine(process, kModulesLine), TakeLine(process, kOpsLine));
    }
  }

 private:
  struct Thread {
    std::string name;
    Events events;
  };
  struct Process {
    std::string name;
    std::map<std::string, Thread> threads;
  };

  static Events TakeLine(Process& process, const char* line) {
    for (auto& [id, thread] : process.threads) {
      if (thread.name == line) return std::move(thread.events);
    }
    return {};
  }

  // Names usually come first. Until they do, an event may be a device's.
  void AddSpan(const TraceEvent& event) {
    Process& process = processes_[event.process];
    if (!TpuOrdinal(process.name)) {
      if (IsCompilation(event.info.name)) {
        capture_.AddCompilation({event.start, event.duration});
        ++events_;
      }
      if (!process.name.empty()) return;
    }
    Thread& thread = process.threads[event.thread];
    if (!thread.name.empty() && thread.name != kOpsLine && thread.name != kModulesLine) return;
    thread.events.push_back({event.start, event.duration, capture_.AddInfo(event.info)});
    ++events_;
  }

  int64_t max_events_;
  Capture& capture_;
  std::map<std::string, Process> processes_;
  int64_t events_ = 0;
};

// Takes the parser's tokens, in which numbers are strings too. The events are the objects in the
// array "traceEvents".
class TraceHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TraceHandler> {
 public:
  TraceHandler(JsonStream& stream, Tracks& tracks) : stream_(stream), tracks_(tracks) {}

  bool StartObject() { return Enter(); }
  bool StartArray() { return Enter(); }
  bool EndArray(rapidjson::SizeType /*elements*/) { return Leave(); }
  bool EndObject(rapidjson::SizeType /*members*/) {
    if (in_events_ && depth_ == kInEvent) {
      tracks_.Add(event_);
      event_ = {};
      stream_.EndEvent();
    }
    return Leave() && !tracks_.overflows();
  }

  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    key_.assign(text, length);
    if (depth_ == kInFile) in_events_ = key_ == "traceEvents";
    return true;
  }

  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (in_events_ && depth_ == kInEvent) return SetField({text, length});
    if (in_events_ && depth_ == kInArguments) SetArgument({text, length});
    return true;
  }

 private:
  enum Depth { kInFile = 1, kInEvent = 3, kInArguments = 4 };

  bool Enter() { return ++depth_ <= kMaxYamlDepth; }
  bool Leave() { return --depth_ >= 0; }

  static bool ReadMicroseconds(absl::string_view text, Seconds& time) {
    double microseconds = 0;
    const bool read = absl::SimpleAtod(text, &microseconds);
    time = Seconds(microseconds * 1e-6);
    return read && std::abs(microseconds) < 0x1p63;
  }

  bool SetField(absl::string_view value) {
    if (key_ == "ts") return ReadMicroseconds(value, event_.start);
    if (key_ == "dur") return ReadMicroseconds(value, event_.duration) && value[0] != '-';
    if (key_ == "ph") event_.phase = std::string(value);
    if (key_ == "pid") event_.process = std::string(value);
    if (key_ == "tid") event_.thread = std::string(value);
    if (key_ == "name") event_.info.name = std::string(value);
    return true;
  }

  void SetArgument(absl::string_view value) {
    if (key_ == "name") event_.label = std::string(value);
    if (key_ == "long_name") event_.info.text = std::string(value);
    event_.info.SetStat(key_, value);
  }

  JsonStream& stream_;
  Tracks& tracks_;
  int depth_ = 0;
  bool in_events_ = false;
  std::string key_;
  TraceEvent event_;
};

}  // namespace

absl::Status ReadTrace(google::protobuf::io::ZeroCopyInputStream& json, int64_t max_events,
                       Capture& capture) {
  JsonStream stream(json);
  Tracks tracks(max_events, capture);
  TraceHandler handler(stream, tracks);
  const rapidjson::ParseResult parsed =
      rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, handler);
  if (tracks.overflows()) return TooManyEvents(max_events);
  if (stream.EventIsTooLong()) {
    return BadInput(absl::StrCat("the profile unpacks past the limit of ",
                                 Format(Bytes(kMaxTraceEventBytes)), " for one event"),
                    "give the file as XProf wrote it");
  }
  if (parsed.IsError()) {
    return BadInput(absl::StrCat("the profile is cut off or corrupt at byte ",
                                 FormatNumber(parsed.Offset()), " of its JSON"),
                    "copy it again, once the profiler has stopped");
  }
  std::move(tracks).AddDevices();
  return absl::OkStatus();
}

}  // namespace slicesim::profile
