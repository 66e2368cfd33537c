#include "sim/search/plan/step_search.h"

#include <algorithm>
#include <map>
#include <memory>

#include "sim/run/job/host_stalls.h"
#include "sim/search/evaluate.h"
#include "sim/search/plan/bounds.h"
#include "sim/search/plan/screen.h"
#include "sim/workload/train/compute_bound.h"

namespace slicesim {
namespace {

// Where something that the bounds do not see holds every step back, such as a slow loader, they
// rule nothing out.
constexpr int kMostSimulationsOnAShape = 64;

// Most divisions are pipelines, which seldom win, and a layout's bound costs time for each device.
int MostPipelinesOn(const Machine& machine) { return std::max(6, 2048 / machine.devices()); }

// What the shapes of a rental have in common.
struct SearchState {
  const ScenarioFile& base;
  const LayoutSpace& space;
  StepSearchOptions options;
  Seconds best_score = Seconds::Infinite();
  FoundStep found;
  Obstacles obstacles;
};

// Branches wait in the order of their bounds, and the first is split into finer ones, until a step
// is reached and simulated. The search ends when no bound is below the best step.
class ShapeSearch {
 public:
  ShapeSearch(SearchState& state, const proto::Scenario& on_machine, const Machine& machine,
              int complications)
      : state_(state),
        on_machine_(on_machine),
        machine_(machine),
        complications_(complications),
        memory_(state.base, machine.hardware().usable_hbm),
        screen_(state.base, machine, memory_, state.obstacles),
        bounds_(machine) {}

  void Run(std::vector<Candidate> divisions) {
    divisions_ = std::move(divisions);
    for (int index = 0; index < divisions_.size(); ++index)
      AddDivision(index, Depth::kUnplacedDivision);
    while (!queue_.empty() && queue_.begin()->first < state_.best_score &&
           simulated_ < kMostSimulationsOnAShape)
      Open(queue_.extract(queue_.begin()).mapped());
  }

 private:
  // How much of a candidate is decided. Those between a division and a layout are for pipelines.
  enum class Depth {
    kUnplacedDivision,  // Bounded by its kernels alone.
    kDivision,
    kPipeline,           // The same, with the least that any schedule adds.
    kUnscheduledLayout,  // With its weights' places.
    kSchedule,
    kLayout,    // With its accumulation.
    kSettings,  // With its memory settings, bounded by its kernels and its division's traffic.
    kStep,      // The same, bounded in full.
  };

  // A pipeline's schedule, and the compute that it adds to the same work without a pipeline.
  struct Timetable {
    proto::Train train;
    Seconds surplus;
  };

  struct Branch {
    Depth depth;
    int division;
    Candidate candidate;
    std::shared_ptr<const Mesh> mesh;  // Placed; null for a division or a pipeline.
    Seconds bound;
  };

  Seconds ScoreOf(Seconds time, const Candidate& candidate) const {
    const double complications = complications_ + ComplicationsOf(candidate);
    return time * (1 + state_.options.plainness * complications / (complications + 2));
  }

  void Push(Seconds bound, Branch branch) {
    ++state_.found.bounded;
    const Seconds time = WithDispatch(bound, state_.options.host_loop);
    const Seconds score = ScoreOf(time, branch.candidate);
    if (time < state_.options.to_beat && score < state_.best_score) {
      branch.bound = bound;
      queue_.emplace(score, std::move(branch));
    } else {
      state_.obstacles.too_slow = true;
    }
  }

  // The same work with all stages, and all slices, on `fsdp`.
  Candidate Flattened(Candidate division) const {
    division.ici[kFsdp] *= std::exchange(division.ici[kStage], 1);
    division.ici[kFsdp] /= machine_.slices();
    division.dcn[kFsdp] = machine_.slices();
    return division;
  }

  // JAX places the last axes first, so `context`, `tensor` and `expert` lie alike in all layouts.
  // No layout holds less than the flat one, and MaxText refuses all if it refuses plain replicas.
  std::optional<Seconds> BoundByActivations(Candidate flat) {
    Candidate replicas = flat;
    std::swap(replicas.ici[kData], replicas.ici[kFsdp]);
    std::swap(replicas.dcn[kData], replicas.dcn[kFsdp]);
    if (!screen_.Accumulate(flat, 1, UnplacedMeshOf(flat)) ||
        !screen_.MaxTextAccepts(replicas, UnplacedMeshOf(replicas)))
      return std::nullopt;
    const std::shared_ptr<const Mesh> mesh = screen_.Place(flat);
    if (mesh == nullptr) return std::nullopt;
    const Step step = memory_.Quickest(screen_.Resolve(flat, *mesh).value());
    return bounds_.Of(step.config, *mesh, StepBounds::Without::kWeightTraffic);
  }

  // Divisions that differ only in their stages share a bound, that of their flat one.
  void AddDivision(int index, Depth depth) {
    const Candidate flat = Flattened(divisions_[index]);
    const auto [known, is_new] = flat_bounds_.try_emplace(
        {depth, flat.ici, flat.train.context_strategy(), flat.train.expert_dispatch()});
    if (is_new)
      known->second = depth == Depth::kDivision ? BoundByActivations(flat) : BoundByCompute(flat);
    if (known->second) Push(*known->second, {depth, index, divisions_[index]});
  }

  std::optional<Seconds> BoundByCompute(const Candidate& candidate) {
    std::optional<Step> step = screen_.Resolve(candidate, UnplacedMeshOf(candidate));
    if (!step) return std::nullopt;
    return ComputeBound(memory_.Quickest(*std::move(step)).config, machine_.hardware());
  }

  void PushLayout(Step step, int division, const std::shared_ptr<const Mesh>& mesh) {
    const Seconds bound = bounds_.Of(memory_.Quickest(step).config, *mesh);
    Push(bound, {Depth::kLayout, division, std::move(step.candidate), mesh});
  }

  void AddLayout(Candidate layout, int division) {
    const Mesh unplaced = UnplacedMeshOf(layout);
    std::optional<Step> step = screen_.Accumulate(layout, 1, unplaced);
    if (!step || !screen_.MaxTextAccepts(layout, unplaced)) return;
    const std::shared_ptr<const Mesh> mesh = screen_.Place(layout);
    if (mesh == nullptr) return;
    step->candidate.splits_physical_axes = layout.splits_physical_axes;
    if (layout.size(kStage) == 1) return PushLayout(*std::move(step), division, mesh);
    const Step plain = memory_.Quickest(screen_.Resolve(layout, *mesh).value());
    const Seconds bound = bounds_.Of(plain.config, *mesh, StepBounds::Without::kBubble);
    Push(bound + timetables_[division][0].surplus,
         {Depth::kUnscheduledLayout, division, std::move(layout), mesh});
  }

  void AddLayouts(const Branch& branch) {
    for (Candidate& layout : state_.space.Layouts(branch.candidate, machine_.slices()))
      AddLayout(std::move(layout), branch.division);
  }

  void OpenDivision(const Branch& branch) {
    const bool pipelined = branch.candidate.size(kStage) > 1;
    if (pipelined && pipelines_ >= MostPipelinesOn(machine_)) return;
    const Seconds flat = BoundByCompute(Flattened(branch.candidate)).value();
    beyond_compute_[branch.division] = branch.bound - flat;
    if (!pipelined) return AddLayouts(branch);
    std::vector<Timetable>& timetables = timetables_[branch.division];
    for (Candidate& schedule : state_.space.Schedules(branch.candidate)) {
      if (const std::optional<Seconds> compute = BoundByCompute(schedule))
        timetables.push_back({std::move(schedule.train), *compute - flat});
    }
    if (timetables.empty()) return;
    std::ranges::stable_sort(timetables, {}, &Timetable::surplus);
    Push(branch.bound + timetables[0].surplus,
         {Depth::kPipeline, branch.division, branch.candidate});
  }

  // One that has no layout that can run does not count.
  void OpenPipeline(const Branch& branch) {
    if (pipelines_ >= MostPipelinesOn(machine_)) return;
    const int bounded = state_.found.bounded;
    AddLayouts(branch);
    if (state_.found.bounded > bounded) ++pipelines_;
  }

  void AddSchedules(const Branch& branch) {
    const std::vector<Timetable>& timetables = timetables_[branch.division];
    for (const Timetable& timetable : timetables) {
      Branch scheduled{Depth::kSchedule, branch.division, branch.candidate, branch.mesh};
      scheduled.candidate.train = timetable.train;
      Push(branch.bound - timetables[0].surplus + timetable.surplus, std::move(scheduled));
    }
  }

  void AddAccumulated(const Branch& branch, int least) {
    if (std::optional<Step> step = screen_.Accumulate(branch.candidate, least, *branch.mesh))
      PushLayout(*std::move(step), branch.division, branch.mesh);
  }

  // More accumulation only saves memory, so it is of no use once the quickest settings fit.
  void OpenLayout(const Branch& branch) {
    const Step layout = screen_.Resolve(branch.candidate, *branch.mesh).value();
    const Remat quickest = memory_.Quickest(layout).config.remat;
    const std::vector<Step> steps = memory_.ThatFit(layout);
    for (const Step& step : steps) {
      const Seconds least =
          ComputeBound(step.config, machine_.hardware()) + beyond_compute_[branch.division];
      Push(std::max(branch.bound, least),
           {Depth::kSettings, branch.division, step.candidate, branch.mesh});
    }
    if (!steps.empty() && steps[0].config.remat == quickest &&
        ComplicationsOf(steps[0].candidate) == ComplicationsOf(layout.candidate))
      return;
    AddAccumulated(branch, layout.config.accumulation_steps + 1);
  }

  void BoundStep(const Branch& branch) {
    if (const std::optional<Step> step = screen_.Resolve(branch.candidate, *branch.mesh)) {
      Push(bounds_.Of(step->config, *branch.mesh),
           {Depth::kStep, branch.division, branch.candidate, branch.mesh});
    }
  }

  void Simulate(const Branch& branch) {
    if (!screen_.MaxTextAccepts(branch.candidate, *branch.mesh)) return;
    proto::Scenario scenario = ScenarioOf(branch.candidate, on_machine_);
    proto::Scenario one_step = scenario;
    one_step.clear_job();
    ++simulated_;
    ++state_.found.simulated;
    const absl::StatusOr<proto::Result> result = Evaluate(std::move(one_step), state_.base.folder);
    if (!result.ok()) {
      state_.obstacles.refusal = OnOneLine(result.status());
      return;
    }
    const Seconds time = WithDispatch(Seconds(result->total_seconds()), state_.options.host_loop);
    const Seconds score = ScoreOf(time, branch.candidate);
    state_.obstacles.too_slow = true;
    if (time >= state_.options.to_beat || score >= state_.best_score) return;
    state_.best_score = score;
    state_.found.scenario = std::move(scenario);
  }

  void Open(const Branch& branch) {
    switch (branch.depth) {
      case Depth::kUnplacedDivision:
        return AddDivision(branch.division, Depth::kDivision);
      case Depth::kDivision:
        return OpenDivision(branch);
      case Depth::kPipeline:
        return OpenPipeline(branch);
      case Depth::kUnscheduledLayout:
        return AddSchedules(branch);
      case Depth::kSchedule:
        return AddAccumulated(branch, 1);
      case Depth::kLayout:
        return OpenLayout(branch);
      case Depth::kSettings:
        return BoundStep(branch);
      case Depth::kStep:
        return Simulate(branch);
    }
  }

  SearchState& state_;
  const proto::Scenario& on_machine_;
  const Machine& machine_;
  int complications_;  // Of the shape.
  MemorySettings memory_;
  Screen screen_;
  StepBounds bounds_;
  std::vector<Candidate> divisions_;
  std::map<std::tuple<Depth, AxisSizes, int, int>, std::optional<Seconds>> flat_bounds_;
  std::map<int, std::vector<Timetable>> timetables_;  // By division, the least surplus first.
  std::map<int, Seconds> beyond_compute_;  // By division: what its activations' traffic adds.
  std::multimap<Seconds, Branch> queue_;
  int pipelines_ = 0;  // Whose layouts have been bounded.
  int simulated_ = 0;
};

}  // namespace

Seconds WithDispatch(Seconds step, const HostLoop& host_loop) {
  if (host_loop.dispatch == Seconds()) return step;
  const HostStalls stalls = StallsOf(host_loop, step, /*faults=*/{});
  return step + stalls.dispatching() / static_cast<double>(host_loop.steps);
}

FoundStep SearchSteps(const ScenarioFile& base, const LayoutSpace& space, const Rental& rental,
                      const StepSearchOptions& options) {
  SearchState state{base, space, options};
  const proto::Scenario& first = rental.shapes[0];
  const Machine machine = BuildMachine(first.slice(), first.hardware()).value();
  const std::vector<Candidate> divisions =
      space.Divisions(machine.devices_per_slice(), machine.slices());
  ShapeSearch(state, first, machine, /*complications=*/0).Run(divisions);
  state.found.obstacle = state.obstacles.InWords(machine, first.workload().train().global_batch());
  for (const proto::Scenario& shape : std::span(rental.shapes).subspan(1)) {
    // The base may ask for a twist that this shape cannot have.
    if (const absl::StatusOr<Machine> other = BuildMachine(shape.slice(), shape.hardware());
        other.ok())
      ShapeSearch(state, shape, *other, /*complications=*/1).Run(divisions);
  }
  return state.found;
}

}  // namespace slicesim
