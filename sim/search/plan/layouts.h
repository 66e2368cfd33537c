// The ways to share a step among devices, from coarse to fine. Each list may hold candidates that
// the model's shape rules out, which ResolveTrainConfig then refuses.
#pragma once

#include <vector>

#include "sim/model/model.h"
#include "sim/scenario/scenario_file.h"
#include "sim/search/plan/candidate.h"

namespace slicesim {

class LayoutSpace {
 public:
  // `base` must outlive it.
  LayoutSpace(const ScenarioFile& base, const Model& model);

  // A division decides what one device computes: the sizes of `tensor`, `context`, `expert` and
  // `stage`, and how those work. All other devices are on `fsdp`, and all are in one slice.
  std::vector<Candidate> Divisions(int devices_per_slice, int slices) const;

  // A pipeline's schedules, by microbatches and repeats. Any other division is its own only one.
  std::vector<Candidate> Schedules(const Candidate& division) const;

  // A layout also decides where weights are kept: how those other devices are shared among `data`,
  // `fsdp` and `fsdp_transpose`, and which axes cross slices.
  std::vector<Candidate> Layouts(const Candidate& division, int slices) const;

 private:
  bool Allows(Role role) const;
  bool IsFree(const char* train_key) const;
  std::vector<int> SizesOf(Role role, int devices) const;
  void AddVariants(const Candidate& division, std::vector<Candidate>& divisions) const;
  void AddShardings(const Candidate& across_slices, std::vector<Candidate>& layouts) const;

  const ScenarioFile& base_;
  int experts_;
  int pipelined_layers_;
};

// Ascending.
std::vector<int> DivisorsOf(int number);

}  // namespace slicesim
