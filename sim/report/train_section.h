#pragma once

#include <string>

#include "proto/train_result.pb.h"

namespace slicesim {

// Throughput, cost and memory of a training step, under a heading.
std::string TrainSection(const proto::TrainResult& train);

}  // namespace slicesim
