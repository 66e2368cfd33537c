// Expected values are sums over the round step's buffers, at 2 bytes an element.
#include "absl/strings/str_cat.h"
#include "test/sim/workload/round_step.h"
#include "test/support/catch.h"

namespace slicesim {
namespace {

constexpr double kStream = 2 * 2000 * 1000.0;  // One device's tokens, at the model's width.

TEST_CASE("The parts of the peak add up, and the released fields agree with them") {
  const proto::Result result = Step();
  double parts = 0;
  for (const proto::Memory::Part& part : result.memory().parts()) parts += part.bytes();
  const proto::TrainResult& train = result.train();
  CHECK(parts == Near(result.memory().peak_bytes()));
  CHECK(train.state_bytes_per_device() + train.activation_bytes_per_device() +
            train.gathered_bytes_per_device() ==
        Near(parts));
  CHECK(PartOf(result, "optimizer_state") == Near(8 * train.parameters() / 8));
  CHECK(PartOf(result, "kept_activations") == Near(8 * kStream));
  // A layer, and its largest matrix once more.
  CHECK(PartOf(result, "gathered_weights") == Near(2 * (1e7 + 3e6)));
}

TEST_CASE("The verdict is tight within a tenth of the usable memory") {
  const auto [share, verdict, fits] =
      GENERATE(table<double, const char*, bool>({{0.89, "fits", true},
                                                 {0.91, "tight", true},
                                                 {1.09, "tight", false},
                                                 {1.11, "does_not_fit", false}}));
  const double usable = Step().memory().peak_bytes() / share;
  const proto::Result result =
      Step({absl::StrCat("hardware.chip.hbm_size=", static_cast<int64_t>(usable))});
  CHECK(result.memory().verdict() == verdict);
  CHECK(result.train().fits() == fits);
}

TEST_CASE("Offloading trades memory for PCIe traffic") {
  const proto::Result offloaded =
      Step({Train("remat=custom"), Train("offload=decoder_layer_input")});
  CHECK(BytesOf(offloaded, "offload") == Near(8 * kStream));
  CHECK(BytesOf(offloaded, "reload") == Near(8 * kStream));
  // The running layer's input is back, and the next one's is on its way.
  CHECK(Step().memory().peak_bytes() - offloaded.memory().peak_bytes() == Near(6 * kStream));
}

TEST_CASE("Memory holds the activations that an axis gathers, with their gradients") {
  CHECK(PartOf(Step({"mesh.axes=tensor"}), "gathered_activations") == Near(2 * 8 * kStream));
  CHECK(PartOf(Step({"mesh.axes=context"}), "gathered_activations") == Near(2 * 8 * 2 * kStream));
}

TEST_CASE("Accumulation adds a buffer of gradients") {
  CHECK(PartOf(Step({Train("accumulation_steps=2")}), "gradients") ==
        Near(2 * PartOf(Step(), "gradients")));
}

TEST_CASE("Gradients have the weights' type until the backward pass ends") {
  const proto::Result result = Step({Train("state_bytes_per_parameter=12")});
  CHECK(PartOf(result, "gradients") == Near(4 * result.train().parameters() / 8));
  CHECK(PartOf(result, "optimizer_state") == Near(6 * result.train().parameters() / 8));
}

TEST_CASE("There is one copy of the logits for each head, or of one tile") {
  const std::string vocab = Train("dimensions.vocab=1000000");
  CHECK(PartOf(Step({vocab}), "logits") == Near(2 * 2000 * 1e6));
  CHECK(PartOf(Step({vocab, Train("vocab_tiles=4")}), "logits") == Near(2 * 500 * 1e6));
  CHECK(PartOf(Step({vocab, Train("dimensions.mtp_layers=1")}), "logits") == Near(4 * 2000 * 1e6));
}

TEST_CASE("The optimizer's state can be sharded over data, or wait on the host") {
  const double parameters = Step().train().parameters();
  const proto::Result sharded = Step({"mesh.axes=data", Train("shard_optimizer_over_data=true")});
  CHECK(sharded.train().state_bytes_per_device() == Near((4 + 12.0 / 8) * parameters));
  CHECK(BytesOf(sharded, "reduce_scatter") == Near(8 * 2e7));
  CHECK(BytesOf(sharded, "all_gather", "optimizer") == Near(4 * (8e7 + 2e6)));

  const proto::Result offloaded = Step({Train("offload_optimizer=true"), Train("remat=none")});
  CHECK(PartOf(offloaded, "optimizer_state") == 0);
  CHECK(BytesOf(offloaded, "reload", "optimizer") == Near(8 * parameters / 8));
}

TEST_CASE("An expert axis makes room for the worst case, unless it is told otherwise") {
  const auto working = [](const std::string& setting) {
    return PartOf(Step({"mesh.axes=expert", Train("dimensions.experts=64"),
                        Train("dimensions.experts_per_token=2"), Train(setting)}),
                  "working_activations");
  };
  CHECK(working("remat=full") == Near(working("ragged_buffer_factor=8")));
  // For each of a token's two choices: four arrays at the model's width, and two at the experts'.
  CHECK(working("ragged_buffer_factor=3") - working("ragged_buffer_factor=2") ==
        Near(2 * (4 + 2 * 3) * kStream));
}

// The names are those that MaxText's layers pass to `checkpoint_name`.
TEST_CASE("A remat name keeps a value only where MaxText gives it that name") {
  const auto [settings, name, streams] = GENERATE(table<Settings, const char*, double>({
      {{}, "qkv_proj", 0},
      {{Train("fused_qkv=true")}, "qkv_proj", 3},
      {{}, "mlpwi", 3},
      {{Train("dimensions.gated_mlp=true")}, "mlpwi", 0},
      {{Train("dimensions.gated_mlp=true"), Train("fused_mlp=true")}, "mlpwi", 6},
      {{}, "mlpwo", 0},
      {{Train("dimensions.post_norms=true")}, "mlpwo", 1},
      {{Train("dimensions.gated_mlp=true"), Train("dimensions.experts=2")}, "mlpwi_1", 0},
      {{Train("dimensions.gated_mlp=true"), Train("dimensions.experts=2")}, "moe_mlpwi_1", 3},
      {{Train("dimensions.kv_lora_rank=436")}, "mla_kv", 0.5},
  }));
  Settings keeping = settings;
  keeping.insert(keeping.end(), {Train("remat=custom"), Train(absl::StrCat("keep=", name))});
  const proto::Result result = Step(keeping);
  CHECK(PartOf(result, "kept_activations") == Near(8 * (1 + streams) * kStream));
  CHECK(FindingOf(result, "remat_without_effect").empty() == (streams > 0));
}

TEST_CASE("A step that does not fit is timed, and the advice makes it clearly fit") {
  const auto [before, hbm, advice,
              after] = GENERATE(table<Settings, const char*, const char*, Settings>({
      {{"mesh.axes=data"},
       "550MB",
       "a factor of 4 from the data axis to fsdp",
       {"mesh={axes: [data, fsdp], ici: [2, 4]}"}},
      {{Train("remat=minimal")}, "420MB", "remat to save_qkv_proj", {Train("remat=save_qkv_proj")}},
      {{Train("per_device_batch=8")},
       "480MB",
       "accumulation_steps to 2 at a per-device batch of 4",
       {Train("accumulation_steps=2"), Train("per_device_batch=4")}},
      {{Train("dimensions.vocab=100000"), Train("per_device_batch=16")},
       "3GB",
       "vocab_tiles to 4",
       {Train("dimensions.vocab=100000"), Train("per_device_batch=16"), Train("vocab_tiles=4")}},
  }));
  const auto with_hbm = [size = hbm](Settings settings) {
    settings.push_back(absl::StrCat("hardware.chip.hbm_size=", size));
    return Step(settings);
  };
  const proto::Result result = with_hbm(before);
  CHECK_FALSE(result.train().fits());
  CHECK(result.total_seconds() > kModelFlops / 1e12);
  CHECK_THAT(FindingOf(result, "out_of_memory"), Contains(advice));
  CHECK(with_hbm(after).memory().verdict() == "fits");
}

}  // namespace
}  // namespace slicesim
