// Reads an .xplane.pb, which is one XSpace message, in one pass.
#pragma once

#include <google/protobuf/io/zero_copy_stream.h>

#include "absl/status/status.h"
#include "sim/workload/profile/capture.h"

namespace slicesim::profile {

// Adds the file's contents to the capture's last host.
absl::Status ReadXplane(google::protobuf::io::ZeroCopyInputStream& bytes, Capture& capture);

}  // namespace slicesim::profile
