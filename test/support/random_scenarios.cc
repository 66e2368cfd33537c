#include "test/support/random_scenarios.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/yaml/proto_writer.h"
#include "sim/run/run.h"
#include "test/support/machines.h"
#include "test/support/random_cases.h"

namespace slicesim {
namespace {

// `keys` once in `times`, with a comma in front; otherwise nothing.
std::string OnceIn(int times, const std::string& keys) {
  return PickInt(1, times) == times ? ", " + keys : "";
}

std::string PickHardware() { return PickInt(0, 1) == 0 ? kRoundHardware : "{model: calibrated}"; }

// An axis's sizes within a slice and across slices.
struct AxisSizes {
  int ici = 1;
  int dcn = 1;
};
using TrainingAxes = std::map<std::string, AxisSizes>;

// Deals the factors of 2 out among three of the roles, so that some axes are long.
TrainingAxes PickTrainingAxes(int devices_per_slice, int slices, bool has_experts) {
  std::vector<std::string> roles = {"data", "stage", "fsdp", "fsdp_transpose", "context", "tensor"};
  if (has_experts) roles.insert(roles.end(), 2, "expert");
  const std::vector<std::string> chosen = {PickOne(roles), PickOne(roles), PickOne(roles)};
  TrainingAxes axes;
  for (int rest = devices_per_slice; rest > 1; rest /= 2) axes[PickOne(chosen)].ici *= 2;
  for (int rest = slices; rest > 1; rest /= 2) axes[PickOne(chosen)].dcn *= 2;
  return axes;
}

int SizeOfAxis(const TrainingAxes& axes, const std::string& role) {
  return axes.contains(role) ? axes.at(role).ici * axes.at(role).dcn : 1;
}

std::string MeshYaml(const TrainingAxes& axes) {
  std::vector<std::string> names;
  std::vector<int> ici;
  std::vector<int> dcn;
  for (const auto& [name, sizes] : axes) {
    names.push_back(name);
    ici.push_back(sizes.ici);
    dcn.push_back(sizes.dcn);
  }
  return absl::StrFormat("{axes: [%s], ici: [%s], dcn: [%s], allow_split_physical_axes: true}",
                         absl::StrJoin(names, ", "), absl::StrJoin(ici, ", "),
                         absl::StrJoin(dcn, ", "));
}

// Each pick is a statement of its own, since compilers evaluate arguments in different orders.
std::string PickDimensions(int layers, bool has_experts) {
  std::string yaml = absl::StrCat("{layers: ", layers, ", heads: 32, head_dim: 128");
  absl::StrAppend(&yaml, ", hidden: ", PickOne<int>({512, 4096}));
  absl::StrAppend(&yaml, ", mlp_hidden: ", PickOne<int>({1024, 14336}));
  absl::StrAppend(&yaml, ", vocab: ", PickOne<int>({1024, 131072}));
  yaml += PickOne<std::string>({"", "", ", kv_heads: 8", ", kv_lora_rank: 512, q_lora_rank: 256",
                                ", attention_pattern: [window, global], attention_span: 512",
                                ", attention_pattern: [chunk], attention_span: 1024",
                                ", attention_pattern: [linear, global]"});
  for (const char* option : {"gated_mlp: false", "tied_embeddings: true", "mtp_layers: 1",
                             "post_norms: true, qk_norm: true", "gated_attention: true"})
    yaml += OnceIn(8, option);
  if (has_experts) {
    absl::StrAppend(&yaml, ", experts: 32, experts_per_token: ", PickOne<int>({1, 2, 8}));
    for (const char* option : {"shared_experts: 1", "expert_mlp_hidden: 512", "expert_period: 2"})
      yaml += OnceIn(3, option);
  }
  return yaml + "}";
}

std::string PickTrainingSettings(const TrainingAxes& axes, bool has_experts) {
  std::string yaml = absl::StrCat(", sequence_length: ", PickOne<int>({1024, 4096, 65536}));
  const int stages = SizeOfAxis(axes, "stage");
  const int rounds = stages > 1 ? PickInt(1, 2) : 1;
  absl::StrAppend(&yaml, ", per_device_batch: ", rounds * PickOne<int>({1, 4}));
  if (stages > 1) absl::StrAppend(&yaml, ", microbatches: ", rounds * stages);
  yaml += ", remat: " + PickOne<std::string>({"full", "full", "none", "minimal", "save_qkv_proj",
                                              "save_dot_except_mlp", "qkv_proj_offloaded",
                                              "custom, keep: [context], offload: [out_proj]"});
  for (const char* option :
       {"accumulation_steps: 2", "precision: int8", "tuned: false", "lora: {rank: 16}",
        "vocab_tiles: 4", "shard_optimizer_over_data: true", "offload_optimizer: true",
        "fused_qkv: true, fused_mlp: true", "input_tokens_per_second_per_host: 50000"})
    yaml += OnceIn(7, option);
  if (SizeOfAxis(axes, "context") > 1) yaml += OnceIn(3, "context_strategy: ulysses");
  if (has_experts)
    yaml += PickOne<std::string>({"", "", ", expert_dispatch: gather", ", capacity_factor: 1.25"});
  return yaml;
}

void SetChip(const Torus& torus, int chip, google::protobuf::RepeatedField<int>& coordinates) {
  for (const int at : torus.CoordinatesOf(chip)) coordinates.Add(at);
}

absl::StatusOr<proto::Result> LogAndRun(const proto::Scenario& scenario, Detail detail) {
  RC_LOG() << ToFlowYaml(ToYamlTree(scenario)) << "\n";
  return RunScenario({.spec = scenario}, {.detail = detail});
}

}  // namespace

proto::Scenario PickOpList(bool may_overlap) {
  const RandomSlice slice = PickSlice(3);
  std::string ops;
  for (int count = PickInt(1, 5); count > 0; --count) {
    std::string op = absl::StrCat("op: compute, time: ", PickInt(1, 900), "us");
    if (PickInt(0, 3) > 0) {
      op = PickCollective();
      op += ", " + PickParticipants(slice.devices);
      absl::StrAppend(&op, ", size: 3e", PickInt(3, 8));
    }
    absl::StrAppend(&ops, "{", op, may_overlap ? OnceIn(2, "after: []") : "", "}, ");
  }
  return ScenarioFrom(absl::StrFormat("{slice: %s, hardware: %s, mesh: %s, workload: {ops: [%s]}}",
                                      slice.yaml, PickHardware(), slice.mesh, ops));
}

proto::Scenario PickTrainingStep() {
  const auto [type, devices] = PickOne<std::pair<const char*, int>>(
      {{"v5p-8", 4}, {"v4-16", 8}, {"v5e-8", 8}, {"tpu7x-8", 8}, {"v6e-16", 16}, {"v5p-32", 16}});
  const int slices = std::min(PickOne<int>({1, 1, 2, 4}), 32 / devices);
  const bool has_experts = PickInt(0, 2) == 2;
  const TrainingAxes axes = PickTrainingAxes(devices, slices, has_experts);
  const int stages = SizeOfAxis(axes, "stage");
  RC_PRE(stages <= 8);  // A longer pipeline has nothing new, and is slow to simulate.
  const int repeats = stages > 1 ? PickInt(1, 2) : 1;
  std::string train = "dimensions: " + PickDimensions(2 * stages * repeats, has_experts);
  if (repeats > 1) absl::StrAppend(&train, ", pipeline_repeats: ", repeats);
  train += PickTrainingSettings(axes, has_experts);
  return ScenarioFrom(absl::StrFormat(
      "{slice: {accelerator_type: %s, node_count: %d}, hardware: %s, mesh: %s, workload: {train: "
      "{%s}}}",
      type, slices, PickHardware(), MeshYaml(axes), train));
}

proto::Scenario PickScenario() {
  return PickInt(0, 1) == 0 ? PickOpList(/*may_overlap=*/true) : PickTrainingStep();
}

proto::Fault& AddRandomFault(proto::Scenario& scenario, Seconds duration) {
  using proto::Fault;
  const Machine machine = BuildMachine(scenario.slice(), scenario.hardware()).value();
  const Torus& torus = machine.torus();
  std::vector<int> links;
  for (int link = 0; link < torus.link_slots(); ++link) {
    if (torus.Target(link) != kNoChip) links.push_back(link);
  }
  std::vector<Fault::Kind> kinds = {Fault::KIND_SLOW_CHIP, Fault::KIND_SLOW_HOST,
                                    Fault::KIND_HOST_DOWN};
  if (!links.empty()) kinds.insert(kinds.end(), {Fault::KIND_SLOW_LINK, Fault::KIND_LINK_DOWN});

  Fault& fault = *scenario.add_faults();
  const Fault::Kind kind = PickOne(kinds);
  fault.set_kind(kind);
  fault.set_slice(PickInt(0, machine.slices() - 1));
  if (kind == Fault::KIND_SLOW_CHIP) {
    SetChip(torus, PickInt(0, torus.chips() - 1), *fault.mutable_chip());
  } else if (kind == Fault::KIND_SLOW_HOST || kind == Fault::KIND_HOST_DOWN) {
    fault.set_host(PickInt(0, machine.hosts_per_slice() - 1));
  } else {
    const int link = PickOne(links);
    SetChip(torus, torus.Source(link), *fault.mutable_from());
    SetChip(torus, torus.Target(link), *fault.mutable_to());
  }
  if (kind != Fault::KIND_HOST_DOWN && kind != Fault::KIND_LINK_DOWN)
    fault.set_factor(PickOne<double>({0.2, 0.5, 0.9, 0.9999}));
  // Odd shares, so that no fault starts just as an op does.
  fault.set_at(duration.value() * PickOne<double>({0, 0, 0.317}));
  if (kind == Fault::KIND_HOST_DOWN || PickInt(0, 2) == 2)
    fault.set_until(duration.value() * 0.683 + 1e-9);
  return fault;
}

proto::Result RunOrDiscard(const proto::Scenario& scenario) {
  const absl::StatusOr<proto::Result> result = LogAndRun(scenario, Detail::kFolded);
  if (result.ok()) return *result;
  const std::string message(result.status().message());
  if (absl::IsInvalidArgument(result.status()) || absl::IsAborted(result.status()))
    RC_DISCARD(message);
  RC_FAIL(message);
}

proto::Result RunOrFail(const proto::Scenario& scenario, Detail detail) {
  const absl::StatusOr<proto::Result> result = LogAndRun(scenario, detail);
  if (!result.ok()) RC_FAIL(std::string(result.status().message()));
  return *result;
}

}  // namespace slicesim
