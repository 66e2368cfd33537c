#include "test/support/machines.h"

#include "base/yaml/proto_reader.h"
#include "test/support/catch.h"
#include "topology/mesh_builder.h"

namespace slicesim {

proto::Scenario ScenarioFrom(const std::string& yaml) {
  proto::Scenario scenario;
  const absl::Status status = ReadProto(Ok(ParseYaml(yaml, "test.yaml")), scenario);
  if (!status.ok()) FAIL(status.message());
  return scenario;
}

Machine MachineFrom(const std::string& slice, const std::string& hardware) {
  const proto::Scenario scenario =
      ScenarioFrom("{slice: " + slice + ", hardware: " + hardware + "}");
  return Ok(BuildMachine(scenario.slice(), scenario.hardware()));
}

Mesh MeshFrom(const std::string& mesh, const Machine& machine) {
  return Ok(BuildMesh(ScenarioFrom("mesh: " + mesh).mesh(), machine));
}

}  // namespace slicesim
