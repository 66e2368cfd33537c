// What each HLO opcode means for time.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace slicesim::hlo {

enum class Role : uint8_t {
  kFree,        // Names or regroups data without touching it.
  kStreaming,   // Bound by its memory traffic.
  kMatmul,      // A dot or a convolution.
  kFusion,      // One kernel made of the computation that it calls.
  kCollective,  // Between devices.
  kTransfer,    // With the host, which also carries DCN traffic.
  kCall,
  kWhile,
  kConditional,
  kOpaque,  // Its arithmetic cannot be read from the text. So is every unknown opcode.
};

// Of an opcode without "-start", "-update" or "-done".
Role RoleOfOpcode(absl::string_view opcode);

// Whether a custom call is only a note from one compiler pass to another, or reads a number
// that the runtime has at hand.
bool IsAnnotation(absl::string_view custom_call_target);

// Whether a custom call runs Python on the host, as jax.debug.print does on the CPU back end.
bool IsHostCallback(absl::string_view custom_call_target);

// Whether the result holds each element of the operand once, perhaps in another type or order.
bool Rearranges(absl::string_view opcode);

// Whether the result is a part of the first operand.
bool Selects(absl::string_view opcode);

}  // namespace slicesim::hlo
