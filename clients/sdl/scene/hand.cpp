#include <fmt/format.h>

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using State = ui::Slot::State;

constexpr float widest_card = 138;
// Below this, cards overlap instead of getting narrower.
constexpr float narrowest_card = 96;
constexpr float card_gap = 8;
constexpr float lift = 12;
constexpr float side_width = 76;
constexpr std::size_t most_piles = 3;
constexpr Color card_back = Color::hex(0x2b2f5c);

bool is_raised(const ui::Slot& card) { return card.highlighted || card.state == State::aiming; }

void draw_orb(Canvas& canvas, Rect area, std::string_view number, Font font, Color color) {
  canvas.shape(Shape::disc, area.inset(-1), theme::night);
  canvas.shape(Shape::disc, area, color.darkened(0.55F));
  canvas.shape(Shape::ring, area, color);
  canvas.text(number, area, font_to_fit(canvas, number, font, area.w - 4), theme::text, Align::centre);
}

// In the largest size in which all of it fits.
void draw_rules_text(Canvas& canvas, Rect area, std::string_view text, Color color) {
  Font font{12};
  while (font.size > 9 && paragraph_height(canvas, text, font, area.w) > area.h) --font.size;
  area.cut_top((area.h - paragraph_height(canvas, text, font, area.w)) / 2);
  area.h += 1;
  draw_paragraph(canvas, area, text, font, color, Align::centre);
}

void draw_card(const Frame& frame, Rect area, const ui::Slot& card) {
  Canvas& canvas = frame.canvas;
  const bool is_dim = card.state == State::unavailable;
  const Color own = is_dim ? theme::faint.darkened(0.3F) : color_of(card.color);
  const Color raised_edge = card.state == State::aiming ? theme::magic : theme::gold;
  const Color edge = is_raised(card) ? raised_edge : own.darkened(0.35F);
  canvas.fill(area.moved({3, 4}), Color{0, 0, 0, 120});
  if (is_raised(card)) draw_panel(canvas, area.inset(-2), edge, edge);
  draw_panel(canvas, area, is_dim ? theme::panel : theme::raised, edge);

  Rect rest = area.inset(3);
  Rect title = rest.cut_top(22);
  canvas.fill(title, own.darkened(0.68F));
  if (!card.price.empty()) {
    title.cut_left(18);
    draw_orb(canvas, {area.x - 5, area.y - 5, 26, 26}, card.price, {14, Face::bold},
             is_dim ? theme::faint : theme::magic);
  }
  canvas.text(card.title, title, font_to_fit(canvas, card.title, {13, Face::bold}, title.w - 2),
              is_dim ? theme::faint : theme::text, Align::centre);

  const Rect picture = rest.cut_top(std::round(area.h * (area.h < 150 ? 0.2F : 0.3F)));
  canvas.gradient(picture, own.darkened(0.86F), own.darkened(0.62F));
  canvas.shape(Shape::glow, Rect::around(picture.centre(), picture.w, picture.h), own.faded(0.3F));
  const float side = picture.h >= 40 ? std::floor((picture.h - 4) / 16) * 16 : picture.h - 4;
  draw_icon(canvas, Rect::around(picture.centre(), side, side), {card.glyph, own, card.sprite},
            is_dim ? Color::hex(0x9999aa) : Color{});
  if (area.h >= 150 && !card.tags.empty()) canvas.text(card.tags, rest.cut_top(14), {10}, theme::faint, Align::centre);

  Rect foot = rest.cut_bottom(18);
  if (card.key != 0)
    foot.cut_left(draw_keycap(canvas, foot, text_of(card.key), is_dim ? theme::faint : theme::gold) + 2);
  canvas.text(card.gist.text, foot, font_to_fit(canvas, card.gist.text, theme::label, foot.w), color_of(card.gist.tone),
              Align::centre);
  if (!card.variables.empty())
    canvas.text(card.variables, rest.cut_bottom(14), {10, Face::bold}, theme::magic, Align::centre);
  draw_rules_text(canvas, rest.inset(3, 1), card.text, is_dim ? theme::faint : theme::text);
}

void draw_cards(const Frame& frame, Rect area, std::span<const ui::Slot> cards) {
  if (cards.empty()) return;
  const float count = real(cards.size());
  const float width = std::floor(std::clamp((area.w / count) - card_gap, narrowest_card,
                                            std::min(widest_card, std::max(area.h * 0.8F, narrowest_card))));
  const float step = cards.size() == 1 ? 0 : std::min(width + card_gap, (area.w - width) / (count - 1));
  const float left = area.centre().x - ((width + (step * (count - 1))) / 2);
  const auto place_of = [&](std::size_t index) {
    return Rect{std::round(left + (step * real(index))), area.y, width, area.h};
  };
  for (std::size_t index = 0; index < cards.size(); ++index) {
    // Within a layer, all text lies over all fills.
    if (step < width) frame.canvas.layer();
    if (!is_raised(cards[index])) draw_card(frame, place_of(index), cards[index]);
    add_hotspot(frame, place_of(index), cards[index]);
  }
  frame.canvas.layer();
  for (std::size_t index = 0; index < cards.size(); ++index) {
    if (is_raised(cards[index])) draw_card(frame, place_of(index).moved({0, -lift}), cards[index]);
  }
}

void draw_pile(const Frame& frame, Rect area, const ui::Zone& pile) {
  Canvas& canvas = frame.canvas;
  add_hotspot(frame, area, pile);
  const Color text = frame.points_at(area) ? theme::gold : theme::faint;
  canvas.text(pile.title, area.cut_bottom(16), font_to_fit(canvas, pile.title, theme::label, area.w), text,
              Align::centre);
  const float height = std::min(area.h - 6, 58.F);
  Rect top{std::round(area.centre().x - (height * 0.36F)), area.bottom() - height, std::round(height * 0.72F), height};
  if (pile.count == 0) draw_panel(canvas, top, theme::night);
  for (int layer = 0; layer < std::min(pile.count, 3); ++layer) {
    if (layer > 0) top = top.moved({-2, -2});
    draw_panel(canvas, top, pile.hidden ? card_back : theme::raised, text.darkened(0.2F));
  }
  if (pile.count > 0) canvas.outline(top.inset(4), theme::line.mixed(text, 0.3F));
  canvas.text(fmt::to_string(pile.count), top, height < 40 ? theme::label : theme::large,
              pile.count > 0 ? theme::text : theme::faint, Align::centre);
}

void draw_purse(Canvas& canvas, Rect area, std::span<const ui::Gauge> purse) {
  const float height = area.h / real(std::max<std::size_t>(purse.size(), 1));
  for (const ui::Gauge& gauge : purse) {
    Rect place = area.cut_top(height);
    canvas.text(gauge.label, place.cut_bottom(16), theme::label, theme::faint, Align::centre);
    const float side = std::min(place.h, 54.F);
    const Rect orb = Rect::around(place.centre(), side, side);
    if (gauge.value > 0) canvas.shape(Shape::glow, orb.scaled(1.7F), theme::magic.faded(0.45F));
    const std::string amount =
        gauge.max > 0 ? fmt::format("{}/{}", gauge.value, gauge.max) : fmt::to_string(gauge.value);
    draw_orb(canvas, orb, amount, theme::large, gauge.value > 0 ? theme::magic : theme::faint);
  }
}

// It lights up once no card can be played.
void draw_end_turn(const Frame& frame, Rect area, const ui::Hand& hand) {
  const client::Match& match = frame.app.match();
  if (std::ranges::count(match.state.legal, "end_turn", &protocol::Action::kind) == 0) return;
  const bool is_spent = std::ranges::count(hand.cards, State::unavailable, &ui::Slot::state) == std::ssize(hand.cards);
  const Color color = is_spent || frame.points_at(area) ? theme::gold : theme::faint;
  draw_panel(frame.canvas, area, theme::raised.mixed(color, 0.2F), color);
  frame.canvas.text("End turn", area, {13, Face::bold}, theme::text, Align::centre);
  frame.hotspots.add({area, [&app = frame.app](Point) { app.press(client::key::end_turn); }});
}

}  // namespace

float hand_height(Canvas& canvas, const ui::Hud& hud) {
  return hud.hand ? std::round(std::clamp(canvas.bounds().h * 0.26F, 144.F, 210.F)) : 0;
}

std::size_t piles_beside_hand(const ui::Hud& hud) { return hud.hand ? std::min(hud.piles.size(), most_piles) : 0; }

void draw_hand(const Frame& frame, Rect area, const ui::Hud& hud) {
  if (!hud.hand) return;
  frame.canvas.gradient(area, theme::night, theme::panel);
  area = area.inset(8, 0);
  area.cut_top(lift);
  area.cut_bottom(6);
  const std::span piles = std::span(hud.piles).first(piles_beside_hand(hud));
  Rect left = area.cut_left(side_width);
  Rect right = area.cut_right(side_width);
  if (!piles.empty()) draw_pile(frame, left.cut_bottom(left.h / 2), piles.front());
  draw_purse(frame.canvas, left, hud.hand->purse);
  draw_end_turn(frame, right.cut_top(30), *hud.hand);
  right.cut_top(4);
  const float pile_height = right.h / real(std::max<std::size_t>(piles.size(), 2) - 1);
  for (const ui::Zone& pile : piles | std::views::drop(1) | std::views::reverse)
    draw_pile(frame, right.cut_bottom(pile_height), pile);
  draw_cards(frame, area.inset(12, 0), hud.hand->cards);
}

}  // namespace fray::sdl
