#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/unicode.h"

namespace slicesim {
namespace {

absl::Status ReadFailure(absl::string_view path) {
  return BadInput(absl::StrCat(path, ": cannot read it: ", std::strerror(errno)),
                  "check the path and its permissions");
}

absl::Status TooLong(absl::string_view path, int64_t max_bytes) {
  return BadInput(absl::StrCat(path, ": the file is past the limit of ", Format(Bytes(max_bytes))),
                  "check that this is the right file");
}

absl::Status WriteInPlace(const std::string& path, absl::string_view contents) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor < 0) return WriteFailure(path);
  const absl::Cleanup closer = [&] { close(descriptor); };
  return WriteAll(descriptor, contents, path);
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path, int64_t max_bytes) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return ReadFailure(path);
  const absl::Cleanup closer = [&] { close(descriptor); };
  struct stat about {};
  if (fstat(descriptor, &about) == 0 && about.st_size > max_bytes) return TooLong(path, max_bytes);
  std::string contents;
  char block[1 << 16];
  while (const ssize_t length = read(descriptor, block, sizeof block)) {
    if (length < 0) return ReadFailure(path);
    contents.append(block, length);
    if (contents.size() > max_bytes) return TooLong(path, max_bytes);
  }
  return contents;
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path, int64_t max_bytes) {
  ASSIGN_OR_RETURN(std::string text, ReadFile(path, max_bytes));
  text = DecodeText(text);
  if (absl::StrContains(text, '\0')) {
    return BadInput(
        path + ": this is not text in UTF-8, or in UTF-16 with a byte-order mark",
        "check that this is the right file, unpack it if need be, and save it as UTF-8");
  }
  // CR CR LF comes from Windows programs that translate line ends twice.
  absl::StrReplaceAll({{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}}, &text);
  return text;
}

absl::Status WriteFailure(absl::string_view path) {
  const char* fix = errno == EPIPE ? "keep the reader open, or use --output"
                                   : "check that the folder exists, is writable and has room";
  return absl::UnavailableError(
      absl::StrCat(path, ": cannot write it: ", std::strerror(errno), "\n  to fix: ", fix));
}

absl::Status WriteAll(int descriptor, absl::string_view contents, absl::string_view name) {
  while (!contents.empty()) {
    const ssize_t written = write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return WriteFailure(name);
    if (written > 0) contents.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status WriteFile(const std::string& path, absl::string_view contents) {
  if (path == "-") return WriteAll(STDOUT_FILENO, contents, "standard output");
  struct stat earlier {};
  const bool exists = stat(path.c_str(), &earlier) == 0;
  if (exists && !S_ISREG(earlier.st_mode)) return WriteInPlace(path, contents);
  if (exists && access(path.c_str(), W_OK) != 0) return WriteFailure(path);

  // A symbolic link stays, and the file that it names is replaced.
  const std::string target = exists ? std::filesystem::canonical(path).string() : path;
  const std::string draft = absl::StrCat(target, ".", getpid(), ".tmp");
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return WriteFailure(path);
  const absl::Cleanup remover = [&] {
    close(descriptor);
    unlink(draft.c_str());
  };
  if (exists) fchmod(descriptor, earlier.st_mode);
  RETURN_IF_ERROR(WriteAll(descriptor, contents, path));
  if (fsync(descriptor) != 0 || rename(draft.c_str(), target.c_str()) != 0)
    return WriteFailure(path);
  return absl::OkStatus();
}

}  // namespace slicesim
