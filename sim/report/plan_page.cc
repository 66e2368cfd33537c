#include "sim/report/plan_page.h"

#include "base/json.h"
#include "sim/report/page.h"

namespace slicesim {

std::string ToHtml(proto::PlanResult answer) {
  for (proto::TrainingPlan& plan : *answer.mutable_plans()) plan.mutable_result()->clear_ops();
  return Page(ToCompactJson(answer), "showPlans");
}

}  // namespace slicesim
