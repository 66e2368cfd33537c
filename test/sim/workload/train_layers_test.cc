// Kinds of layers and ways of training them. Expected values are arithmetic on the round step.
#include "absl/strings/match.h"
#include "base/format.h"
#include "test/sim/workload/round_step.h"
#include "test/support/catch.h"

namespace slicesim {
namespace {

const proto::OpResult& OpNamed(const proto::Result& result, const std::string& name) {
  const auto op = std::ranges::find(result.ops(), name, &proto::OpResult::name);
  REQUIRE(op != result.ops().end());
  return *op;
}

Settings WithExperts(Settings settings) {
  settings.insert(settings.begin(),
                  {Train("dimensions.experts=16"), Train("dimensions.experts_per_token=2")});
  return settings;
}

TEST_CASE("Each kind of layer in a pattern has ops of its own") {
  const proto::Result result = Step({Train("dimensions.attention_pattern=[window, chunk, global]"),
                                     Train("dimensions.attention_span=100")});
  // Of 1,000 keys, a token sees 500 on average; in a window 100 less the first corner; and in a
  // chunk 50.
  for (const auto& [name, count, keys] :
       {std::tuple("window_layer", 3, 95), {"chunk_layer", 3, 50}, {"layer", 2, 500}}) {
    const proto::OpResult& op = OpNamed(result, name + std::string(".forward.attention"));
    CHECK(op.count() == count);
    CHECK(op.seconds() == Near(kScoreFlops * keys / 500 / 1e12));
  }
}

TEST_CASE("Linear attention costs as much for each token, however long the sequence") {
  const auto seconds = [](const char* length, const char* batch) {
    return OpNamed(
               Step({Train("dimensions.attention_pattern=linear"), Train(length), Train(batch)}),
               "linear_layer.forward.attention")
        .seconds();
  };
  // Four products of 32 states of 128 x 128, and 4 taps over 8,192 channels.
  const double flops = 2000 * 2 * (4 * 32 * 128 * 128 + 4 * 8192.0);
  CHECK(seconds("sequence_length=1000", "per_device_batch=2") == Near(flops / 1e12));
  CHECK(seconds("sequence_length=2000", "per_device_batch=1") == Near(flops / 1e12));
}

TEST_CASE("Multi-token prediction adds a merge, a layer and the logits, and recomputes none") {
  const double merge = 2000 * 2 * 2e6;
  CHECK(Step({Train("dimensions.mtp_layers=1")}).flops_per_device() - Step().flops_per_device() ==
        Near(3 * (merge + kLayerFlops + kScoreFlops + kLogitsFlops)));
}

TEST_CASE("LoRA trains adapters, and computes no gradient for the frozen weights") {
  const proto::Result result = Step({Train("lora={rank: 10}"), Train("remat=none")});
  const double adapters = 10 * (4 * 2000 + 2 * 4000);  // Of one layer.
  CHECK(result.train().trainable_parameters() == 8 * adapters);
  CHECK(result.flops_per_device() ==
        Near(2 * (8 * kLayerFlops + kLogitsFlops) + 3 * 8 * (kScoreFlops + 2000 * 2 * adapters)));
  CHECK(result.train().state_bytes_per_device() ==
        Near(2 * result.train().parameters() / 8 + 16 * 8 * adapters));
  CHECK(BytesOf(result, "reduce_scatter", "") == 0);
  CHECK(BytesOf(result, "all_reduce") == Near(8 * 2 * adapters));
  CHECK(Step({Train("lora={rank: 10, targets: [q_proj, value]}")}).train().trainable_parameters() ==
        8 * 10 * 2 * 2000);
}

TEST_CASE("A tuned lookup is a product that takes time, and counts as no FLOPs") {
  const Settings real = {"hardware.model=calibrated", "hardware.chip.mxu_width=1",
                         "hardware.calibration.all={matmul_efficiency: 1, kernel_overhead: 0s}"};
  const proto::Result result = Step(real);
  CHECK(OpNamed(result, "embedding.forward").seconds() == Near(kLogitsFlops / 1e12));
  CHECK(result.flops_per_device() == Near(Step().flops_per_device()));
  CHECK(OpNamed(Step(), "embedding.forward").seconds() == 0);
}

TEST_CASE("An untuned layer waits for all of its tensor-parallel traffic") {
  const auto gather = [](const char* tuned) {
    return OpNamed(Step({"mesh.axes=tensor", Train(tuned)}), "layer.forward.gather");
  };
  const proto::OpResult waited = gather("tuned=false");
  CHECK(waited.exposed_seconds() == Near(waited.count() * waited.seconds()));
  CHECK(gather("tuned=true").exposed_seconds() == 0);
}

TEST_CASE("Beside tensor parallelism, experts' rows are summed first and then combined") {
  const proto::Result result = Step(WithExperts({"mesh={axes: [tensor, expert], ici: [2, 4]}"}));
  const double rows = 2 * 4000 * 2 * 1000.0;  // Two for each of a tensor group's tokens.
  CHECK(OpNamed(result, "layer.dispatch").size_bytes() == Near(rows));
  CHECK(OpNamed(result, "layer.experts.sum").size_bytes() == Near(4 * rows));
  CHECK(OpNamed(result, "layer.combine").size_bytes() == Near(rows / 2));
}

TEST_CASE("Sorting the experts' empty room is a finding, whose saving is that of its remedy") {
  Settings settings = WithExperts({"mesh.axes=expert", "hardware.model=calibrated",
                                   "hardware.calibration.all={gather_row_latency: 10us}"});
  const proto::Result roomy = Step(settings);
  settings.push_back(Train("ragged_buffer_factor=2"));
  const proto::Result tight = Step(settings);
  const Seconds saved(roomy.breakdown().compute_seconds() - tight.breakdown().compute_seconds());
  CHECK(absl::StrContains(FindingOf(roomy, "expert_buffers"), "save " + Format(saved)));
  CHECK(FindingOf(tight, "expert_buffers").empty());
}

TEST_CASE("A ring of experts gathers the group's tokens, and needs no all-to-all") {
  const proto::Result result =
      Step(WithExperts({"mesh.axes=expert", Train("expert_dispatch=gather")}));
  CHECK(BytesOf(result, "all_to_all") == 0);
  CHECK(BytesOf(result, "all_gather", "layer.dispatch") == Near(8 * 2 * (2 * 16000 * 1000.0)));
  CHECK(BytesOf(result, "reduce_scatter", "layer.combine") == Near(8 * (2 * 16000 * 1000.0)));
}

TEST_CASE("A capacity factor pads the experts' work, and routes by two products") {
  const auto forward = [](const char* setting) {
    return OpNamed(Step(WithExperts({Train(setting)})), "layer.forward").seconds() * 1e12;
  };
  const double further_rows = 2000 * 2 * 0.5;
  const double masks = 2 * (2 * 2000 * (1000 * 2 * 1.5) * 1000);
  CHECK(forward("capacity_factor=1.5") - forward("remat=full") ==
        Near(further_rows * 2 * 6e6 + masks));
}

TEST_CASE("Ulysses exchanges queries, keys, values and the result in each pass") {
  const proto::Result result = Step({"mesh.axes=context", Train("context_strategy=ulysses")});
  CHECK(BytesOf(result, "all_to_all") == Near(8 * 3 * 4 * (2 * 2000 * 1000.0)));
  CHECK(BytesOf(result, "all_gather", "layer.keys_values") == 0);
}

TEST_CASE("Tiles of the logits are computed twice, and each scatters a gradient") {
  const proto::Result tiled = Step({Train("vocab_tiles=4")});
  CHECK(tiled.flops_per_device() - Step().flops_per_device() == Near(kLogitsFlops));
  CHECK(BytesOf(tiled, "reduce_scatter", "logits") == Near(4 * 2e6));
}

TEST_CASE("Fixed scales let weights travel in 8 bits, and finding scales costs time") {
  const auto step = [](const char* scales) {
    return Step({"hardware.model=calibrated", Train("precision=fp8"), Train(scales)});
  };
  const proto::Result fixed = step("quantization_scales=fixed");
  const proto::Result found = step("quantization_scales=absmax");
  CHECK(BytesOf(fixed, "all_gather") == Near(8 * 2 * 1e7));
  CHECK(BytesOf(found, "all_gather") == Near(8 * 2 * 2e7));
  CHECK(found.breakdown().compute_seconds() > fixed.breakdown().compute_seconds());
}

}  // namespace
}  // namespace slicesim
