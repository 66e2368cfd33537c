#pragma once

#include <malloc.h>

namespace slicesim {

// Routing a pod takes and frees buffers of some megabytes, many times. Left to itself glibc returns
// each to the kernel, and faulting them in again costs a sixth of the time.
inline void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

}  // namespace slicesim
