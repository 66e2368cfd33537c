// Reads an .xplane.pb, which is one XSpace message, in one pass.
#pragma once

#include <google/protobuf/io/zero_copy_stream.h>

#include "absl/status/status.h"
#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

// Adds the file's contents to the capture's last host. Refuses to hold more than `max_events`.
absl::Status ReadXplane(google::protobuf::io::ZeroCopyInputStream& bytes, int64_t max_events,
                        Capture& capture);

}  // namespace slicesim::profile
