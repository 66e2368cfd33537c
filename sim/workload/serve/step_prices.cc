#include "sim/workload/serve/step_prices.h"

#include <numeric>

#include "sim/graph/cost_model.h"

namespace slicesim {
namespace {

// What a kernel waits for if HBM is slower than its arithmetic.
StepBound MemoryBoundOf(KernelClass kind) {
  switch (kind) {
    case KernelClass::kProduct:
    case KernelClass::kGroupedProduct:
      return StepBound::kWeights;
    case KernelClass::kAttention:
      return StepBound::kCache;
    case KernelClass::kElementwise:
    case KernelClass::kGather:
      break;
  }
  return StepBound::kArithmetic;
}

}  // namespace

Seconds BoundTimes::total() const {
  return std::accumulate(seconds.begin(), seconds.end(), Seconds());
}

StepPricer::StepPricer(const ServeConfig& config, const Hardware& hardware)
    : constants_(ConstantsOf(config.engine, hardware.calibration)),
      layers_(config.model.depth()),
      routed_layers_(SumOverLayers(
          config.model, [](const LayerSpec& layer) { return layer.has_experts() ? 1.0 : 0.0; })),
      for_products_(hardware),
      for_attention_(hardware) {
  for_products_.calibration.set_hbm_efficiency(constants_.weight_efficiency);
  for_products_.calibration.set_kernel_overhead(constants_.kernel_overhead);
  for_attention_.calibration.set_hbm_efficiency(constants_.cache_efficiency);
  for_attention_.calibration.set_attention_efficiency(constants_.attention_efficiency);
  // These ops are scaled by a step's pairs, so their launch is counted with the other kernels.
  for_attention_.calibration.set_kernel_overhead(0);
}

BoundTimes StepPricer::TimesOf(StepPart part, const Op& op) const {
  BoundTimes times;
  times[StepBound::kOverhead] = OverheadOf(part);
  for (const Kernel& kernel : op.kernels) {
    const KernelCost cost =
        CostModel(kernel.kind == KernelClass::kAttention ? for_attention_ : for_products_)
            .CostOf(kernel);
    times[StepBound::kOverhead] += cost.launch;
    times[cost.memory > cost.arithmetic ? MemoryBoundOf(kernel.kind) : StepBound::kArithmetic] +=
        cost.total() - cost.launch;
  }
  return times;
}

StepPricer::EngineConstants StepPricer::ConstantsOf(ServingEngine engine,
                                                    const proto::Calibration& all) {
  if (engine == ServingEngine::kVllm) {
    return {all.vllm_weight_efficiency(),    all.vllm_cache_efficiency(),
            all.vllm_attention_efficiency(), all.vllm_collective_efficiency(),
            all.vllm_kernel_overhead(),      all.vllm_request_overhead(),
            all.vllm_routing_overhead(),     all.vllm_step_overhead()};
  }
  return {all.sglang_weight_efficiency(),    all.sglang_cache_efficiency(),
          all.sglang_attention_efficiency(), all.sglang_collective_efficiency(),
          all.sglang_kernel_overhead(),      all.sglang_request_overhead(),
          all.sglang_routing_overhead(),     all.sglang_step_overhead()};
}

Seconds StepPricer::OverheadOf(StepPart part) const {
  switch (part) {
    case StepPart::kExperts:
      return Seconds(routed_layers_ * constants_.routing_overhead);
    case StepPart::kRequest:
      return Seconds(layers_ * constants_.request_overhead);
    case StepPart::kHost:
      return Seconds(constants_.step_overhead);
    case StepPart::kTokens:
    case StepPart::kSum:
    case StepPart::kSampling:
    case StepPart::kDecodeAttention:
    case StepPart::kPromptAttention:
      break;
  }
  return Seconds(0);
}

}  // namespace slicesim
