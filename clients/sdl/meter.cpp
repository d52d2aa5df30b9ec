#include "meter.hpp"

#include <ctime>
#include <numeric>

#include <fmt/format.h>

#include "fray/scene/widgets.hpp"

namespace fray::sdl {
namespace {

std::vector<float> sorted_ms(const std::deque<Meter::Sample>& samples, std::chrono::nanoseconds Meter::Sample::* part) {
  std::vector<float> times;
  times.reserve(samples.size());
  for (const Meter::Sample& sample : samples) times.push_back(1000 * seconds(sample.*part));
  std::ranges::sort(times);
  return times;
}

float mean(const std::vector<float>& times) {
  return std::accumulate(times.begin(), times.end(), 0.F) / real(times.size());
}

}  // namespace

std::chrono::nanoseconds thread_cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

void Meter::add(const Sample& sample) {
  samples_.push_back(sample);
  while (samples_.front().at < sample.at - memory_) samples_.pop_front();
}

void Meter::draw(Canvas& canvas, Time now) const {
  if (samples_.empty()) return;
  const auto frames =
      std::ranges::count_if(samples_, [&](const Sample& sample) { return now - sample.at <= std::chrono::seconds(1); });
  const std::string text =
      fmt::format("{} FPS · {:.1f} ms work · {} draw calls · {} entities", frames,
                  mean(sorted_ms(samples_, &Sample::own_work)), samples_.back().draw_calls, samples_.back().entities);
  const float width = canvas.measure(text, theme::small) + 16;
  const Rect box{canvas.bounds().w - theme::sidebar_width - width - 8, 58, width, 24};
  canvas.layer();
  draw_panel(canvas, box, theme::night);
  canvas.text(text, box, theme::small, theme::good, Align::centre);
}

std::string Meter::report(std::string_view renderer) const {
  if (samples_.size() < 2) throw std::runtime_error("too few frames were drawn to measure");
  const float span_s = seconds(samples_.back().at - samples_.front().at);
  const std::vector<float> work = sorted_ms(samples_, &Sample::own_work);
  return fmt::format(R"({{"renderer":"{}","entities":{},"frames":{},"fps":{:.1f},"ticks_per_s":{:.1f},"draw_calls":{},)"
                     R"("work_ms":{:.2f},"work_p99_ms":{:.2f},"rendering_ms":{:.2f}}})",
                     renderer, samples_.back().entities, samples_.size(), real(samples_.size() - 1) / span_s,
                     real(samples_.back().tick - samples_.front().tick) / span_s, samples_.back().draw_calls,
                     mean(work), work[work.size() * 99 / 100], mean(sorted_ms(samples_, &Sample::rendering)));
}

}  // namespace fray::sdl
