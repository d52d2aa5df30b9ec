#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {

void draw_scrub_bar(const Frame& frame, Rect area, const ui::Playback& playback) {
  Canvas& canvas = frame.canvas;
  area = area.inset(6, 0);
  Rect words = area.cut_top(22);
  if (playback.playing) {
    canvas.glyph("▶", words.cut_left(18), theme::good);
  } else {
    const Rect sign = words.cut_left(18).inset(3, 5);
    canvas.fill(Rect(sign).cut_left(4), theme::gold);
    canvas.fill(Rect(sign).cut_right(4), theme::gold);
  }
  words.cut_left(8);
  words.cut_right(canvas.text(fmt::format("{} / {}", playback.step, playback.steps), words, theme::strong, theme::text,
                              Align::right));
  words.cut_left(canvas.text(playback.speed, words, theme::strong, theme::text) + 16);
  canvas.text(playback.view, words, theme::body, theme::faint);

  const Rect track = Rect::around(area.centre(), area.w - 16, 6);
  const float done =
      track.w * std::clamp(real(playback.step) / real(std::max<std::int64_t>(playback.steps, 1)), 0.F, 1.F);
  canvas.fill(track, theme::line);
  canvas.fill(Rect(track).cut_left(done), theme::gold);
  const float knob = frame.points_at(area) ? 20 : 16;
  canvas.shape(Shape::disc, Rect::around({track.x + done, track.centre().y}, knob, knob), theme::text);
  frame.hotspots.add(
      {.area = area,
       .click = [&app = frame.app, track](Point at) { app.scrub(std::clamp((at.x - track.x) / track.w, 0.F, 1.F)); },
       .drags = true});
}

}  // namespace fray::sdl
