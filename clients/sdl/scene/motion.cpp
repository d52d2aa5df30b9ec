#include "fray/scene/motion.hpp"

namespace fray::sdl {
namespace {

constexpr float step_s = 0.11F;
constexpr float flight_s = 0.16F;
// In real time a glide outlasts its tick, so that an update that is a little late causes no stutter.
constexpr float glide_ticks = 2;
// An actor that goes further has taken stairs or been sent away, and would only smear across the map.
constexpr float longest_glide_cells = 8;

}  // namespace

void Motion::follow(const protocol::State& state, Time now) {
  const float object_s =
      state.tick_rate > 0 ? std::max(glide_ticks / real(state.tick_rate), 2 * seconds(Pacer::period)) : flight_s;
  const bool is_first = glides_.empty();
  float longest_s = 0;
  spare_.clear();
  auto old = glides_.begin();
  for (const protocol::Entity& entity : state.entities) {
    while (old != glides_.end() && old->id < entity.id) ++old;
    const bool is_known = old != glides_.end() && old->id == entity.id;
    const Point to = point_of(entity.position(static_cast<double>(state.tick)));
    if (is_known && old->to == to) {
      spare_.push_back(*old);
      continue;
    }
    const bool flies = entity.velocity != protocol::Point{};
    Point from = is_known ? old->position(now) : point_of(entity.at);
    if (is_first || (!(flies && is_known) && length(to - from) > longest_glide_cells)) from = to;
    spare_.push_back({entity.id, flies ? object_s : step_s, from, to, now});
    if (from != to) longest_s = std::max(longest_s, spare_.back().duration_s);
  }
  glides_.swap(spare_);
  still_at_ =
      std::max(still_at_, now + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(longest_s)));
}

}  // namespace fray::sdl
