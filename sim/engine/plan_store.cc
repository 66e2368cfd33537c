#include "sim/engine/plan_store.h"

#include <malloc.h>

#include <utility>

#include "base/errors.h"

namespace slicesim {
namespace {

// Room for every split of three axes over a few machines of 256 chips.
constexpr size_t kMostRecentBytes = 50'000'000;
constexpr size_t kMostRecentMachines = 16;

// A plan's size depends on its algorithm and routes as well as its devices, so the heap is asked.
size_t HeapInUse() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

PlanStore::PlanStore(Machine machine)
    : machine_(std::move(machine)), scratch_(Wires(machine_).total()) {}

absl::StatusOr<std::shared_ptr<PlanStore>> PlanStore::Create(const Machine& machine,
                                                             std::span<const Fault> faults) {
  std::shared_ptr<PlanStore> store(new PlanStore(machine));
  ASSIGN_OR_RETURN(store->epochs_, EpochsOf(store->machine_, faults));
  return store;
}

Plan& PlanStore::PlanOf(const Op& op, const Groups& devices) {
  return plans_
      .try_emplace({op.groups, op.collective, op.algorithm, devices}, op.collective,
                   FindAlgorithm(op.algorithm).value(), devices, machine_, scratch_)
      .first->second;
}

absl::StatusOr<std::shared_ptr<PlanStore>> RecentPlans::On(const Machine& machine) {
  if (HeapInUse() > heap_when_empty_ + kMostRecentBytes) stores_.clear();
  for (const std::shared_ptr<PlanStore>& store : stores_) {
    if (store->machine() == machine) return store;
  }
  if (stores_.size() == kMostRecentMachines) stores_.clear();
  if (stores_.empty()) heap_when_empty_ = HeapInUse();
  ASSIGN_OR_RETURN(std::shared_ptr<PlanStore> store, PlanStore::Create(machine, {}));
  return stores_.emplace_back(std::move(store));
}

}  // namespace slicesim
