// The page of `compare`.
#pragma once

#include <string>

#include "proto/compare.pb.h"

namespace slicesim {

std::string ToHtml(proto::Comparison comparison);

}  // namespace slicesim
