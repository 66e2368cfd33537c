#include "sim/engine/plan_store.h"

#include <utility>

#include "base/errors.h"

namespace slicesim {
namespace {

// Some tens of megabytes: every split of three axes over a few machines of 256 chips.
constexpr size_t kMostRecentDevices = 200'000;
constexpr size_t kMostRecentMachines = 16;

}  // namespace

PlanStore::PlanStore(Machine machine)
    : machine_(std::move(machine)), scratch_(Wires(machine_).total()), size_(machine_.devices()) {}

absl::StatusOr<std::shared_ptr<PlanStore>> PlanStore::Create(const Machine& machine,
                                                             std::span<const Fault> faults) {
  std::shared_ptr<PlanStore> store(new PlanStore(machine));
  ASSIGN_OR_RETURN(store->epochs_, EpochsOf(store->machine_, faults));
  return store;
}

Plan& PlanStore::PlanOf(const Op& op, const Groups& devices) {
  const auto [known, is_new] =
      plans_.try_emplace({op.groups, op.collective, op.algorithm, devices}, op.collective,
                         FindAlgorithm(op.algorithm).value(), devices, machine_, scratch_);
  if (is_new) size_ += devices.members().size();
  return known->second;
}

absl::StatusOr<std::shared_ptr<PlanStore>> RecentPlans::On(const Machine& machine) {
  size_t devices = 0;
  for (const std::shared_ptr<PlanStore>& store : stores_) devices += store->size();
  if (devices > kMostRecentDevices) stores_.clear();
  for (const std::shared_ptr<PlanStore>& store : stores_) {
    if (store->machine() == machine) return store;
  }
  if (stores_.size() == kMostRecentMachines) stores_.clear();
  ASSIGN_OR_RETURN(std::shared_ptr<PlanStore> store, PlanStore::Create(machine, {}));
  return stores_.emplace_back(std::move(store));
}

}  // namespace slicesim
