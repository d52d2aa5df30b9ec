#include "fray/scene/scene.hpp"

#include "fray/scene/panels.hpp"

namespace fray::sdl {
namespace {

constexpr float top_bar_height = 50;
constexpr float hints_height = 30;
constexpr float scrub_bar_height = 50;
constexpr float least_hotbar_height = 50;
// Of a clash and what the cursor is on, side by side.
constexpr float least_width_for_both = 760;
// The most that a description takes of the top left corner.
constexpr float look_width = 302;
// How far a notice or the banner comes into the map from its edge.
constexpr float notice_reach = 72;

// The keys that belong to the window, and so are unknown to the app.
constexpr const char* window_help =
    "Click to move, attack or aim, and right-click to go back. The middle button pings. The wheel, or Ctrl with +, - "
    "or 0, zooms. "
    "Ctrl+M mutes, F3 shows the frame rate, and F11 fills the screen.";
constexpr const char* cursor_help =
    "Click one of yours to select it, and again for its actions. Click a blue cell to march, and an enemy twice to "
    "strike. A right click undoes a march. The wheel zooms.";
constexpr const char* gamepad_help =
    "Gamepad: A confirms, picks up or waits, B goes back, X attacks, Y has items and Back all commands. "
    "With a shoulder button, A, B, X and Y cast. The left trigger cancels, and the right one is Tab.";

}  // namespace

void Scene::refresh(std::span<const ui::Cue> cues, bool has_gamepad, Time now) {
  for (const ui::Cue& cue : cues) {
    if (cue.kind == ui::Cue::Kind::reset) {
      effects_.clear();
      map_.reset();
      log_scrolled_ = 0;
    } else {
      effects_.add(cue, now);
    }
  }
  menu_ = app_.menu();
  if (menu_ && menu_->kind == ui::Menu::Kind::help) {
    menu_->text.push_back({app_.has_cursor() ? cursor_help : window_help});
    if (has_gamepad) menu_->text.push_back({gamepad_help});
  }
  banner_ = app_.banner();
  hud_ = app_.shows_match() ? std::optional(app_.hud()) : std::nullopt;
  board_ = app_.shows_match() ? app_.board() : std::nullopt;
  if (board_) map_.follow(app_.match().state, now);
}

std::string Scene::summary() const {
  std::string summary = "Fray";
  const auto add = [&](const std::string& part) { summary += part.empty() ? "" : " - " + part; };
  if (hud_) add(hud_->title);
  if (menu_ && menu_->title.text != "Fray") add(menu_->title.text);
  if (hud_ && !menu_) add(hud_->turn.text);
  add(banner_);
  return summary;
}

void Scene::draw(Canvas& canvas, Time now) {
  hotspots_.clear();
  effects_.expire(now);
  canvas.fill(canvas.bounds(), theme::night);
  if (hud_) draw_match({canvas, app_, hotspots_, menu_ ? std::nullopt : pointer_, now});
  if (menu_) draw_menu({canvas, app_, hotspots_, pointer_, now}, *menu_, first_menu_row_);
  draw_toast(canvas, {canvas.bounds().centre().x, top_bar_height + 32}, canvas.bounds().w, banner_, theme::gold);
  is_animating_ = effects_.is_playing() || (board_ && map_.is_moving(now));
}

void Scene::draw_match(const Frame& frame) {
  Canvas& canvas = frame.canvas;
  const ui::Hud& hud = *hud_;
  Rect stage = canvas.bounds();
  const Rect top_bar = stage.cut_top(top_bar_height);
  const Rect hints = stage.cut_bottom(hints_height);
  // In a card battle the sidebar has little to show, and the hand needs the whole width.
  const bool is_card_battle = hud.hand && !board_;
  Rect sidebar = stage.cut_right(is_card_battle ? 0 : theme::sidebar_width);
  float bar_height = hud.playback ? scrub_bar_height : hotbar_height(canvas, stage.w - 8, hud);
  // A cursor always points at something, so its description has a place of its own, beside the log. And the map must
  // not jump when an actor without skills is selected.
  const bool has_cursor = app_.has_cursor();
  if (has_cursor) bar_height = std::max(bar_height, least_hotbar_height);
  float log_height = canvas.bounds().h < 700 ? 64 : 100;
  if (has_cursor) log_height += 16;
  Rect desk = stage.cut_bottom(log_height + (bar_height > 0 ? bar_height + 8 : 0));
  const Rect hand = stage.cut_bottom(hand_height(canvas, hud));
  if (is_card_battle) sidebar = stage.cut_right(theme::sidebar_width);
  stage_ = stage;

  draw_stage(frame, stage);
  canvas.layer();
  draw_top_bar(frame, top_bar, hud);
  draw_sidebar(frame, sidebar, hud, board_.has_value());
  canvas.fill(hints, theme::night);
  canvas.fill(Rect(hints).cut_top(1), theme::line);
  draw_hints(frame, hints.inset(12, 0), hud.hints);
  canvas.fill(desk, theme::panel);
  canvas.fill(desk.cut_top(1), theme::line);
  log_area_ = desk.cut_bottom(log_height - 1);
  if (has_cursor && (hud.clash.empty() || log_area_.w >= least_width_for_both))
    draw_survey(canvas, log_area_.cut_right(log_area_.w * 0.42F), hud);
  if (hud.clash.empty() || hud.entry) {
    draw_log(frame, log_area_.inset(12, 4), hud, log_scrolled_);
  } else {
    draw_clash(frame, log_area_.inset(5, 6), hud.clash);
  }
  desk.cut_top(8);
  desk.cut_left(8);
  std::optional<Rect> highlighted;
  if (hud.playback) {
    draw_scrub_bar(frame, desk, *hud.playback);
  } else {
    highlighted = draw_hotbar(frame, desk, hud);
  }
  draw_hand(frame, hand, hud);
  if (has_cursor && !highlighted) return;
  const std::vector<client::Sentence> lines = described(hud);
  // Otherwise it is anchored to the top bar, so that even a short one goes below it.
  const Rect corner{is_card_battle ? sidebar.centre().x : 0, 0, 0, stage.y};
  if (!lines.empty()) draw_tooltip(canvas, highlighted.value_or(corner), lines);
}

void Scene::draw_stage(const Frame& frame, Rect area) {
  const ui::Hud& hud = *hud_;
  if (board_) {
    map_.draw(frame, area, *board_, hud, effects_);
  } else {
    draw_party_battle(frame, area, hud, effects_);
  }
  Rect corner = area.inset(8);
  corner.cut_left(std::max(corner.w * 0.4F, hud.look.empty() && hud.forecast.empty() ? 0 : look_width));
  draw_chat(frame.canvas, corner, hud.chat);
  float notice_y = hud.hand || app_.match().is_simultaneous() ? area.bottom() - 22 : area.centre().y;
  if (board_) {
    const bool would_hide_focus =
        map_.place_of(app_.has_cursor() ? board_->cursor.value_or(board_->focus) : board_->focus).bottom() >
        area.bottom() - notice_reach;
    notice_y = would_hide_focus ? area.y + notice_reach : area.bottom() - 30;
  }
  draw_toast(frame.canvas, {area.centre().x, notice_y}, area.w - 24, hud.notice.text, color_of(hud.notice.tone));
  // Without a map the fighters stand in the middle.
  if (hud.herald) draw_herald(frame.canvas, board_ ? area : area.cut_top(90), *hud.herald);
}

void Scene::move_pointer(std::optional<Point> pointer) {
  pointer_ = pointer;
  if (pointer && drag_) return drag_(*pointer);
  const Hotspot* spot = pointer ? hotspots_.at(*pointer) : nullptr;
  if (spot != nullptr && spot->hover) return spot->hover(*pointer);
  app_.hover(std::nullopt);
}

void Scene::press_button(Point at) {
  const Hotspot* spot = hotspots_.at(at);
  if (spot == nullptr || !spot->click) return;
  if (spot->drags) drag_ = spot->click;
  spot->click(at);
}

void Scene::ping(Point at) {
  if (board_ && stage_.contains(at)) app_.ping(map_.cell_at(at));
}

void Scene::turn_wheel(int steps) {
  if (steps == 0) return;
  if (menu_) return app_.press(steps > 0 ? client::key::up : client::key::down);
  if (!hud_ || !pointer_ || !log_area_.contains(*pointer_)) return zoom(steps);
  log_scrolled_ = std::max(std::min(log_scrolled_ + steps, static_cast<int>(app_.log().size()) - 1), 0);
}

}  // namespace fray::sdl
