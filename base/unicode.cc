#include "base/unicode.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <cstdint>

namespace slicesim {

std::string DecodeText(absl::string_view bytes) {
  UErrorCode error = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()), &mark, &error);
  bytes.remove_prefix(mark);
  // Returns the length of the text, whether or not `text` has room for it.
  const auto convert_into = [&](std::string& text) {
    error = U_ZERO_ERROR;
    return ucnv_convert("UTF-8", marked != nullptr ? marked : "UTF-8", text.data(),
                        static_cast<int32_t>(text.size()), bytes.data(),
                        static_cast<int32_t>(bytes.size()), &error);
  };
  std::string text(bytes.size(), '\0');
  text.resize(convert_into(text));
  if (error == U_BUFFER_OVERFLOW_ERROR) convert_into(text);
  return text;
}

std::string WellFormedUtf8(absl::string_view bytes) {
  std::string text;
  icu::UnicodeString::fromUTF8({bytes.data(), static_cast<int32_t>(bytes.size())})
      .toUTF8String(text);
  return text;
}

}  // namespace slicesim
