// The rows of an unfinished sweep, in a file beside its output: the result's header and then each
// row as it finishes, as length-prefixed protos. A row cut short by a kill is dropped.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "proto/sweep_result.pb.h"

namespace slicesim {

class Journal {
 public:
  // Creates the file if need be. Refuses one that another process has open.
  static absl::StatusOr<std::unique_ptr<Journal>> Open(std::string path);
  Journal(const Journal&) = delete;
  ~Journal();

  const std::string& path() const { return path_; }
  bool empty() const;

  // The header with the whole rows. Call it once, before Add.
  absl::StatusOr<proto::SweepResult> Read();
  // Drops what the file holds.
  absl::Status Restart(const proto::SweepResult& header);
  absl::Status Add(const proto::SweepRow& row);
  void Remove();

 private:
  Journal(std::string path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}

  absl::Status Append(const google::protobuf::MessageLite& message);
  absl::Status CutTo(int64_t bytes);

  std::string path_;
  int descriptor_;
};

}  // namespace slicesim
