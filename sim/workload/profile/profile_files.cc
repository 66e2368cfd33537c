#include "sim/workload/profile/profile_files.h"

#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/errors.h"
#include "base/format.h"
#include "sim/workload/profile/trace_reader.h"
#include "sim/workload/profile/xplane_reader.h"

namespace slicesim::profile {
namespace {

namespace fs = std::filesystem;
namespace io = google::protobuf::io;

constexpr int kBlockBytes = 1 << 18;
constexpr char kXplaneEnding[] = ".xplane.pb";
constexpr char kWhereXprofWrites[] =
    "give the .xplane.pb or .trace.json.gz that jax.profiler.trace wrote under plugins/profile";

bool IsXplane(const fs::path& path) { return path.string().ends_with(kXplaneEnding); }

// By folder. XProf names each after the time of its capture, so the newest comes last.
using Captures = std::map<std::pair<fs::path, fs::path>, std::vector<fs::path>>;

absl::StatusOr<Captures> CapturesBelow(const fs::path& folder) {
  Captures captures;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (HasProfileName(path) && !path.filename().string().starts_with('.'))
      captures[{path.parent_path().filename(), path.parent_path()}].push_back(path);
  }
  if (error) {
    return BadInput(absl::StrCat(folder.string(), ": cannot list all of it: ", error.message()),
                    "check its permissions");
  }
  if (captures.empty())
    return BadInput(folder.string() + ": there is no profile here", kWhereXprofWrites);
  return captures;
}

// The stream's first block, which stays to be read.
absl::string_view PeekAt(io::ZeroCopyInputStream& bytes) {
  const void* block = nullptr;
  int size = 0;
  if (!bytes.Next(&block, &size)) return {};
  bytes.BackUp(size);
  return {static_cast<const char*>(block), static_cast<size_t>(size)};
}

absl::Status ReadUnpacked(io::ZeroCopyInputStream& bytes, int64_t max_events, Capture& capture) {
  const absl::string_view start = PeekAt(bytes);
  if (start.empty()) return BadInput("the profile is empty or cut off", kWhereXprofWrites);
  // A plane's length follows its tag, and a conversion to UTF-8 turns that into U+FFFD.
  if (absl::StartsWith(start, "\n\xef\xbf\xbd")) {
    return BadInput("the profile is corrupt: it has been converted as if it were text",
                    "copy it again, as a binary file");
  }
  // A plane of 123 bytes starts with a line break and a brace too, but no quote follows them.
  absl::string_view json = absl::StripLeadingAsciiWhitespace(start);
  if (absl::ConsumePrefix(&json, "{") &&
      (start[0] != '\n' || absl::StartsWith(absl::StripLeadingAsciiWhitespace(json), "\""))) {
    return ReadTrace(bytes, max_events, capture);
  }
  if (start[0] == '\n') return ReadXplane(bytes, max_events, capture);
  return BadInput("this is not a profile of XProf's, or it is corrupt", kWhereXprofWrites);
}

absl::Status ReadWithin(io::ZeroCopyInputStream& bytes, const Limits& limits, Capture& capture) {
  io::LimitingInputStream limited(&bytes, limits.bytes + 1);
  absl::Status status = ReadUnpacked(limited, limits.events, capture);
  if (limited.ByteCount() <= limits.bytes) return status;
  return BadInput(
      absl::StrCat("the profile unpacks past the limit of ", Format(Bytes(limits.bytes))),
      "capture fewer steps, or give the .xplane.pb");
}

absl::Status ReadProfileFile(const fs::path& path, Capture& capture) {
  std::ifstream file(path, std::ios::binary);
  if (!file && absl::StrContains(path.string(), "gs://"))
    return BadInput("only local files are read", "copy it here with gcloud storage cp -r");
  if (!file) {
    return BadInput(absl::StrCat("cannot read it: ", std::strerror(errno)),
                    "check the path, which is relative to the scenario, and its permissions");
  }
  capture.AddHost(path.filename().string());
  return ReadProfileBytes(file, capture);
}

absl::Status RefuseWithoutTpu(const Capture& capture) {
  if (capture.devices() > 0) return absl::OkStatus();
  if (capture.has_gpu)
    return BadInput("this is a profile of a GPU", "profile the program on a TPU");
  return BadInput("the profile has no TPU in it",
                  "profile the program on a TPU; of a job with several hosts, give the whole "
                  "folder, since only some may record their devices");
}

// It changes whenever one of the files does.
std::string StampOf(const std::vector<fs::path>& files) {
  std::string stamp;
  for (const fs::path& file : files) {
    std::error_code left_to_the_reader;
    absl::StrAppend(&stamp, fs::absolute(file, left_to_the_reader).string(), "\n",
                    fs::file_size(file, left_to_the_reader), "\n",
                    fs::last_write_time(file, left_to_the_reader).time_since_epoch().count(), "\n");
  }
  return stamp;
}

}  // namespace

bool HasProfileName(const fs::path& path) {
  return IsXplane(path) || path.string().ends_with(".trace.json.gz");
}

absl::StatusOr<std::vector<fs::path>> FilesOfProfile(const fs::path& path) {
  std::error_code left_to_the_reader;
  if (!fs::is_directory(path, left_to_the_reader)) return std::vector{path};
  ASSIGN_OR_RETURN(const Captures captures, CapturesBelow(path));
  std::vector<fs::path> files = captures.rbegin()->second;
  if (std::ranges::any_of(files, IsXplane)) std::erase_if(files, std::not_fn(IsXplane));
  std::ranges::sort(files);
  return files;
}

absl::Status ReadProfileBytes(std::istream& file, Capture& capture, const Limits& limits) {
  io::IstreamInputStream bytes(&file, kBlockBytes);
  if (!absl::StartsWith(PeekAt(bytes), "\x1f\x8b")) return ReadWithin(bytes, limits, capture);
  io::GzipInputStream unpacked(&bytes, io::GzipInputStream::GZIP, kBlockBytes);
  absl::Status status = ReadWithin(unpacked, limits, capture);
  if (unpacked.ZlibErrorCode() != Z_DATA_ERROR) return status;
  return BadInput("the profile is corrupt: gzip cannot unpack it", "copy it again");
}

absl::StatusOr<std::shared_ptr<const Capture>> LoadCapture(const fs::path& path) {
  static std::map<std::string, std::shared_ptr<const Capture>> loaded;
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, FilesOfProfile(path));
  std::shared_ptr<const Capture>& known = loaded[StampOf(files)];
  if (known != nullptr) return known;
  const auto capture = std::make_shared<Capture>();
  for (const fs::path& file : files) {
    const absl::Status read = ReadProfileFile(file, *capture);
    if (!read.ok()) return AtPlace(file.string(), read);
  }
  if (const absl::Status has_tpu = RefuseWithoutTpu(*capture); !has_tpu.ok())
    return AtPlace(path.string(), has_tpu);
  known = capture;
  return known;
}

}  // namespace slicesim::profile
