// From left-out errors to what intervals are built from.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/accuracy.pb.h"
#include "sim/evidence/accuracy.h"

namespace slicesim {

struct SourcedError {
  std::string project;
  double error;  // Predicted over measured, less 1.
};

// The least factor that holds that share of the errors, if each project has the same weight.
double FactorHolding(double share, std::span<const SourcedError> errors);

// Fills the report's `support`, for each group and for the pairs, from the measurements that it was
// made of.
void ReportSupport(const MeasurementSet& left_out, proto::AccuracyReport& report);

// What a user's calibration of `generation` states, for each group that has enough measurements.
std::vector<proto::GroupSupport> OwnSupportOf(const MeasurementSet& left_out,
                                              const std::string& generation);

}  // namespace slicesim
