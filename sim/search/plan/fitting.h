// The ways to make a layout fit in HBM: remat, offloading, tiled logits and the optimizer's place.
#pragma once

#include <span>
#include <vector>

#include "sim/scenario/scenario_file.h"
#include "sim/search/plan/candidate.h"
#include "sim/workload/train/train_config.h"

namespace slicesim {

// A candidate with its checked values.
struct Step {
  Candidate candidate;
  TrainConfig config;
};

class MemorySettings {
 public:
  // `base` must outlive it.
  MemorySettings(const ScenarioFile& base, Bytes usable);

  // With the settings that take the least time, whatever they hold. Its time bounds the others'.
  Step Quickest(Step step) const;

  // No settings hold less than this at the peak.
  Bytes LeastPeak(Step step) const;

  // The settings under which the layout clearly fits, without those that only do more of the same:
  // of each series of ever leaner remat, the first that is enough.
  std::vector<Step> ThatFit(const Step& layout) const;

  struct RematChoice {
    const char* policy;
    std::vector<std::string> keep;
    std::vector<std::string> offload;
    Remat remat;
  };

 private:
  // By series: the choices that are still of interest.
  using OpenChoices = std::vector<std::span<const RematChoice>>;

  bool IsFree(const char* train_key) const;
  bool Fits(const TrainConfig& config) const;
  std::vector<std::vector<Step>> WithSavers(const Step& layout) const;
  void AddFirstThatFit(Step step, OpenChoices& open, std::vector<Step>& steps) const;

  const ScenarioFile& base_;
  Bytes usable_;
  std::vector<std::vector<RematChoice>> series_;  // Empty if the base gives the remat.
};

}  // namespace slicesim
