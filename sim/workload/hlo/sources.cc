#include "sim/workload/hlo/sources.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "sim/workload/hlo/module.h"

namespace slicesim::hlo {
namespace {

constexpr const char* kTableTitles[] = {"FileNames", "FunctionNames", "FileLocations",
                                        "StackFrames"};
constexpr const char* kLibraries[] = {"equinox", "flax", "haiku", "jax", "optax"};
constexpr int kMostFramesWalked = 64;

// The number after `key`, which ends in "="; 0 if there is none.
int64_t NumberAfter(absl::string_view fields, absl::string_view key) {
  const size_t at = fields.find(key);
  return at == absl::string_view::npos ? 0 : Scanner(fields.substr(at + key.size())).Integer();
}

bool IsInLibrary(absl::string_view path) {
  return std::ranges::any_of(kLibraries, [&](const char* library) {
    return absl::StrContains(path, absl::StrCat("-packages/", library, "/"));
  });
}

std::string FileAndLine(absl::string_view escaped_path, int64_t line) {
  std::string path;
  if (!absl::CUnescape(escaped_path, &path)) path = std::string(escaped_path);
  const std::string file = AsUtf8(WithoutFolders(path));
  return file.empty() || line <= 0 ? file : absl::StrCat(file, ":", line);
}

}  // namespace

absl::string_view WithoutFolders(absl::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

bool SourceTables::TakeLine(Scanner& in) {
  if (in.AtEnd()) return false;
  const absl::string_view line = in.rest().substr(0, in.rest().find('\n'));
  const auto title = std::ranges::find(kTableTitles, absl::StripTrailingAsciiWhitespace(line));
  if (title != std::end(kTableTitles)) {
    reading_ = static_cast<Table>(title - kTableTitles);
  } else if (absl::ascii_isdigit(line[0])) {
    rows_[reading_].push_back(absl::StripAsciiWhitespace(
        line.substr(std::ranges::find_if_not(line, absl::ascii_isdigit) - line.begin())));
  } else {
    return false;
  }
  in.SkipLine();
  return true;
}

absl::string_view SourceTables::Row(Table table, int64_t number) const {
  return number >= 1 && number <= std::ssize(rows_[table]) ? rows_[table][number - 1] : "";
}

std::string SourceTables::LineOf(absl::string_view metadata) const {
  std::string innermost =
      FileAndLine(QuotedField(metadata, "source_file"), NumberAfter(metadata, "source_line="));
  // XLA prints parents too high by one. The first frame has none, and so shows the offset.
  const int64_t no_parent = NumberAfter(Row(kStackFrames, 1), "parent_frame_id=");
  absl::string_view frame = Row(kStackFrames, NumberAfter(metadata, "stack_frame_id="));
  for (int walked = 0; !frame.empty() && walked < kMostFramesWalked; ++walked) {
    const absl::string_view location = Row(kFileLocations, NumberAfter(frame, "file_location_id="));
    const absl::string_view path = absl::StripPrefix(
        absl::StripSuffix(Row(kFileNames, NumberAfter(location, "file_name_id=")), "\""), "\"");
    std::string place = FileAndLine(path, NumberAfter(location, " line="));
    if (!place.empty() && !IsInLibrary(path)) return place;
    if (innermost.empty()) innermost = std::move(place);
    frame = Row(kStackFrames, NumberAfter(frame, "parent_frame_id=") - no_parent);
  }
  return innermost;
}

}  // namespace slicesim::hlo
