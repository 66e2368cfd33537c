#include "sim/engine/platform.h"

#include <csignal>
#include <mutex>
#include <simgrid/kernel/routing/NetZoneImpl.hpp>
#include <simgrid/s4u.hpp>

namespace slicesim {

namespace routing = simgrid::kernel::routing;
namespace s4u = simgrid::s4u;

// A zone whose one route is whatever it was last told. SimGrid's TorusZone has no open axes, no
// twist and no detours, and no zone has two routes between the same hosts.
class ScriptedZone : public routing::NetZoneImpl {
 public:
  ScriptedZone() : NetZoneImpl("machine") {}

  void SetRoute(std::span<s4u::Link* const> links) { links_ = links; }

 private:
  void get_local_route(const routing::NetPoint* /*src*/, const routing::NetPoint* /*dst*/,
                       routing::Route* into, double* /*latency*/) override {
    for (const s4u::Link* link : links_) into->link_list_.push_back(link->get_impl());
  }

  void get_graph(const s_xbt_graph_t* /*graph*/,
                 std::map<std::string, xbt_node_t, std::less<>>* /*nodes*/,
                 std::map<std::string, xbt_edge_t, std::less<>>* /*edges*/) override {}

  std::span<s4u::Link* const> links_;
};

namespace {

// SimGrid keeps its settings from one engine to the next, and aborts if the model is set again.
void ConfigureSimGrid() {
  xbt_log_control_set("root.threshold:critical");
  // The default model imitates TCP. With these, a flow takes bytes / bandwidth.
  for (const char* setting : {"network/model:CM02", "network/crosstraffic:0", "network/TCP-gamma:0",
                              "surf/precision:1e-13", "maxmin/precision:1e-9"}) {
    s4u::Engine::set_config(setting);
  }
#ifdef __SANITIZE_ADDRESS__
  s4u::Engine::set_config("contexts/factory:thread");  // The others give false stack errors.
#endif
}

// An engine takes over SIGINT, which belongs to the command.
std::unique_ptr<s4u::Engine> NewEngine() {
  struct sigaction interrupt {};
  sigaction(SIGINT, nullptr, &interrupt);
  auto engine = std::make_unique<s4u::Engine>("slicesim");
  sigaction(SIGINT, &interrupt, nullptr);
  static std::once_flag configured;
  std::call_once(configured, ConfigureSimGrid);
  return engine;
}

}  // namespace

Platform::Platform()
    : engine_(NewEngine()),
      zone_(new ScriptedZone),
      source_(AddHost("source")),
      sink_(AddHost("sink")) {}

Platform::~Platform() = default;

s4u::Host* Platform::AddHost(const std::string& name) {
  return zone_->get_iface()->create_host(name, 1.0)->seal();
}

s4u::Link* Platform::AddLink(const std::string& name, double bandwidth) {
  // Without latency, because CM02 weights a flow's share by it. The caller waits it out.
  return zone_->get_iface()->create_link(name, bandwidth)->seal();
}

void Platform::AddActor(const std::string& name, s4u::Host* host, std::function<void()> body,
                        int stack_kibibytes) {
  actors_.push_back({name, host, std::move(body), stack_kibibytes});
}

void Platform::Run() {
  zone_->get_iface()->seal();
  for (const PendingActor& actor : actors_) {
    s4u::Actor::init(actor.name, actor.host)
        ->set_stacksize(actor.stack_kibibytes)
        ->start(actor.body);
  }
  engine_->run();
}

s4u::CommPtr Platform::StartFlow(std::span<s4u::Link* const> links, uint64_t size) {
  zone_->SetRoute(links);
  return s4u::Comm::sendto_async(source_, sink_, size);
}

}  // namespace slicesim
