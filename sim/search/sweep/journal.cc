#include "sim/search/sweep/journal.h"

#include <fcntl.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/util/delimited_message_util.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/files.h"

namespace slicesim {

using google::protobuf::util::ParseDelimitedFromZeroCopyStream;
using google::protobuf::util::SerializeDelimitedToZeroCopyStream;

absl::StatusOr<std::unique_ptr<Journal>> Journal::Open(std::string path) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor < 0) return WriteFailure(path);
  std::unique_ptr<Journal> journal(new Journal(std::move(path), descriptor));
  // Workers do not inherit this kind of lock. A file system without locks gives other errors.
  if (lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
    return BadInput(journal->path() + ": another sweep is writing to this output",
                    "give each sweep and each shard an --output of its own");
  }
  return journal;
}

Journal::~Journal() { close(descriptor_); }

bool Journal::empty() const {
  struct stat file {};
  return fstat(descriptor_, &file) == 0 && file.st_size == 0;
}

absl::StatusOr<proto::SweepResult> Journal::Read() {
  google::protobuf::io::FileInputStream input(descriptor_);
  proto::SweepResult sweep;
  if (!ParseDelimitedFromZeroCopyStream(&sweep, &input, nullptr) || sweep.fingerprint().empty()) {
    return BadInput(path_ + ": these are not the rows of a sweep",
                    "remove the file, or use another --output");
  }
  int64_t whole_bytes = input.ByteCount();
  for (proto::SweepRow row;
       ParseDelimitedFromZeroCopyStream(&row, &input, nullptr) && !row.status().empty();
       row.Clear()) {
    *sweep.add_rows() = row;
    whole_bytes = input.ByteCount();
  }
  RETURN_IF_ERROR(CutTo(whole_bytes));
  return sweep;
}

absl::Status Journal::Restart(const proto::SweepResult& header) {
  RETURN_IF_ERROR(CutTo(0));
  return Append(header);
}

absl::Status Journal::Add(const proto::SweepRow& row) { return Append(row); }

void Journal::Remove() { unlink(path_.c_str()); }

absl::Status Journal::Append(const google::protobuf::MessageLite& message) {
  std::string record;
  google::protobuf::io::StringOutputStream output(&record);
  SerializeDelimitedToZeroCopyStream(message, &output);
  return WriteAll(descriptor_, record, path_);
}

absl::Status Journal::CutTo(int64_t bytes) {
  return ftruncate(descriptor_, bytes) == 0 ? absl::OkStatus() : WriteFailure(path_);
}

}  // namespace slicesim
