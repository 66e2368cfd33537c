// A cursor over a protobuf message that is too large to hold. The first failure sticks, so a reader
// goes straight through and asks once, at its end, whether the message was whole.
#pragma once

#include <google/protobuf/io/coded_stream.h>

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

namespace slicesim::profile {

class WireReader {
 public:
  // Gets a field's number, and may take its value by one of the calls below. If it does not, the
  // value is skipped without being decoded.
  using OnField = absl::FunctionRef<void(int)>;

  explicit WireReader(google::protobuf::io::ZeroCopyInputStream& bytes) : in_(&bytes) {}
  explicit WireReader(const std::string& bytes)
      : in_(reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size())) {}

  // Goes through the outermost message.
  void Fields(OnField on_field);

  void Message(OnField on_field);
  int64_t Integer();
  std::string Text();
  // Appends those of a repeated field, packed or not.
  void Integers(std::vector<int64_t>& values);

  void Fail() { ok_ = false; }
  bool ok() const { return ok_; }
  int position() const { return in_.CurrentPosition(); }

 private:
  bool Take(int wire_type);
  int TakeLength();

  google::protobuf::io::CodedInputStream in_;
  uint32_t tag_ = 0;  // 0 once the field's value has been taken.
  bool ok_ = true;
};

}  // namespace slicesim::profile
