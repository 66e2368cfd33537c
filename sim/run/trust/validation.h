// How far a result can be trusted, from the shipped measurements.
#pragma once

#include <string>

#include "proto/result.pb.h"
#include "proto/scenario.pb.h"

namespace slicesim {

// The kinds of run whose errors are stated apart.
inline constexpr const char* kValidationGroups[] = {"ici", "dcn", "dense", "moe_or_8_bit",
                                                    "compute"};

std::string ValidationGroupOf(const proto::Scenario& spec, const proto::Result& result);

// Gives a finished result the error that the model has on the shipped measurements of its group,
// and `outside_validated_range` if those do not cover it. The ideal model gets neither.
void ReportValidation(const proto::Scenario& spec, proto::Result& result);

}  // namespace slicesim
