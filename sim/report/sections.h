// The parts that several text reports share. Each ends with a newline, or is empty.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "proto/result.pb.h"

namespace slicesim {

// "4 x v5p-128 (4x4x4 torus): 256 chips on 64 hosts".
std::string SystemLine(const proto::System& system);

// Where a mesh axis lies, without a newline: "DCN 4, x 4 (ring), y 2".
std::string PhysicalText(const proto::PlacedMesh::Axis& axis);

// A row for each named part of a time, with its share and a bar. Empty parts are left out.
std::string ShareBars(const std::vector<std::pair<const char*, double>>& seconds_by_part,
                      double total_seconds);

// "Mesh: data=4 on DCN 4; fsdp=64 on x 4 (ring), ...".
std::string MeshLine(const proto::PlacedMesh& mesh);

// Python to paste, under a heading.
std::string JaxSection(const proto::PlacedMesh& mesh);

// Arguments to paste, under a heading.
std::string MaxTextSection(const google::protobuf::RepeatedPtrField<std::string>& flags);

// "1.2 s to 1.6 s".
std::string RangeText(const proto::Interval& interval);

// Empty for a result without an interval.
std::string AccuracySection(const proto::Accuracy& accuracy, const proto::Interval& interval);

// A line for each, which starts "Assumed".
std::string AssumedLines(const google::protobuf::RepeatedPtrField<std::string>& assumptions);

std::string FindingsSection(const google::protobuf::RepeatedPtrField<proto::Finding>& findings);

// A predicted price, of which no more than three digits mean anything: "$257,000".
std::string RoundUsd(double usd);

}  // namespace slicesim
