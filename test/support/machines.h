// Machines and meshes for tests, from YAML.
#pragma once

#include <string>

#include "proto/scenario.pb.h"
#include "topology/machine.h"
#include "topology/mesh.h"

namespace slicesim {

// Round, made-up figures, so that no change of catalogue or calibration can move a test.
inline constexpr char kRoundHardware[] =
    "{model: ideal, ici: {bandwidth: 100GB/s, latency: 1us}, "
    "dcn: {bandwidth_per_host: 25GB/s, latency: 0}}";

// Each fails the test if the text is refused.
proto::Scenario ScenarioFrom(const std::string& yaml);
Machine MachineFrom(const std::string& slice, const std::string& hardware = kRoundHardware);
Mesh MeshFrom(const std::string& mesh, const Machine& machine);

}  // namespace slicesim
