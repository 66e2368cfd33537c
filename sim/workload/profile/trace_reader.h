// Reads the JSON of a .trace.json.gz, which is in Chrome's trace event format, in one pass.
#pragma once

#include <google/protobuf/io/zero_copy_stream.h>

#include "absl/status/status.h"
#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

// Adds the file's contents to the capture's last host. Refuses to hold more than `max_events`.
absl::Status ReadTrace(google::protobuf::io::ZeroCopyInputStream& json, int64_t max_events,
                       Capture& capture);

}  // namespace slicesim::profile
