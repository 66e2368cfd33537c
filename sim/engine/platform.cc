#include "sim/engine/platform.h"

#include <simgrid/version.h>

#include <csignal>
#include <mutex>
#include <simgrid/kernel/routing/NetZoneImpl.hpp>
#include <simgrid/s4u.hpp>
#include <utility>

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

// What differs between SimGrid 3.32 and 4.
#if SIMGRID_VERSION_MAJOR >= 4
void Attach(ScriptedZone& zone, const s4u::Engine& engine) {
  zone.set_parent(engine.get_netzone_root()->get_impl());
}
s4u::Host* NewHost(s4u::NetZone& zone, const std::string& name) { return zone.add_host(name, 1.0); }
s4u::Link* NewLink(s4u::NetZone& zone, const std::string& name, double bandwidth) {
  return zone.add_link(name, bandwidth);
}
bool AnyEnds(const std::vector<s4u::CommPtr>& flows, double timeout) {
  try {
    return s4u::ActivitySet({flows.begin(), flows.end()}).wait_any_for(timeout) != nullptr;
  } catch (const simgrid::TimeoutException&) {
    return false;
  }
}
#else
void Attach(ScriptedZone& /*zone*/, const s4u::Engine& /*engine*/) {}  // The first is the root.
s4u::Host* NewHost(s4u::NetZone& zone, const std::string& name) {
  return zone.create_host(name, 1.0);
}
s4u::Link* NewLink(s4u::NetZone& zone, const std::string& name, double bandwidth) {
  return zone.create_link(name, bandwidth);
}
bool AnyEnds(const std::vector<s4u::CommPtr>& flows, double timeout) {
  return s4u::Comm::wait_any_for(flows, timeout) >= 0;
}
#endif

}  // namespace

// An engine with its hosts. Actors share a host, since none of them computes on it.
class SimGridEngine {
 public:
  SimGridEngine() : engine_(NewEngine()), zone_(new ScriptedZone) {
    Attach(*zone_, *engine_);
    source_ = NewHost(*zone_->get_iface(), "source")->seal();
    sink_ = NewHost(*zone_->get_iface(), "sink")->seal();
  }

  // Every new engine leaves six callbacks on SimGrid's private static signals, for good. So that a
  // process does not grow with its runs, one that added no link keeps its engine here for the next.
  static std::unique_ptr<SimGridEngine>& Spare() {
    static auto* const spare = new std::unique_ptr<SimGridEngine>;  // Outlives SimGrid's statics.
    return *spare;
  }

  // After a run the zone is sealed, and takes no more links.
  bool has_run() const { return has_run_; }
  ScriptedZone& zone() const { return *zone_; }
  s4u::Host* source() const { return source_; }
  s4u::Host* sink() const { return sink_; }

  void Run() {
    if (!std::exchange(has_run_, true)) zone_->get_iface()->seal();
    engine_->run();
  }

 private:
  std::unique_ptr<s4u::Engine> engine_;
  ScriptedZone* zone_;  // The engine owns it.
  s4u::Host* source_;
  s4u::Host* sink_;
  bool has_run_ = false;
};

Platform::Platform() : engine_(std::move(SimGridEngine::Spare())) {
  if (engine_ == nullptr) engine_ = std::make_unique<SimGridEngine>();
}

Platform::~Platform() {
  if (!has_links_) SimGridEngine::Spare() = std::move(engine_);
}

s4u::Link* Platform::AddLink(const std::string& name, double bandwidth) {
  if (engine_->has_run()) {
    engine_.reset();  // First, since SimGrid allows one engine at a time.
    engine_ = std::make_unique<SimGridEngine>();
  }
  has_links_ = true;
  // Without latency, because CM02 weights a flow's share by it. The caller waits it out.
  return NewLink(*engine_->zone().get_iface(), name, bandwidth)->seal();
}

void Platform::AddActor(const std::string& name, std::function<void()> body, int stack_kibibytes) {
  actors_.push_back({name, std::move(body), stack_kibibytes});
}

void Platform::Run() {
  for (const PendingActor& actor : actors_) {
    s4u::Actor::init(actor.name, engine_->source())
        ->set_stacksize(actor.stack_kibibytes)
        ->start(actor.body);
  }
  engine_->Run();
}

s4u::CommPtr Platform::StartFlow(std::span<s4u::Link* const> links, uint64_t size) {
  engine_->zone().SetRoute(links);
  return s4u::Comm::sendto_async(engine_->source(), engine_->sink(), size);
}

bool Platform::WaitForAny(const std::vector<s4u::CommPtr>& flows, double timeout) {
  return AnyEnds(flows, timeout);
}

}  // namespace slicesim
