#include "sim/workload/serve/server.h"

#include <memory>

#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/format.h"
#include "proto/serve.pb.h"
#include "sim/workload/serve/engine_gaps.h"
#include "sim/workload/serve/step_prices.h"

namespace slicesim {
namespace {

std::vector<Finding> FindUnmodelledServing(const proto::Serve& spec, const Server& server) {
  std::vector<Finding> findings = FindEngineGaps(server);
  const Load& load = server.load;
  if (load.empty_rows > 0) {
    findings.push_back({"requests_left_out",
                        absl::StrCat("Left out of the trace: ", Count(load.empty_rows, "row"),
                                     " with a prompt or a reply of 0 tokens, as failed requests "
                                     "have.")});
  }
  if (load.repeated_share > 0) {
    findings.push_back(
        {"not_modelled",
         absl::StrCat("Prefix caching is not modelled, so every prompt is computed in full. By the "
                      "trace's hash_ids, a prefix cache could spare up to ",
                      FormatPercent(load.repeated_share), " of that work.")});
  }
  if (spec.dimensions().mtp_layers() > 0) {
    findings.push_back({"not_modelled",
                        "Speculative decoding is not modelled, so mtp_layers are left out, and a "
                        "step gives each request one token."});
  }
  return findings;
}

}  // namespace

absl::StatusOr<Workload> LowerServe(const proto::Serve& spec, const std::string& folder,
                                    const Machine& machine, const Mesh& mesh) {
  ASSIGN_OR_RETURN(ServeConfig config, ResolveServeConfig(spec, mesh));
  ASSIGN_OR_RETURN(Load load, MakeLoad(spec.requests(), folder));
  ASSIGN_OR_RETURN(const ServerMemory memory,
                   ShareOutMemory(config, machine.hardware(), LongestRequest(load)));
  Workload workload;
  StepParts steps(config, machine.hardware(), mesh, workload.graph);
  workload.server = std::make_shared<const Server>(
      Server{std::move(config), memory, std::move(steps), std::move(load)});
  workload.findings = FindUnmodelledServing(spec, *workload.server);
  if (const std::string& reading = workload.server->load.reading_of_times; !reading.empty())
    workload.assumptions.push_back(reading);
  return workload;
}

void PriceSteps(const Server& server, const Hardware& hardware, OpGraph& graph) {
  const StepPricer pricer(server.config, hardware);
  for (OpId id = 0; id < server.steps.ops(); ++id) {
    Op& op = graph.mutable_ops()[id];
    op.duration = pricer.TimesOf(server.steps.PartOf(id), op).total();
  }
}

}  // namespace slicesim
