#include "sim/workload/hlo/attention.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/format.h"

namespace slicesim::hlo {
namespace {

constexpr double kLeastShareSaved = 0.05;

using ElementCounts = absl::flat_hash_set<double>;

double LargestArrayOf(const Instruction& instruction) {
  double elements = 0;
  for (const Array& array : instruction.shape) elements = std::max(elements, array.Elements());
  return elements;
}

// A TPU writes the batch dimensions of a product as a dilated window.
bool IsBatchedProduct(const Instruction& instruction) {
  return instruction.role == Role::kMatmul &&
         (instruction.Attribute("lhs_batch_dims").size() > 2 ||
          absl::StrContains(instruction.Attribute("window"), "lhs_dilate"));
}

// exp(x - max), where a logistic function has exp(-x).
bool IsSoftmax(const Computation& computation, const Instruction& instruction) {
  if (instruction.opcode != "exponential" || instruction.operands.empty()) return false;
  const Instruction* power = &computation.Operand(instruction, 0);
  for (int casts = 0; casts < 4 && Rearranges(power->opcode) && !power->operands.empty(); ++casts)
    power = &computation.Operand(*power, 0);
  return power->opcode == "subtract" || power->role == Role::kFusion || power->role == Role::kFree;
}

ElementCounts SoftmaxSizes(const Module& module) {
  ElementCounts sizes;
  for (const Computation& computation : module.computations) {
    for (const Instruction& instruction : computation.instructions) {
      if (IsSoftmax(computation, instruction)) sizes.insert(LargestArrayOf(instruction));
    }
  }
  return sizes;
}

std::vector<const Instruction*> ProductsThatMakeScores(const Module& module) {
  const ElementCounts softmaxes = SoftmaxSizes(module);
  std::vector<const Instruction*> products;
  for (const Computation& computation : module.computations) {
    for (const Instruction& product : computation.instructions) {
      const double size = LargestArrayOf(product);
      if (softmaxes.contains(size) && IsBatchedProduct(product) &&
          size > LargestArrayOf(computation.Operand(product, 0)) &&
          size > LargestArrayOf(computation.Operand(product, 1))) {
        products.push_back(&product);
      }
    }
  }
  return products;
}

// `has_product` is by computation: whether it holds a batched product that makes or reads scores.
std::vector<bool> InstructionsTouching(const ElementCounts& scores, const Computation& computation,
                                       std::vector<bool>& has_product) {
  const auto has_their_size = [&](int value) {
    return scores.contains(LargestArrayOf(computation[value]));
  };
  std::vector<bool> touches(computation.size());
  std::vector<bool> holds(computation.size());
  bool any_product = false;
  for (int index = 0; index < computation.size(); ++index) {
    const Instruction& user = computation[index];
    const bool is_product =
        user.role == Role::kFusion
            ? has_product[user.callees[0]]
            : IsBatchedProduct(user) &&
                  (has_their_size(index) || std::ranges::any_of(user.operands, has_their_size));
    touches[index] =
        is_product || std::ranges::any_of(user.operands, [&](int value) { return holds[value]; });
    holds[index] = touches[index] && has_their_size(index);
    any_product |= is_product;
  }
  has_product.push_back(any_product);
  return touches;
}

}  // namespace

void ScoreWork::Add(const ScoreWork& other, double times) {
  time += times * other.time;
  flops += times * other.flops;
  bytes += times * other.bytes;
}

Scores::Scores(const Module& module) : module_(module) {
  ElementCounts sizes;
  for (const Instruction* product : ProductsThatMakeScores(module)) {
    sizes.insert(LargestArrayOf(*product));
    if (largest_ == nullptr || LargestArrayOf(*product) > LargestArrayOf(*largest_))
      largest_ = product;
  }
  std::vector<bool> has_product;
  for (const Computation& computation : module.computations)
    touched_.push_back(InstructionsTouching(sizes, computation, has_product));
}

std::optional<Finding> Scores::FindUnfused(const ScoreWork& work, Seconds whole,
                                           const CostModel& cost_model) const {
  const Seconds fused =
      cost_model.CostOf({.kind = KernelClass::kAttention, .flops = work.flops}).total();
  if (largest_ == nullptr || work.time - fused <= kLeastShareSaved * whole) return std::nullopt;
  return Finding{
      "unfused_attention",
      absl::StrCat(
          "Attention is not fused, so its scores pass through HBM: ", module_.Label(*largest_),
          " makes ", absl::StrJoin(largest_->shape[0].dims, " x "),
          " of them. The kernels that touch them move ", Format(work.bytes), " and take ",
          Format(work.time), "; a fused kernel would do their FLOPs in ", Format(fused),
          ", or half that under a causal mask. Use one such as Pallas's splash attention, "
          "as workload.train assumes.")};
}

}  // namespace slicesim::hlo
