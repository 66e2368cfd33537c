#include "sim/workload/profile/wire_reader.h"

#include <google/protobuf/wire_format_lite.h>

#include <utility>

namespace slicesim::profile {

using Wire = google::protobuf::internal::WireFormatLite;

void WireReader::Fields(OnField on_field) {
  while (ok_) {
    tag_ = in_.ReadTag();
    if (tag_ == 0) break;
    on_field(Wire::GetTagFieldNumber(tag_));
    if (ok_ && tag_ != 0) ok_ = Wire::SkipField(&in_, tag_);
  }
  ok_ = ok_ && in_.ConsumedEntireMessage();
}

bool WireReader::Take(int wire_type) {
  ok_ = ok_ && Wire::GetTagWireType(std::exchange(tag_, 0)) == wire_type;
  return ok_;
}

int WireReader::TakeLength() {
  int length = 0;
  ok_ = Take(Wire::WIRETYPE_LENGTH_DELIMITED) && in_.ReadVarintSizeAsInt(&length) &&
        (in_.BytesUntilLimit() < 0 || length <= in_.BytesUntilLimit());
  return ok_ ? length : 0;
}

void WireReader::Message(OnField on_field) {
  const auto outer = in_.PushLimit(TakeLength());
  Fields(on_field);
  ok_ = ok_ && in_.BytesUntilLimit() == 0;
  in_.PopLimit(outer);
}

int64_t WireReader::Integer() {
  uint64_t value = 0;
  ok_ = Take(Wire::WIRETYPE_VARINT) && in_.ReadVarint64(&value);
  return static_cast<int64_t>(value);
}

std::string WireReader::Text() {
  std::string text;
  const int length = TakeLength();
  ok_ = ok_ && in_.ReadString(&text, length);
  return text;
}

void WireReader::Integers(std::vector<int64_t>& values) {
  if (Wire::GetTagWireType(tag_) == Wire::WIRETYPE_VARINT) return values.push_back(Integer());
  const auto outer = in_.PushLimit(TakeLength());
  for (uint64_t value = 0; ok_ && in_.BytesUntilLimit() > 0;) {
    ok_ = in_.ReadVarint64(&value);
    values.push_back(static_cast<int64_t>(value));
  }
  in_.PopLimit(outer);
}

}  // namespace slicesim::profile
