#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

using Kind = ui::Row::Kind;

constexpr float padding = 22;
constexpr float hints_height = 34;
constexpr float text_gap = 6;
constexpr float logo_height = 150;

float height_of(const ui::Row& row) {
  if (row.kind == Kind::fact) return 21;
  if (row.kind == Kind::heading) return 26;
  return row.kind == Kind::field ? 40 : 32;
}

float height_of(std::span<const ui::Row> rows) {
  float height = 0;
  for (const ui::Row& row : rows) height += height_of(row);
  return height;
}

// Where everything goes. No size depends on which row is selected, so that nothing moves under the pointer.
struct Layout {
  Layout(Canvas& canvas, const ui::Menu& menu)
      : is_verdict(menu.kind == ui::Menu::Kind::outcome || menu.kind == ui::Menu::Kind::death) {
    float values = 0;
    for (const ui::Row& row : menu.rows) {
      if (row.kind != Kind::fact) continue;
      labels = std::max(labels, canvas.measure(row.label, theme::strong) + 20);
      values = std::max(values, canvas.measure(row.value, theme::body) + 24);
    }
    const float usual = menu.kind == ui::Menu::Kind::connect || is_verdict ? 440 : 600;
    width = std::min(std::max(usual, labels + values), canvas.bounds().w - 80);
    labels = std::min(labels, width / 2);
    title = is_verdict ? 52 : 34;
    for (const client::Sentence& sentence : menu.text)
      text += paragraph_height(canvas, sentence.text, theme::body, width) + text_gap;
    for (const ui::Row& row : menu.rows) {
      if (!row.description.empty())
        description = std::max(description, paragraph_height(canvas, row.description, theme::small, width) + 14);
    }
    description = std::min(description, 90.F);
    if (!menu.notice.text.empty()) notice = paragraph_height(canvas, menu.notice.text, theme::strong, width) + 10;
    height = title + text + height_of(menu.rows) + description + notice + hints_height;
  }

  bool is_verdict;
  float width = 0;
  float height = 0;
  float labels = 0;
  float title = 0;
  float text = 0;
  float description = 0;
  float notice = 0;
};

void draw_control(const Frame& frame, Rect area, const ui::Row& row, bool is_selected) {
  Canvas& canvas = frame.canvas;
  area = area.inset(0, 1);
  if (is_selected) {
    canvas.fill(area, theme::raised.mixed(theme::gold, 0.1F));
    canvas.fill(Rect(area).cut_left(3), theme::gold);
  }
  area = area.inset(12, 0);
  const Color usual = is_selected ? theme::gold : theme::text;
  const Color color = row.enabled ? usual : theme::faint.darkened(0.2F);
  if (const std::string key = text_of(row.key); !key.empty()) area.cut_left(draw_keycap(canvas, area, key) + 10);
  if (row.kind == Kind::field) {
    const Rect box = area.cut_right(area.w * 0.68F).inset(0, 4);
    draw_panel(canvas, box, theme::night, is_selected ? theme::gold.darkened(0.3F) : theme::line);
    draw_typing(canvas, box.inset(8, 0), row.value, is_selected);
  } else if (row.kind == Kind::choice) {
    area.cut_right(canvas.text("‹  " + row.value + "  ›", area, theme::body, color, Align::right) + 16);
  } else {
    const float least = std::min(canvas.measure(row.label, theme::strong), area.w * 0.6F) + 16;
    area.cut_right(canvas.text(row.value, Rect(area).cut_right(area.w - least), {13}, theme::faint, Align::right) + 15);
  }
  canvas.text(row.label, area, theme::strong, color);
}

void draw_row(const Frame& frame, Rect area, const ui::Menu& menu, int index, float labels) {
  const ui::Row& row = menu.rows[index];
  if (row.kind == Kind::heading) return draw_heading(frame.canvas, area, row.label);
  if (row.kind == Kind::fact) {
    area.cut_left(12);
    frame.canvas.text(row.label, row.value.empty() ? area : area.cut_left(labels),
                      row.value.empty() ? theme::body : theme::strong, color_of(row.tone));
    frame.canvas.text(row.value, area, theme::body, theme::faint.mixed(theme::text, 0.5F));
    return;
  }
  draw_control(frame, area, row, index == menu.selected);
  frame.hotspots.add({area, [&app = frame.app, index](Point) { app.choose(index); },
                      [&app = frame.app, index](Point) { app.select(index); }});
}

// Scrolls no more than it must.
int first_to_show(const ui::Menu& menu, int first, float room) {
  const std::span<const ui::Row> rows = menu.rows;
  const int selected = std::clamp(menu.selected, 0, static_cast<int>(rows.size()) - 1);
  const bool is_first_choice = std::ranges::none_of(rows.first(selected), &ui::Row::is_selectable);
  first = rows[selected].is_selectable() ? std::min(is_first_choice ? 0 : first, selected) : selected;
  while (first < selected && height_of(rows.subspan(first, selected - first + 1)) > room) ++first;
  while (first > 0 && height_of(rows.subspan(first - 1)) <= room) --first;
  return first;
}

// Whether the first of the rows does. A heading needs room for the row below it too.
bool fits(std::span<const ui::Row> rows, float room) {
  return height_of(rows.first(rows.front().kind == Kind::heading && rows.size() > 1 ? 2 : 1)) <= room;
}

void draw_rows(const Frame& frame, Rect area, const ui::Menu& menu, float labels, int& first) {
  if (menu.rows.empty()) return;
  area.h += 0.5F;
  first = first_to_show(menu, first, area.h);
  const Rect track{area.right() + 8, area.y, 4, area.h};
  int index = first;
  for (; index < std::ssize(menu.rows) && fits(std::span(menu.rows).subspan(index), area.h); ++index) {
    draw_row(frame, area.cut_top(height_of(menu.rows[index])), menu, index, labels);
  }
  if (index - first == std::ssize(menu.rows)) return;
  const float each = track.h / real(menu.rows.size());
  frame.canvas.fill(track, theme::night);
  frame.canvas.fill({track.x, track.y + (real(first) * each), track.w, std::max(real(index - first) * each, 8.F)},
                    theme::faint);
}

Rect draw_backdrop(const Frame& frame, const Layout& layout) {
  Canvas& canvas = frame.canvas;
  Rect screen = canvas.bounds().inset(16);
  const float wanted = layout.height + (1.5F * padding);
  if (frame.app.shows_match()) {
    canvas.fill(canvas.bounds(), theme::night.faded(0.62F));
    return Rect::around(screen.centre(), layout.width + (2 * padding), std::min(wanted, screen.h));
  }
  const float logo = std::clamp(screen.h - wanted, 66.F, logo_height);
  screen.cut_top(std::clamp(screen.h - wanted - logo, 0.F, screen.h * 0.08F));
  draw_title_screen(canvas, screen.cut_top(logo));
  return Rect::around(screen.cut_top(wanted).centre(), layout.width + (2 * padding),
                      std::min(wanted, canvas.bounds().h - 32 - logo));
}

}  // namespace

void draw_menu(const Frame& frame, const ui::Menu& menu, int& first_row) {
  Canvas& canvas = frame.canvas;
  const Layout layout(canvas, menu);
  canvas.layer();
  frame.hotspots.add({canvas.bounds()});
  const Rect panel = draw_backdrop(frame, layout);
  const Color accent = menu.title.tone == client::Tone::plain ? theme::gold : color_of(menu.title.tone);
  canvas.fill(panel.moved({5, 7}), Color{0, 0, 0, 110});
  draw_panel(canvas, panel, theme::panel, theme::line.mixed(accent, 0.25F));
  canvas.fill(panel.inset(2, 1).cut_top(2), accent);

  Rect area = panel.inset(padding, 0.75F * padding);
  const Align align = layout.is_verdict ? Align::centre : Align::left;
  canvas.text(menu.title.text, area.cut_top(layout.title).cut_top(layout.title - 8),
              layout.is_verdict ? theme::headline : Font{20, Face::bold}, accent, align);
  draw_hints(frame, area.cut_bottom(hints_height).cut_bottom(20), menu.hints, align);
  Rect notice = area.cut_bottom(layout.notice).cut_bottom(layout.notice - 9);
  draw_paragraph(canvas, notice, menu.notice.text, theme::strong, color_of(menu.notice.tone), align);
  if (Rect description = area.cut_bottom(layout.description); layout.description > 0) {
    canvas.fill(description.cut_top(13).inset(0, 6), theme::line);
    if (menu.selected >= 0 && menu.selected < std::ssize(menu.rows)) {
      draw_paragraph(canvas, description, menu.rows[menu.selected].description, theme::small,
                     theme::faint.mixed(theme::text, 0.4F));
    }
  }
  Rect text = area.cut_top(
      std::min(layout.text, menu.rows.empty() ? area.h : std::max(area.h / 2, area.h - height_of(menu.rows))));
  for (const client::Sentence& sentence : menu.text) {
    draw_paragraph(canvas, text, sentence.text, theme::body, color_of(sentence.tone), align);
    text.cut_top(text_gap);
  }
  draw_rows(frame, area, menu, layout.labels, first_row);
}

}  // namespace fray::sdl
