#include "sim/search/plan/planner.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "base/version.h"
#include "base/yaml/path.h"
#include "sim/model/resolve_model.h"
#include "sim/run/job/host_stalls.h"
#include "sim/run/trust/tell_apart.h"
#include "sim/search/evaluate.h"
#include "sim/search/plan/advice.h"
#include "sim/search/plan/bounds.h"
#include "sim/search/plan/fitting.h"
#include "sim/search/plan/front.h"
#include "sim/search/plan/obstacles.h"
#include "sim/search/plan/step_search.h"
#include "sim/search/plan/write_up.h"
#include "sim/workload/train/compute_bound.h"

namespace slicesim {
namespace {

// What plainness is worth on the front, and in the one plan that is recommended.
constexpr double kPlainnessOnFront = 0.01;
constexpr double kPlainnessRecommended = 0.1;
// A recommendation that takes longer says how to ask for a quicker one.
constexpr Seconds kVeryLongPlan(90 * 86400.0);
// Keeps a count of steps within an int64_t.
constexpr double kMostSteps = 1e18;

// A rental, with what can be said of it before any search.
struct Prospect {
  const Rental* rental;
  double usd_per_second;
  Seconds least_step;  // If its devices shared the work of a single one perfectly.
};

class Planner {
 public:
  Planner(const PlanRequest& request, const Model& model, proto::PlanResult& answer)
      : request_(request),
        space_(request.base, model),
        answer_(answer),
        steps_(std::ceil(answer.tokens() / answer.global_batch() / answer.sequence_length())),
        host_loop_(HostLoopOf(request.base.spec.job(),
                              static_cast<int64_t>(std::min(steps_, kMostSteps)))) {}

  // The generations with the cheapest compute come first, and in each the largest machines, so that
  // the plans found early rule out most of the rest.
  absl::Status Search(const Market& market, const OnProgress& on_progress) {
    ASSIGN_OR_RETURN(std::vector<Prospect> prospects, ProspectsOf(market));
    std::ranges::stable_sort(prospects, {}, [](const Prospect& prospect) {
      return RoundToDigits(prospect.least_step.value() * prospect.usd_per_second, 6);
    });
    for (size_t i = 0; i < prospects.size(); ++i) {
      Try(prospects[i]);
      on_progress((i + 1.0) / prospects.size());
    }
    return absl::OkStatus();
  }

  void Conclude() {
    const std::vector<proto::TrainingPlan> front = FrontOf(plans_, request_.limits);
    answer_.mutable_plans()->Add(front.begin(), front.end());
    for (std::string& line : obstacles_.Lines()) answer_.add_left_out(std::move(line));
    if (plans_.empty()) {
      answer_.set_verdict("Nothing can run.");
    } else if (front.empty()) {
      const Recommendation nearest = Nearest(plans_, request_.limits);
      *answer_.mutable_nearest() = *nearest.plan;
      answer_.set_verdict(absl::StrCat(
          nearest.reason,
          AdviceAfterMiss(*nearest.plan, *rental_of_.at(nearest.plan->machine()), plans_, request_),
          DrawbacksOf(*nearest.plan)));
    } else {
      const Recommendation best = Recommend(front, request_.limits);
      *answer_.mutable_recommended() = *best.plan;
      answer_.set_verdict(best.reason);
      PreferPlainer(*best.plan);
      SuggestDeadline(front.back());
      absl::StrAppend(answer_.mutable_verdict(), DrawbacksOf(answer_.recommended()));
    }
  }

 private:
  absl::StatusOr<Prospect> ProspectOf(const Rental& rental) const {
    const proto::Scenario& spec = rental.shapes[0];
    ASSIGN_OR_RETURN(const Machine machine, BuildMachine(spec.slice(), spec.hardware()));
    const Candidate alone{.train = spec.workload().train()};
    ASSIGN_OR_RETURN(TrainConfig config,
                     ResolveTrainConfig(alone.train, machine, UnplacedMeshOf(alone)));
    const Step step = MemorySettings(request_.base, Bytes(0)).Quickest({alone, std::move(config)});
    return Prospect{&rental, machine.UsdPerSecond(),
                    ComputeBound(step.config, machine.hardware()) / machine.devices()};
  }

  // A setting that some machines cannot take leaves them out. One that none can is an error.
  absl::StatusOr<std::vector<Prospect>> ProspectsOf(const Market& market) {
    std::vector<Prospect> prospects;
    absl::Status error;
    for (const Rental& rental : market.rentals) {
      const absl::StatusOr<Prospect> prospect = ProspectOf(rental);
      if (prospect.ok()) {
        prospects.push_back(*prospect);
      } else {
        obstacles_.Note(rental.asked_as, OnOneLine(prospect.status()), /*searched=*/false);
        error.Update(prospect.status());
      }
    }
    if (prospects.empty()) return Locate(error, request_.base.tree);
    return prospects;
  }

  // Nothing if there is no step, or its job would never end.
  std::optional<proto::TrainingPlan> PlanOn(const Rental& rental,
                                            const StepSearchOptions& options) {
    const FoundStep found = SearchSteps(request_.base, space_, rental, options);
    answer_.set_bounded(answer_.bounded() + found.bounded);
    answer_.set_simulated(answer_.simulated() + found.simulated);
    if (!found.scenario) {
      obstacles_.Note(rental.asked_as, found.obstacle, /*searched=*/found.bounded > 0);
      return std::nullopt;
    }
    absl::StatusOr<proto::Result> result = Evaluate(*found.scenario, request_.base.folder);
    if (result.ok()) return WriteUp(*found.scenario, *std::move(result));
    obstacles_.Note(rental.asked_as, OnOneLine(result.status()));
    return std::nullopt;
  }

  void Try(const Prospect& prospect) {
    const Rental& rental = *prospect.rental;
    const Seconds to_beat = TimeToBeat(plans_, prospect.usd_per_second, request_.limits) / steps_;
    if (prospect.least_step >= to_beat) return obstacles_.Note(rental.asked_as, "");
    std::optional<proto::TrainingPlan> plan =
        PlanOn(rental, {to_beat, kPlainnessOnFront, host_loop_});
    if (!plan) return;
    obstacles_.Note(rental.asked_as, "");
    rental_of_[plan->machine()] = &rental;
    plans_.push_back(*std::move(plan));
  }

  // A search is drawn to the model's errors, so a small gain is no reason for a complication.
  void PreferPlainer(const proto::TrainingPlan& best) {
    const Seconds step = WithDispatch(Seconds(best.result().total_seconds()), host_loop_);
    const std::optional<proto::TrainingPlan> plain =
        PlanOn(*rental_of_.at(best.machine()),
               {step * (1 + kPlainnessRecommended), kPlainnessRecommended, host_loop_});
    if (!plain || plain->seconds() <= best.seconds()) return;
    const Limits& limits = request_.limits;
    const double ratio = plain->seconds() / best.seconds();
    if (CanTellApart(plain->result(), best.result(), ratio) ||
        limits.ShareUsedBy(plain->seconds(), plain->usd()) > 1 ||
        IsSafe(*plain, limits) != IsSafe(best, limits))
      return;
    *answer_.mutable_recommended() = *plain;
    absl::StrAppend(answer_.mutable_verdict(), " The fastest way to run on these chips",
                    best.machine() == plain->machine() ? "" : ", as " + best.machine() + ",",
                    " is ", FormatPercent(1 - 1 / ratio),
                    " quicker than this plainer one, which is within the model's error.");
  }

  void SuggestDeadline(const proto::TrainingPlan& fastest) {
    const Seconds time(answer_.recommended().seconds());
    if (request_.limits.within || time <= kVeryLongPlan) return;
    absl::StrAppend(answer_.mutable_verdict(), " It takes ", Format(time),
                    ", and no deadline was given: --within sets one. The fastest plan takes ",
                    Format(Seconds(fastest.seconds())), ".");
  }

  const PlanRequest& request_;
  LayoutSpace space_;
  proto::PlanResult& answer_;
  double steps_;
  HostLoop host_loop_;
  std::vector<proto::TrainingPlan> plans_;          // The best of each rental that has one.
  std::map<std::string, const Rental*> rental_of_;  // By a plan's `machine`.
  ObstacleLog obstacles_;
};

proto::PlanResult QuestionOf(const PlanRequest& request, const Model& model) {
  const proto::Train& train = request.base.spec.workload().train();
  proto::PlanResult answer;
  answer.set_slicesim_version(Version());
  answer.set_model(Describe(model));
  answer.set_tokens(request.base.spec.job().tokens());
  answer.set_sequence_length(train.sequence_length());
  answer.set_global_batch(train.global_batch());
  if (request.limits.within) answer.set_within_seconds(request.limits.within->value());
  if (request.limits.budget) answer.set_budget_usd(*request.limits.budget);
  answer.set_max_slices(request.max_slices);
  return answer;
}

}  // namespace

absl::StatusOr<proto::PlanResult> MakePlans(PlanRequest request, const OnProgress& on_progress) {
  RETURN_IF_ERROR(CompleteBase(request.base));
  const absl::StatusOr<Model> model =
      ResolveModel(request.base.spec.workload().train(), /*layer_multiple=*/1);
  if (!model.ok()) return Locate(model.status(), request.base.tree);
  ASSIGN_OR_RETURN(const Market market, MarketFor(request, CountParameters(*model)));
  proto::PlanResult answer = QuestionOf(request, *model);
  answer.mutable_prices()->Add(market.prices.begin(), market.prices.end());
  Planner planner(request, *model, answer);
  RETURN_IF_ERROR(planner.Search(market, on_progress));
  planner.Conclude();
  return answer;
}

}  // namespace slicesim
