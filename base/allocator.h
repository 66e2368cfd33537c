#pragma once

#include <malloc.h>

namespace slicesim {

// Tells glibc to keep freed memory for reuse. Routing a pod takes and frees buffers of some
// megabytes, many times. By default each goes back to the kernel, and faulting them in again costs
// a sixth of the time.
inline void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

}  // namespace slicesim
