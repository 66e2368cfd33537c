// Limits far above real use, so that a slip of the keyboard is refused at once and by name.
#pragma once

#include <cstdint>

namespace slicesim {

inline constexpr int64_t kMaxYamlBytes = int64_t{16} << 20;
inline constexpr int kMaxYamlDepth = 64;
// The values in one file, counted with every alias expanded.
inline constexpr int64_t kMaxYamlValues = 2'000'000;
// The largest number that a user may write, and the inverse of the smallest. A product of a few
// such numbers cannot overflow.
inline constexpr double kMaxMagnitude = 1e30;

inline constexpr int kMaxChipsPerSlice = 32'768;
inline constexpr int kMaxChips = 1'048'576;
inline constexpr int kMaxMeshAxes = 32;
inline constexpr int kMaxFaults = 1'000;

inline constexpr int64_t kMaxHloBytes = int64_t{1} << 30;
// How deep tuples may nest, and calls and loops.
inline constexpr int kMaxHloDepth = 64;

// What one file of a profile may unpack to. Protobuf itself ends an .xplane.pb at 2 GiB.
inline constexpr int64_t kMaxProfileBytes = int64_t{8} << 30;
// The text of one event of a trace.
inline constexpr int64_t kMaxTraceEventBytes = int64_t{16} << 20;
// The events of one file that are held at once.
inline constexpr int64_t kMaxProfileEvents = 50'000'000;

inline constexpr int kMaxListedOps = 100'000;
// The ops that one device runs, with loops and `repeat` unrolled.
inline constexpr int64_t kMaxOpExecutions = 10'000'000;
// The layers that one device runs in a training step: layers times microbatches times accumulation
// steps.
inline constexpr int kMaxLayerRuns = 100'000;

// The variants of a sweep, over all its shards. Their rows are ranked in memory.
inline constexpr int kMaxVariants = 500'000;

}  // namespace slicesim
