// What bounds decoding.
#pragma once

#include "proto/serve_result.pb.h"
#include "sim/run/serve/served_run.h"

namespace slicesim {

// From the steps that only decode, or if there are none, from those that also hold prompts.
void ReportDecodeStep(const Server& server, const Hardware& hardware, const ServedRun& run,
                      proto::ServeResult& serve);

}  // namespace slicesim
