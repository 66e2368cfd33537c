#include "sim/cli/progress_bar.h"

#include <unistd.h>

#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/format.h"

namespace slicesim {
namespace {

constexpr char kWipeLine[] = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::cerr << kWipeLine;
}

void ProgressBar::Update(double done) {
  constexpr auto kRedrawEvery = std::chrono::milliseconds(200);
  constexpr int kWidth = 30;
  if (!on_terminal_ || done <= 0 || Clock::now() - last_drawn_ < kRedrawEvery) return;
  last_drawn_ = Clock::now();
  drawn_ = true;
  const double elapsed = std::chrono::duration<double>(last_drawn_ - started_).count();
  std::cerr << absl::StrFormat("%s%s [%-*s] %3.0f%%, %s left", kWipeLine, label_, kWidth,
                               std::string(std::lround(done * kWidth), '#'), 100 * done,
                               Format(Seconds(std::ceil(elapsed * (1 - done) / done))));
}

}  // namespace slicesim
