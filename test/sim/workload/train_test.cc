#include "absl/strings/str_cat.h"
#include "sim/model/presets.h"
#include "test/sim/workload/round_step.h"
#include "test/support/catch.h"

namespace slicesim {
namespace {

proto::TrainResult PresetFigures(const std::string& model, double batch = 1, int length = 128) {
  return Step({absl::StrCat("workload.train={model: ", model, ", per_device_batch: ", batch,
                            ", sequence_length: ", length, "}")})
      .train();
}

TEST_CASE("Model FLOPs are those of MaxText's own functions") {
  const auto [model, batch, length, flops] = GENERATE(table<const char*, int, int, double>({
      {"llama2-7b", 4, 8192, 1510110501273600},
      {"llama3.1-70b", 2, 8192, 7360062116855808},
      {"gpt3-175b", 2, 2048, 4349466136018944},
      {"mixtral-8x7b", 12, 4096, 3918040966103040},
      {"deepseek3-671b", 4, 4096, 4103370952409088},
  }));
  CHECK(PresetFigures(model, batch, length).model_flops_per_device() == Near(flops));
}

TEST_CASE("Presets have as many parameters as their published checkpoints") {
  CHECK(PresetFigures("llama2-7b").parameters() == 6'738'415'616);
  CHECK(PresetFigures("llama3.1-405b").parameters() == 405'853'388'800);
  CHECK(PresetFigures("mixtral-8x7b").parameters() == 46'702'792'704);
  CHECK(PresetFigures("deepseek3-671b").parameters() == Approx(671e9).epsilon(1e-3));
  for (const std::string& name : PresetNames())
    CHECK_THAT(PresetFigures(name).model(), Contains(name));
}

TEST_CASE("A model given by its size costs 6 FLOPs per parameter and token") {
  const double parameters = GENERATE(1e6, 3.3e7, 7e9, 1e12);
  const proto::Result result =
      Step({Train("dimensions="), Train(absl::StrCat("parameters=", parameters)),
            Train("compute_efficiency=0.5")});
  CHECK(result.train().model_flops_per_device() == Near(6 * parameters * 2000));
  CHECK(result.train().state_bytes_per_device() == Near(16 * parameters / 8));
  CHECK(result.breakdown().compute_seconds() == Near(6 * parameters * 2000 / 0.5e12));
  CHECK_THAT(result.train().model(), Contains("assumed"));
}

TEST_CASE("The remat policy says what is computed twice") {
  // In millions of weights: q, k, v and the output have 1 each, and the first feed-forward
  // matrix 3.
  const auto [policy, millions, scores] =
      GENERATE(table<const char*, int, int>({{"full", 7, 1},
                                             {"save_out_proj", 6, 1},
                                             {"save_qkv_proj", 4, 1},
                                             {"qkv_proj_offloaded", 4, 1},
                                             {"save_dot_with_context_except_mlp", 3, 0},
                                             {"minimal", 0, 1},
                                             {"minimal_with_context", 0, 0}}));
  const proto::Result result = Step({Train(absl::StrCat("remat=", policy))});
  const double flops = kModelFlops + 8 * (kLayerFlops * millions / 10 + kScoreFlops * scores);
  CHECK(result.train().model_flops_per_device() == Near(kModelFlops));
  CHECK(result.flops_per_device() == Near(flops));
  CHECK(result.breakdown().compute_seconds() == Near(flops / 1e12));
}

TEST_CASE("Every layout does the same work per device") {
  const std::string mesh =
      GENERATE("{axes: [data], ici: [8]}", "{axes: [fsdp_transpose, tensor], ici: [4, 2]}",
               "{axes: [stage, context, tensor], ici: [2, 2, 2]}");
  CHECK(Step({"mesh=" + mesh, Train("remat=none")}).flops_per_device() == Near(kModelFlops));
}

TEST_CASE("Throughput, MFU and cost follow from the step's time") {
  const proto::Result result = Step({"hardware.usd_per_chip_hour=3.6"});
  const double seconds = result.total_seconds();
  CHECK(result.train().tokens_per_second() == Near(16000 / seconds));
  CHECK(result.train().tokens_per_second_per_host() == Near(8000 / seconds));
  CHECK(result.train().mfu() == Near(kModelFlops / 1e12 / seconds));
  CHECK(result.train().usd_per_million_tokens() == Near(8 * 0.001 * seconds / 0.016));
}

TEST_CASE("FSDP gathers a layer twice and reduce-scatters it once, behind compute") {
  const proto::Result result = Step();
  CHECK(BytesOf(result, "all_gather") == Near(8 * 2 * 2e7));
  CHECK(BytesOf(result, "reduce_scatter") == Near(8 * 2e7));
  // The ideal embedding takes no time, so it hides nothing: its own two collectives and those of
  // the first layer are exposed.
  double exposed = 0;
  for (const proto::OpResult& op : result.ops()) {
    if (op.op() != "compute" && !op.name().starts_with("logits")) exposed += op.seconds();
  }
  CHECK(result.breakdown().exposed_ici_seconds() == Near(exposed));
}

TEST_CASE("Accumulation repeats FSDP's traffic, but replicas sum their gradients once") {
  const proto::Result result =
      Step({"mesh={axes: [data, fsdp], ici: [2, 4]}", Train("accumulation_steps=3")});
  CHECK(result.train().tokens_per_step() == 48000);
  CHECK(BytesOf(result, "reduce_scatter") == Near(3 * 8 * 2e7));
  CHECK(BytesOf(result, "all_reduce") == Near(8 * 2e7 / 4));
}

TEST_CASE("Slices exchange one copy of the gradients, whatever share of it is overlapped") {
  const std::string mesh = GENERATE("{axes: [data, fsdp], ici: [1, 8], dcn: [2, 1]}",
                                    "{axes: [data], ici: [8], dcn: [2]}");
  const proto::Result result =
      Step({"slice.node_count=2", "mesh=" + mesh, "hardware.model=calibrated",
            "hardware.calibration.v5p.dcn_overlap=0.25"});
  const double shard = 2 * (8e7 + 2e6) / 8;
  CHECK(BytesOf(result, "all_reduce", "") == Near(shard));
  CHECK(FindingOf(result, "heavy_axis_on_dcn").empty());
}

TEST_CASE("FSDP across slices sends only each device's shard over DCN, and is named") {
  const proto::Result result =
      Step({"slice.node_count=2", "mesh.dcn=[2]", "hardware.dcn.bandwidth_per_host=100MB/s"});
  CHECK(BytesOf(result, "all_gather", "layer.weights.dcn") == Near(8 * 2 * 2e7 / 8));
  CHECK_THAT(FindingOf(result, "heavy_axis_on_dcn"), Contains("fsdp axis spans 2 slices"));
}

// The counts are those of XLA's partitioner on MaxText's step.
TEST_CASE("Tensor parallelism moves the residual stream ten times a layer, and more to recompute") {
  const double stream = 2 * 16000 * 1000.0;
  const proto::Result kept = Step({"mesh.axes=tensor", Train("remat=minimal")});
  CHECK(BytesOf(kept, "all_gather") == Near(8 * 6 * stream));
  CHECK(BytesOf(kept, "reduce_scatter") == Near(8 * 4 * stream));
  const proto::Result recomputed = Step({"mesh.axes=tensor"});
  CHECK(BytesOf(recomputed, "all_gather") == Near(8 * 6 * stream));
  CHECK(BytesOf(recomputed, "reduce_scatter") == Near(8 * 5 * stream));
}

TEST_CASE("Context parallelism gathers the keys and values of whole sequences") {
  const proto::Result result = Step({"mesh={axes: [data, context], ici: [4, 2]}"});
  CHECK(BytesOf(result, "all_gather", "layer.keys_values") == Near(8 * 2 * (2 * 4000 * 2000.0)));
}

TEST_CASE("Expert parallelism sends tokens to experts, whose weights stay put") {
  const proto::Result result =
      Step({"mesh.axes=expert", Train("dimensions.experts=16"),
            Train("dimensions.experts_per_token=2"), Train("remat=minimal")});
  // There and back, in the forward pass, to recompute, and for the gradients.
  CHECK(BytesOf(result, "all_to_all") == Near(8 * 6 * (2 * 2000 * 2 * 1000.0)));
  CHECK(BytesOf(result, "all_gather", "layer.experts") == 0);
  CHECK(result.train().state_bytes_per_device() == Near(16 * result.train().parameters() / 8));
}

TEST_CASE("A pipeline idles for one tick less than it has stages") {
  const auto [microbatches, repeats] = GENERATE(table<int, int>({{4, 1}, {8, 1}, {4, 2}}));
  const proto::Result result = Step({"mesh={axes: [data, stage], ici: [2, 4]}", Train("remat=none"),
                                     Train(absl::StrCat("microbatches=", microbatches)),
                                     Train(absl::StrCat("pipeline_repeats=", repeats))});
  const double busy = 3 * 8 * (kLayerFlops + kScoreFlops) / 1e12;
  const int ticks = microbatches * repeats;
  CHECK(result.breakdown().idle_seconds() == Near(busy * 3 / ticks));
  // One each way, in both passes.
  CHECK(BytesOf(result, "permute", "stage") ==
        Near(4 * (ticks + 3) * (2 * 8000 * 1000.0 / microbatches)));
  CHECK(BytesOf(result, "all_reduce") == Near(2 * 2e7));
}

TEST_CASE("A sharded matrix is padded to the MXU's width") {
  const auto forward_seconds = [](int width) {
    const proto::Result result = Step(
        {"mesh.axes=tensor",
         absl::StrCat(
             "hardware={chip: {bf16_flops: 1e12, hbm_bandwidth: 1e29B/s, mxu_width: ", width, "}}"),
         "hardware.calibration.v5p={matmul_efficiency: 1, kernel_overhead: 0}"});
    return std::ranges::find(result.ops(), "layer.forward", &proto::OpResult::name)->seconds();
  };
  CHECK(forward_seconds(125) == Near(kLayerFlops / 1e12));
  // A head's 125 columns become 250, and the feed-forward block's 375 become 500.
  CHECK(forward_seconds(250) ==
        Near(kLayerFlops / 1e12 * (4 * 250 + 2 * 500) / (4 * 125 + 2 * 375)));
}

TEST_CASE("Eight bits speed up the layers' matrices, but not the scores or the logits") {
  const proto::Result result =
      Step({"hardware.chip.int8_flops=2e12", Train("precision=int8"), Train("remat=none")});
  CHECK(result.breakdown().compute_seconds() ==
        Near((kModelFlops - 3 * 8 * kLayerFlops / 2) / 1e12));
}

TEST_CASE("A slow loader sets the step's time, and a fast one is hidden") {
  const proto::Result slow = Step({Train("input_tokens_per_second_per_host=1000")});
  CHECK(slow.total_seconds() == Near(8));
  CHECK(slow.breakdown().idle_seconds() == Near(8 - Step().total_seconds()));
  CHECK_THAT(FindingOf(slow, "input_bound"), Contains("1,000 tokens/s"));

  const std::string fast = Train("input_tokens_per_second_per_host=10000");
  CHECK(FindingOf(Step({fast}), "input_bound").empty());
  CHECK_THAT(
      FindingOf(Step({fast, "faults={kind: slow_host, host: 1, factor: 0.2}"}), "input_bound"),
      Contains("2,000 tokens/s"));
}

TEST_CASE("Folding leaves the time of a step over five axes as it is") {
  const Settings settings = {
      "slice={accelerator_type: v5p-32, node_count: 2}",
      "hardware.model=calibrated",
      "mesh={axes: [data, stage, context, tensor, expert], placement: raster}",
      "mesh.ici=[1, 2, 2, 2, 2]",
      "mesh.dcn=[2, 1, 1, 1, 1]",
      Train("dimensions.experts=4"),
      Train("remat=qkv_proj_offloaded")};
  CHECK(Ok(TryStep(settings, Detail::kChips)).total_seconds() ==
        Near(Step(settings).total_seconds()));
}

TEST_CASE("A step that cannot run is refused with the reason") {
  const auto [settings, words] = GENERATE(table<Settings, const char*>({
      {{"mesh.axes=fdsp"}, "did you mean fsdp?"},
      {{"mesh.axes=tensor", Train("dimensions.heads=4")},
       "size 8, which does not divide the model's 4 heads"},
      {{"mesh.axes=expert"}, "does not divide the model's 1 expert"},
      {{"mesh.axes=stage", Train("dimensions.layers=12")}, "does not divide the model's 12 layers"},
      {{"mesh.axes=stage", Train("microbatches=12")}, "not a multiple of the 8 stages"},
      {{"mesh.axes=context", Train("sequence_length=1001")}, "a sequence of 1,001 tokens"},
      {{"mesh={axes: [data, stage], ici: [4, 2]}", Train("pipeline_repeats=3")},
       "make pipeline_repeats divide 4"},
      {{Train("per_device_batch=0.5")}, "4 sequences cannot be split 8 ways"},
      {{Train("per_device_batch="), Train("global_batch=12")}, "make global_batch a multiple of 8"},
      {{Train("global_batch=16")}, "both given"},
      {{Train("sequence_length=")}, "no sequence_length"},
      {{Train("parameters=7e9")}, "beside a model"},
      {{Train("model=lama2-7b")}, "did you mean llama2-7b?"},
      {{Train("dimensions.vocab=")}, "lack vocab"},
      {{Train("dimensions.kv_heads=3")}, "make kv_heads divide heads"},
      {{Train("dimensions.experts_per_token=2")}, "has 1 expert"},
      {{Train("remat=minimum")}, "did you mean minimal?"},
      {{Train("keep=context")}, "only with remat: custom"},
      {{Train("remat=custom"), Train("keep=context"), Train("offload=context")},
       "both kept and offloaded"},
      {{"slice.accelerator_type=v4-16", Train("precision=fp8")}, "v4 has no fp8 mode"},
      {{Train("accumulation_steps=1e9")}, "past the limit"},
      {{Train("lora={targets: query}")}, "lora has no rank"},
      {{Train("lora={rank: 4, targets: qery}")}, "did you mean query?"},
      {{Train("capacity_factor=1"), Train("expert_dispatch=gather")}, "no ring of experts"},
      {{"mesh.axes=context", Train("dimensions.attention_pattern=linear")}, "ulysses"},
      {{"mesh.axes=context", Train("context_strategy=ulysses"), Train("dimensions.heads=4")},
       "the 4 heads that Ulysses deals out"},
      {{"mesh.axes=stage", Train("dimensions.attention_pattern=[linear, global]")},
       "cuts the model's pattern"},
  }));
  CHECK_THAT(ErrorOf(TryStep(settings)), Contains(words));
}

}  // namespace
}  // namespace slicesim
