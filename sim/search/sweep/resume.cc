#include "sim/search/sweep/resume.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "sim/search/sweep/merge.h"
#include "sim/search/sweep/row.h"

namespace slicesim {
namespace {

absl::Status CheckSameSweep(const proto::SweepResult& earlier, const proto::SweepResult& header,
                            absl::string_view fix) {
  if (earlier.fingerprint() != header.fingerprint()) {
    return BadInput(
        "its rows are from a different scenario, other --set flags or another version of slicesim",
        fix);
  }
  if (earlier.shard() == header.shard() && earlier.shards() == header.shards())
    return absl::OkStatus();
  return BadInput(absl::StrCat("its rows are from shard ", earlier.shard(), "/", earlier.shards(),
                               ", not ", header.shard(), "/", header.shards()),
                  fix);
}

// `header` with the rows of `earlier`, which must be of the same sweep. Rows that crashed are left
// out, so that they run again.
absl::StatusOr<proto::SweepResult> WithRowsOf(proto::SweepResult earlier, const std::string& path,
                                              absl::string_view fix, proto::SweepResult header) {
  if (const absl::Status same = CheckSameSweep(earlier, header, fix); !same.ok())
    return AtPlace(path, same);
  std::vector<bool> wanted(header.variants());
  for (const int variant : VariantsOfShard(header)) wanted[variant] = true;
  for (proto::SweepRow& row : *earlier.mutable_rows()) {
    const size_t variant = row.variant();
    if (variant >= wanted.size() || !wanted[variant] || row.status() == kRowCrashed) continue;
    wanted[variant] = false;
    *header.add_rows() = std::move(row);
  }
  return header;
}

}  // namespace

std::string JournalPathFor(const std::string& output) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (output == "-") return "";
  if (!fs::exists(output, ignored)) return output + ".partial";
  if (!fs::is_regular_file(output, ignored)) return "";
  return (fs::is_symlink(output, ignored) ? fs::canonical(output).string() : output) + ".partial";
}

absl::StatusOr<proto::SweepResult> Resume(const proto::SweepResult& header, Journal& journal,
                                          const std::string& stored_result) {
  if (!journal.empty()) {
    ASSIGN_OR_RETURN(proto::SweepResult unfinished, journal.Read());
    if (!unfinished.rows().empty()) {
      return WithRowsOf(
          std::move(unfinished), journal.path(),
          "finish that sweep, use another --output, or remove this file to start again", header);
    }
  }
  proto::SweepResult sweep = header;
  std::error_code unreadable;
  if (std::filesystem::file_size(stored_result, unreadable) > 0 && !unreadable) {
    ASSIGN_OR_RETURN(proto::SweepResult finished, ReadSweepResult(stored_result));
    ASSIGN_OR_RETURN(
        sweep, WithRowsOf(std::move(finished), stored_result,
                          "use another --output, or leave out --resume to start again", header));
  }
  RETURN_IF_ERROR(journal.Restart(header));
  for (const proto::SweepRow& row : sweep.rows()) RETURN_IF_ERROR(journal.Add(row));
  return sweep;
}

}  // namespace slicesim
