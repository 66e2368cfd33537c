#include "sim/search/sweep/merge.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <limits>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/format.h"
#include "base/limits.h"
#include "sim/search/sweep/ranking.h"
#include "sim/search/sweep/row.h"
#include "sim/search/sweep/setup.h"

namespace slicesim {
namespace {

struct ShardFile {
  std::string path;
  proto::SweepResult result;
};
using ShardFiles = std::map<int, ShardFile>;

bool HasValidHeader(const proto::SweepResult& sweep) {
  return sweep.format_version() > 0 && !sweep.fingerprint().empty() && sweep.shard() >= 0 &&
         sweep.shard() < sweep.shards() && sweep.variants() <= kMaxVariants;
}

std::string ShardName(const proto::SweepResult& shard) {
  return absl::StrCat("shard ", shard.shard(), "/", shard.shards());
}

absl::Status CheckHasEveryRow(const proto::SweepResult& shard) {
  std::vector<int> found;
  for (const proto::SweepRow& row : shard.rows()) found.push_back(row.variant());
  std::ranges::sort(found);
  const std::vector<int> wanted = VariantsOfShard(shard);
  if (found == wanted) return absl::OkStatus();
  return BadInput(absl::StrCat("its ", Count(found.size(), "row"), " are not the ", wanted.size(),
                               " of ", ShardName(shard)),
                  "run that shard again, to its end and without --top");
}

absl::Status CheckBelongs(const proto::SweepResult& shard, const ShardFiles& others) {
  if (others.empty()) return absl::OkStatus();
  const auto& [path, first] = others.begin()->second;
  if (shard.fingerprint() != first.fingerprint() || shard.variants() != first.variants()) {
    return BadInput("it is from a different sweep than " + path,
                    "run every shard with the same scenario, --set flags and version of slicesim");
  }
  if (shard.shards() != first.shards()) {
    return BadInput(
        absl::StrCat("it is ", ShardName(shard), ", but ", path, " is ", ShardName(first)),
        "run every shard with the same N");
  }
  const auto twin = others.find(shard.shard());
  if (twin == others.end()) return absl::OkStatus();
  return BadInput(
      absl::StrCat(ShardName(shard), " is repeated: ", twin->second.path, " has it too"),
      "give each shard once");
}

absl::Status CheckNoneMissing(const ShardFiles& files) {
  constexpr size_t kMostNamed = 10;
  const int shards = files.begin()->second.result.shards();
  const size_t missing = shards - files.size();
  if (missing == 0) return absl::OkStatus();
  std::vector<std::string> named;
  for (int shard = 0; named.size() < std::min(missing, kMostNamed); ++shard) {
    if (!files.contains(shard)) named.push_back(absl::StrCat(shard, "/", shards));
  }
  return BadInput(absl::StrCat(Count(missing, "shard"), missing == 1 ? " is" : " are", " missing: ",
                               absl::StrJoin(named, ", "), missing > kMostNamed ? ", ..." : ""),
                  "run sweep with each missing --shard, and give merge every file");
}

proto::SweepResult Joined(ShardFiles files) {
  std::map<int, proto::SweepWinner> winners;  // By variant.
  google::protobuf::RepeatedPtrField<proto::SweepRow> rows;
  for (auto& [index, file] : files) {
    proto::SweepResult& shard = file.result;
    if (shard.has_best() && !shard.rows().empty()) winners[shard.rows(0).variant()] = shard.best();
    for (proto::SweepRow& row : *shard.mutable_rows()) rows.Add(std::move(row));
  }
  proto::SweepResult whole = std::move(files[0].result);
  whole.set_shards(1);
  *whole.mutable_rows() = std::move(rows);
  RankRows(whole);
  if (HasWinner(whole)) *whole.mutable_best() = winners[whole.rows(0).variant()];
  return whole;
}

}  // namespace

absl::StatusOr<proto::SweepResult> ReadSweepResult(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string json, ReadTextFile(path, std::numeric_limits<int>::max()));
  proto::SweepResult sweep;
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;  // So that a later format is refused by its number.
  if (!JsonStringToMessage(json, &sweep, options).ok() || !HasValidHeader(sweep)) {
    return BadInput(path + ": this is not the whole JSON result of a sweep",
                    "use a file that slicesim sweep wrote with --format json");
  }
  if (sweep.format_version() != kSweepFormatVersion) {
    return BadInput(absl::StrCat(path, ": its format is version ", sweep.format_version(),
                                 ", and this program reads version ", kSweepFormatVersion),
                    "use the version of slicesim that wrote it");
  }
  for (const proto::SweepRow& row : sweep.rows()) {
    // JSON cannot tell a missing number from 0, which would change the row's rank.
    if (row.status() == kRowOk && row.score() == 0 && row.total_seconds() > 0) {
      return BadInput(absl::StrCat(path, ": the row of variant ", row.variant(), " has no score"),
                      "restore the file, or run the sweep again");
    }
  }
  return sweep;
}

absl::StatusOr<proto::SweepResult> MergeShards(std::span<const std::string> paths) {
  ShardFiles files;
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(proto::SweepResult shard, ReadSweepResult(path));
    absl::Status status = CheckBelongs(shard, files);
    status.Update(CheckHasEveryRow(shard));
    if (!status.ok()) return AtPlace(path, status);
    const int index = shard.shard();
    files[index] = {path, std::move(shard)};
  }
  RETURN_IF_ERROR(CheckNoneMissing(files));
  proto::SweepResult whole = Joined(std::move(files));
  if (!AllRefusedAlike(whole)) return whole;
  return absl::InvalidArgumentError("every variant is refused: " + whole.rows(0).reason());
}

}  // namespace slicesim
