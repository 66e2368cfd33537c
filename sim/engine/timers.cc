#include "sim/engine/timers.h"

#include <algorithm>

namespace slicesim {

Timers::Timer Timers::Make(const Task& task, Seconds work, Seconds since, double speed) {
  return {task, work, since, speed, speed == 0 ? Seconds::Infinite() : since + work / speed};
}

void Timers::Start(const Task& task, Seconds work, double speed) {
  heap_.push_back(Make(task, work, task.started, speed));
  std::ranges::push_heap(heap_, std::greater(), &Timer::end);
}

void Timers::ChangeSpeeds(const std::function<double(const Task&)>& speed_of, Seconds now) {
  for (Timer& timer : heap_) {
    const double speed = speed_of(timer.task);
    if (speed != timer.speed)
      timer = Make(timer.task, timer.work - (now - timer.since) * timer.speed, now, speed);
  }
  std::ranges::make_heap(heap_, std::greater(), &Timer::end);
}

Timers::Task Timers::PopNext() {
  std::ranges::pop_heap(heap_, std::greater(), &Timer::end);
  const Task task = heap_.back().task;
  heap_.pop_back();
  return task;
}

}  // namespace slicesim
