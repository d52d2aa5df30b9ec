#include "fray/scene/effects.hpp"

#include <numbers>

#include "fray/client/geometry.hpp"

namespace fray::sdl {
namespace {

using namespace std::chrono_literals;
using Kind = ui::Cue::Kind;

constexpr float lunge_s = 0.18F;
constexpr float flash_s = 0.25F;
constexpr float bolt_s = 0.16F;
constexpr float burst_s = 0.45F;
constexpr float float_s = 1.0F;
// Texts over one entity take turns, but not for ever.
constexpr auto text_gap = 280ms;
constexpr auto longest_text_delay = 1200ms;
constexpr float pi = std::numbers::pi_v<float>;

float ease_out(float share) { return 1 - ((1 - share) * (1 - share)); }

void draw_sparks(Canvas& canvas, Rect around, float share, Color color) {
  constexpr int sparks = 10;
  const float size = std::min(around.w, 72.F);
  canvas.shape(Shape::glow, around.scaled(1.2F + share), color.faded(0.55F * (1 - share)));
  for (int spark = 0; spark < sparks; ++spark) {
    const float angle = 2 * pi * (real(spark) + 0.3F) / sparks;
    const float reach = size * ease_out(share) * (spark % 2 == 0 ? 0.95F : 0.65F);
    const Point at = around.centre() + (Point{std::cos(angle), std::sin(angle)} * reach);
    canvas.shape(Shape::disc, Rect::around(at, size / 9, size / 9), color.faded(1 - share));
  }
}

void draw_bolt(Canvas& canvas, Rect from, Rect to, float share) {
  constexpr int trail = 6;
  const float size = std::min(from.w, 56.F);
  for (int part = trail - 1; part >= 0; --part) {
    const Point at = between(from.centre(), to.centre(), std::max(share - (0.05F * real(part)), 0.F));
    const float strength = 1 - (real(part) / trail);
    canvas.shape(Shape::glow, Rect::around(at, size * strength, size * strength), theme::gold.faded(strength));
  }
  canvas.shape(Shape::disc, Rect::around(between(from.centre(), to.centre(), share), size / 4, size / 4), {});
}

void draw_blast(Canvas& canvas, const ui::Cue& cue, const Effects::Locator& locate, Rect to, float share) {
  canvas.shape(Shape::ring, to.scaled(0.6F + ease_out(share)), theme::gold.faded(0.8F * (1 - share)));
  for (const protocol::Cell cell : cue.cells) {
    if (const auto area = locate(0, cell))
      canvas.shape(Shape::glow, area->scaled(1.9F), theme::gold.faded(0.6F * (1 - share)));
  }
}

// `taken` is where texts are already. A number steps aside from them, and a remark, which matters less, is left out.
void draw_floating(Canvas& canvas, const ui::Cue& cue, Rect over, float share, std::vector<Rect>& taken) {
  Font font = cue.kind == Kind::remark ? Font{12, Face::bold} : Font{19, Face::bold};
  if (cue.critical) font = theme::headline;
  Color color = color_of(cue.text.tone);
  if (cue.kind == Kind::healed) color = theme::good;
  const float opacity = std::min(3 * (1 - share), 1.F);
  Rect line = Rect::around({over.centre().x, over.y + (over.h / 3) - (64 * share)},
                           canvas.measure(cue.text.text, font) + 4, font.size - 3);
  const auto is_in_the_way = [&](Rect other) { return line.meets(other); };
  if (const auto other = std::ranges::find_if(taken, is_in_the_way); other != taken.end()) {
    if (cue.kind == Kind::remark) return;
    line.x = line.centre().x < other->centre().x ? other->x - line.w : other->right();
  }
  taken.push_back(line);
  for (const Point shift : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{1, 2}}) {
    canvas.text(cue.text.text, line.moved(shift), font, theme::night.faded(opacity), Align::centre);
  }
  canvas.text(cue.text.text, line, font, color.faded(opacity), Align::centre);
}

void draw_burst(Canvas& canvas, const ui::Cue& cue, Rect to, float burst) {
  if (cue.kind == Kind::pinged) canvas.shape(Shape::ring, to.scaled(5 - (4 * ease_out(burst))), theme::ping);
  if (cue.kind == Kind::died) draw_sparks(canvas, to, burst, theme::text);
  if (cue.kind == Kind::hurt) draw_sparks(canvas, to.scaled(0.6F), burst, theme::bad);
  if (cue.kind == Kind::healed) draw_sparks(canvas, to.scaled(0.6F), burst, theme::good);
}

}  // namespace

std::optional<float> Effects::Playing::progress(Time now, float duration_s) const {
  const float share = seconds(now - start) / duration_s;
  return share >= 0 && share < 1 ? std::optional(share) : std::nullopt;
}

void Effects::add(ui::Cue cue, Time now) {
  if (cue.kind == Kind::moved || cue.kind == Kind::call || cue.kind == Kind::chat) return;
  Time start = now;
  for (const Playing& other : playing_) {
    if (cue.text.text.empty() || other.cue.text.text.empty() || other.cue.id != cue.id) continue;
    start = std::max(start, other.start + text_gap);
  }
  if (start > now + longest_text_delay) return;
  if (playing_.size() == most_at_once) playing_.pop_front();
  playing_.push_back({std::move(cue), start});
}

void Effects::expire(Time now) {
  std::erase_if(playing_, [&](const Playing& one) { return seconds(now - one.start) >= float_s; });
}

Point Effects::lunge(int id, const Locator& locate, Time now) const {
  for (const Playing& one : playing_) {
    const auto share = one.cue.kind == Kind::attacked && one.cue.id == id ? one.progress(now, lunge_s) : std::nullopt;
    const auto from = share ? locate(id, one.cue.from) : std::nullopt;
    const auto to = from ? locate(one.cue.other, one.cue.to) : std::nullopt;
    if (!to) continue;
    const Point span = to->centre() - from->centre();
    return span * (std::sin(pi * *share) * 0.4F * from->w / std::max(length(span), from->w));
  }
  return {};
}

Color Effects::flash(int id, Time now) const {
  for (const Playing& one : playing_) {
    const auto share = one.cue.kind == Kind::hurt && one.cue.id == id ? one.progress(now, flash_s) : std::nullopt;
    if (share) return Color::hex(0xff3020).mixed({}, *share * *share);
  }
  return {};
}

void Effects::draw(Canvas& canvas, const Locator& locate, Time now) const {
  for (const Playing& one : playing_) {
    const ui::Cue& cue = one.cue;
    const auto to = locate(cue.kind == Kind::fired ? cue.other : cue.id, cue.to);
    const auto burst = one.progress(now, burst_s);
    if (!to || !burst) continue;
    draw_burst(canvas, cue, *to, *burst);
    if (cue.kind == Kind::attacked && !client::within(client::minus(cue.to, cue.from), 1)) {
      const auto target = locate(cue.other, cue.to);
      const auto shot = one.progress(now, bolt_s);
      if (target && shot) draw_bolt(canvas, *to, *target, *shot);
    }
    if (cue.kind != Kind::fired) continue;
    draw_blast(canvas, cue, locate, *to, *burst);
    const auto from = locate(cue.id, cue.from);
    const auto flown = one.progress(now, bolt_s);
    if (from && flown && from->centre() != to->centre()) draw_bolt(canvas, *from, *to, *flown);
  }
  draw_texts(canvas, locate, now);
}

void Effects::draw_texts(Canvas& canvas, const Locator& locate, Time now) const {
  std::vector<Rect> taken;
  for (const bool remarks : {false, true}) {
    for (const Playing& one : playing_) {
      if (one.cue.text.text.empty() || (one.cue.kind == Kind::remark) != remarks) continue;
      const auto share = one.progress(now, float_s);
      const auto over = share ? locate(one.cue.id, one.cue.to) : std::nullopt;
      if (over) draw_floating(canvas, one.cue, *over, *share, taken);
    }
  }
}

}  // namespace fray::sdl
