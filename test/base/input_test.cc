#include "base/errors.h"
#include "base/format.h"
#include "base/quantity_parser.h"
#include "base/spelling.h"
#include "base/yaml/path.h"
#include "base/yaml/proto_reader.h"
#include "base/yaml/proto_writer.h"
#include "test/support/catch.h"
#include "test/support/machines.h"

namespace slicesim {
namespace {

std::string RefusalOf(const std::string& yaml) {
  const absl::StatusOr<YamlNode> tree = ParseYaml(yaml, "test.yaml");
  proto::Scenario scenario;
  const absl::Status status = tree.ok() ? ReadProto(*tree, scenario) : tree.status();
  CHECK(ExitCode(status) == 2);
  CHECK_THAT(ErrorOf(status), Contains("to fix: "));
  return ErrorOf(status);
}

TEST_CASE("Quantities follow the definitions of their units") {
  CHECK(Ok(ParseBytes("1GiB")).value() == 1 << 30);
  CHECK(Ok(ParseBytes("1.5 gb")).value() == 1.5e9);
  CHECK(Ok(ParseBytes("1_000")).value() == 1000);
  CHECK(Ok(ParseRate("800Gbps")).value() == 100e9);
  CHECK(Ok(ParseRate("8 Gbit/s")).value() == 1e9);
  CHECK(Ok(ParseRate("8GBps")).value() == 8e9);
  CHECK(Ok(ParseSeconds("2 \u00b5s")).value() == Near(2e-6));
  CHECK(Ok(ParseSeconds("2\u03bcs")).value() == Near(2e-6));
  CHECK(Ok(ParseSeconds("1.5h")).value() == 5400);
  CHECK(Ok(ParseSeconds("0")).value() == 0);
  CHECK(Ok(ParseInteger("010")) == 10);
  CHECK(Ok(ParseInteger("1e3")) == 1000);
}

TEST_CASE("An ambiguous quantity is refused") {
  CHECK_FALSE(ParseSeconds("20").ok());
  CHECK_FALSE(ParseRate("100").ok());
  CHECK_FALSE(ParseBytes("1,5GB").ok());
  CHECK_FALSE(ParseBytes("nan").ok());
  CHECK_FALSE(ParseBytes("1e999").ok());
  CHECK_FALSE(ParseBytes("5ms").ok());
  CHECK_FALSE(ParseInteger("2.5").ok());
}

TEST_CASE("Figures are shown to three digits") {
  CHECK(Format(Seconds(0.0075549)) == "7.55 ms");
  CHECK(Format(Bytes(1 << 30)) == "1 GiB");
  CHECK(Format(Bytes(512e6)) == "512 MB");
  CHECK(Format(BytesPerSecond(142.3e9)) == "142 GB/s");
  CHECK(Count(6144, "chip") == "6,144 chips");
  CHECK(Count(1, "chip") == "1 chip");
}

TEST_CASE("A suggestion is the nearest choice, or else the list") {
  CHECK(SuggestFrom("v6", {"v2", "v5e", "v6e"}) == "did you mean v6e?");
  CHECK(SuggestFrom("al_reduce", {"all_gather", "all_reduce"}) == "did you mean all_reduce?");
  CHECK(SuggestFrom("banana", {"x", "y"}) == "use one of x, y");
}

TEST_CASE("A bad file is refused with its line and cause") {
  CHECK_THAT(RefusalOf("slice:\n  acelerator_type: v4-8\n"),
             Contains("test.yaml:2") && Contains("did you mean accelerator_type?"));
  CHECK_THAT(RefusalOf("mesh: {}\nslice: {}\nmesh: {}\n"),
             Contains("test.yaml:3") && Contains("mesh"));
  CHECK_THAT(RefusalOf("slice:\n  node_count: 0\n"),
             Contains("test.yaml:2") && Contains("node_count"));
  CHECK_THAT(RefusalOf("slice: {}\n---\nslice: {}\n"), Contains("document"));
  CHECK_THAT(RefusalOf("workload:\n  ops:\n    - {op: compute, time: 20}\n"),
             Contains("test.yaml:3") && Contains("unit"));
}

TEST_CASE("Input that would exhaust the machine is refused") {
  CHECK_THAT(RefusalOf(std::string(1000, '[')), Contains("test.yaml"));
  CHECK_THAT(RefusalOf("a: &a [*a]"), Contains("test.yaml"));
  CHECK_THAT(RefusalOf(","), Contains("test.yaml"));
  std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    laughs += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
    for (int i = 0; i < 9; ++i) laughs += "*a" + std::to_string(level - 1) + ",";
    laughs += "]\n";
  }
  CHECK_THAT(RefusalOf(laughs), Contains("limit"));
}

TEST_CASE("The schema, not YAML, decides what a scalar is") {
  const proto::Scenario scenario =
      ScenarioFrom("mesh: {axes: [y, no, 010], ici: 8, placement: RASTER}");
  CHECK(scenario.mesh().axes(0) == "y");
  CHECK(scenario.mesh().axes(2) == "010");
  CHECK(scenario.mesh().ici(0) == 8);
  CHECK(scenario.mesh().placement() == proto::Mesh::PLACEMENT_RASTER);
}

TEST_CASE("Aliases and merge keys expand") {
  const proto::Scenario scenario =
      ScenarioFrom("workload: {ops: [&a {op: All-Reduce, size: 1KiB}, {<<: *a, size: 2KiB}]}");
  CHECK(scenario.workload().ops(1).op() == proto::Op::KIND_ALL_REDUCE);
  CHECK(scenario.workload().ops(1).size() == 2048);
}

TEST_CASE("A setting replaces, makes or appends") {
  YamlNode tree = Ok(ParseYaml("mesh: {ici: [1, 2, 3]}", "test.yaml"));
  for (const char* setting : {"mesh.ici=[4,16]", "mesh.ici[2]=2", "slice.node_count=4"})
    REQUIRE(ApplySetting(setting, tree).ok());
  CHECK(ToFlowYaml(tree) == "{mesh: {ici: [4, 16, 2]}, slice: {node_count: 4}}");
  CHECK_THAT(ErrorOf(ApplySetting("mesh.ici[7]=1", tree)), Contains("3 items"));
  CHECK_THAT(ErrorOf(ApplySetting("mesh.ici", tree)), Contains("path=value"));
}

TEST_CASE("A written scenario reads back the same") {
  const proto::Scenario scenario = ScenarioFrom(
      "{hardware: {ici: {bandwidth: 33.3GB/s, latency: 1.25us}}, workload: {ops: [{name: 'a: \"b\" "
      "#', op: permute, "
      "size: 1001, pairs: [[0, 1]], after: []}]}}");
  CHECK(ScenarioFrom(ToBlockYaml(ToYamlTree(scenario))).DebugString() == scenario.DebugString());
}

TEST_CASE("An enum's value is spelled without the enum's name, however many words that has") {
  proto::Train train;
  REQUIRE(ReadProto(Ok(ParseYaml("{precision: int8, expert_dispatch: all_to_all, context_strategy: "
                                 "ulysses}",
                                 "test.yaml")),
                    train)
              .ok());
  CHECK(train.precision() == proto::Train::PRECISION_INT8);
  CHECK(train.context_strategy() == proto::Train::CONTEXT_STRATEGY_ULYSSES);
}

}  // namespace
}  // namespace slicesim
