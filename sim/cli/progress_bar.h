#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace slicesim {

// A line on standard error with the time left. It shows only on a terminal, only once the work has
// taken a moment, and is wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ~ProgressBar();

  // For the work to call with the share that is done, from 0 to 1. The bar must outlive it.
  std::function<void(double)> Updater() {
    return [this](double done) { Update(done); };
  }

 private:
  using Clock = std::chrono::steady_clock;

  void Update(double done);

  std::string label_;
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_drawn_ = started_;
};

}  // namespace slicesim
