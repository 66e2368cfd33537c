// One run's actors and links, on SimGrid. Only one Platform may exist at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <simgrid/forward.h>

namespace slicesim {

class SimGridEngine;

class Platform {
 public:
  Platform();
  ~Platform();

  // Before Run.
  simgrid::s4u::Link* AddLink(const std::string& name, double bandwidth);
  void AddActor(const std::string& name, std::function<void()> body, int stack_kibibytes = 64);

  // Returns when every actor has.
  void Run();

  // From an actor, and from only one: starts a flow that crosses exactly these links.
  simgrid::s4u::CommPtr StartFlow(std::span<simgrid::s4u::Link* const> links, uint64_t size);
  // From that actor: whether one of the flows ends within `timeout` seconds, or at all if it is -1.
  static bool WaitForAny(const std::vector<simgrid::s4u::CommPtr>& flows, double timeout);

 private:
  struct PendingActor {
    std::string name;
    std::function<void()> body;
    int stack_kibibytes;
  };

  std::unique_ptr<SimGridEngine> engine_;
  bool has_links_ = false;
  std::vector<PendingActor> actors_;
};

}  // namespace slicesim
