// The limits on a profile's size, at small values. test/cli/test_profile_*.py run whole profiles.
#include <fstream>

#include "sim/workload/profile/profile_files.h"
#include "test/support/catch.h"

namespace slicesim::profile {
namespace {

constexpr char kExampleXplane[] = "examples/profile/host0.xplane.pb";
constexpr char kExampleTrace[] = "test/data/xprof/host0.trace.json.gz";

absl::Status ReadUnder(const Limits& limits, const char* path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file.good());
  Capture capture;
  capture.AddHost("host");
  return ReadProfileBytes(file, capture, limits);
}

// A gzip file ends with its unpacked size, in four bytes with the lowest first.
int64_t UnpackedSizeOf(const std::filesystem::path& path) {
  if (path.extension() != ".gz") return static_cast<int64_t>(std::filesystem::file_size(path));
  std::ifstream file(path, std::ios::binary);
  file.seekg(-4, std::ios::end);
  int64_t size = 0;
  for (const int shift : {0, 8, 16, 24}) size += int64_t{file.get()} << shift;
  return size;
}

TEST_CASE("A profile may unpack to its limit, and no further") {
  const char* path = GENERATE(as<const char*>(), kExampleXplane, kExampleTrace);
  const int64_t size = UnpackedSizeOf(path);
  CAPTURE(path, size);
  REQUIRE(ReadUnder({.bytes = size}, path).ok());
  for (const int64_t limit : {size - 1, size / 2})
    REQUIRE_THAT(ErrorOf(ReadUnder({.bytes = limit}, path)), Contains("unpacks past the limit"));
}

TEST_CASE("The limit on events is on those held at once: a device's, or all of a trace's") {
  // A device has 4 runs, each an event with a loop, 8 layers of 7 ops and 2 more ops inside.
  constexpr int64_t kOfDevice = int64_t{4} * (1 + 1 + 8 * 7 + 2);
  const auto [path, held] = GENERATE_COPY(
      table<const char*, int64_t>({{kExampleXplane, kOfDevice}, {kExampleTrace, 4 * kOfDevice}}));
  CAPTURE(path);
  REQUIRE(ReadUnder({.events = held}, path).ok());
  REQUIRE_THAT(ErrorOf(ReadUnder({.events = held - 1}, path)),
               Contains("past the limit of " + std::to_string(held - 1) + " events"));
}

}  // namespace
}  // namespace slicesim::profile
