#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

// From this width, the fighters and the ledger get a column of their own, unless one column is tall enough for all.
constexpr int wide_columns = 140;
constexpr int tall_rows = 36;
constexpr int roomy_columns = 50;
constexpr int least_map_rows = 12;
constexpr int duel_rows = 14;

int side_columns(int width) { return std::clamp(width * 2 / 5, 28, 38); }
int log_rows(int height) { return std::clamp(height - 20, 4, std::clamp(height / 5, 4, 12)); }

// In real time nobody reads, and what is off the screen still shoots.
int log_rows_beside(const ui::Board& board, int height) {
  constexpr int other_rows = 3;
  return std::clamp(height - other_rows - board.floor.size[1], 1, log_rows(height));
}

void draw_header(Area row, const ui::Hud& hud) {
  const bool calls = hud.turn.tone != client::Tone::plain;
  Line line{{{hud.title, style::accent}},
            {{' ' + hud.turn.text + ' ', calls ? style::badge(style::of(hud.turn.tone)) : style::strong}}};
  if (!hud.progress.empty()) line.left.push_back({"  " + hud.progress});
  line.left.push_back({"  " + hud.code, style::faint});
  if (!hud.clock.text.empty()) line.right.push_back({' ' + hud.clock.text, style::bold(style::of(hud.clock.tone))});
  draw_line(row, line);
}

void draw_playback(Area row, const ui::Playback& playback) {
  row.write(playback.playing ? "playing " : "paused  ", style::strong).write(playback.speed + "  ");
  row.write_right(playback.view, style::accent)
      .write_right(fmt::format("  step {}/{}  ", playback.step, playback.steps));
  const auto done = static_cast<int>(playback.step * row.width() / std::max<std::int64_t>(playback.steps, 1));
  draw_line(row, {{bar(done, row.width(), row.width(), style::accent)}});
}

// What the player points at takes the log's place, and a notice takes its last rows.
void draw_log(Area area, const ui::App& app, const ui::Hud& hud) {
  const auto draw_last = [&](const client::Sentence& sentence, bool is_bold) {
    std::vector<Line> lines = wrapped(sentence, area.width());
    for (Line& line : std::views::reverse(lines)) {
      line.left.front().style.bold = is_bold;
      draw_line(area.cut_bottom(1), line);
    }
  };
  if (hud.entry) {
    Area row = area.cut_bottom(1).write(hud.entry->label + ": ", style::accent);
    row.write(tail(hud.entry->value, row.width() - 1)).write(" ", style::badge(style::plain));
  }
  draw_last(hud.notice, true);
  for (const Line& line : clash_lines(hud)) draw_line(area.cut_top(1), line);
  // Where rows run out, what an action would do matters more than what is pointed at.
  for (const auto* sentences : {&hud.forecast, &hud.look}) {
    for (const client::Sentence& sentence : *sentences) {
      for (const Line& line : wrapped(sentence, area.width())) draw_line(area.cut_top(1), line);
    }
  }
  if (!hud.look.empty() || !hud.forecast.empty() || !hud.clash.empty()) {
    if (!app.match().has_rounds() || area.height() < 3) return;
    draw_rule(area.cut_top(1), {});
  }
  for (const client::Sentence& sentence : std::views::reverse(app.log())) {
    // The end of a sentence is of no use without its start.
    if (const std::vector<Line> lines = wrapped(sentence, area.width()); std::ssize(lines) > area.height()) {
      if (area.height() == 1) return void(area.write(sentence.text, style::of(sentence.tone)));
      for (const Line& line : lines) draw_line(area.cut_top(1), line);
      return;
    }
    draw_last(sentence, false);
  }
}

// Cuts what it uses from the foot of `area`. The end of a long message gives way, and can be read with `M`.
void draw_chat(Area& area, const ui::Hud& hud) {
  const int most_rows = std::max(area.height() / 4, 1);
  std::vector<Line> lines;
  for (const client::Sentence& sentence : std::views::reverse(hud.chat)) {
    const std::vector<Line> more = wrapped(sentence, area.width());
    if (!lines.empty() && std::ssize(lines) + std::ssize(more) > most_rows) break;
    lines.insert(lines.begin(), more.begin(), more.end());
  }
  if (lines.empty()) return;
  const Area box = area.cut_bottom(std::min(static_cast<int>(lines.size()), most_rows) + 1);
  box.fill(L' ');
  draw_sections(box, {{.heading = {{{"Chat", style::strong}}}, .lines = lines}});
}

Area cut_side(Area& area, int columns) {
  Area side = area.cut_right(columns + 2);
  area.cut_right(area.width() > roomy_columns ? 1 : 0);
  side.cut_left(1).fill(L'│', style::frame);
  side.cut_left(1);
  return side;
}

Section friends_section(const ui::Hud& hud, int columns) {
  Section section = fighters_section(hud.friends.size() > 1 ? "Team" : "Hero", hud.friends, hud, columns);
  section.weight = 5;
  return section;
}

void add_own_sections(std::vector<Section>& sections, const ui::Hud& hud, int columns) {
  Section skills = slots_section("Skills", hud.skills, columns);
  skills.weight = 4;

  sections.insert(sections.end(),
                  {orders_section(hud), skills, slots_section("Items", hud.items, columns), piles_section(hud, columns),
                   equipment_section(hud), variables_section(hud, columns)});
}

int rows_for_log(const Area& area, const ui::App& app, const ui::Hud& hud, const std::optional<ui::Board>& board) {
  const bool is_calm = !board || !app.match().in_real_time() || !hud.look.empty();
  int rows_of_log = is_calm ? log_rows(area.height()) : log_rows_beside(*board, area.height());
  // A duel has few fighters, and each round is a little story.
  if (!board && app.match().is_simultaneous() && !hud.hand && hud.friends.size() + hud.foes.size() <= 4)
    rows_of_log = std::max(rows_of_log, area.height() - duel_rows);
  return rows_of_log;
}

}  // namespace

void draw_match(Area area, const ui::App& app) {
  const ui::Hud hud = app.hud();
  const std::optional<ui::Board> board = app.board();
  const int columns = side_columns(area.width());
  const int rows_of_log = rows_for_log(area, app, hud, board);
  draw_header(area.cut_top(1), hud);
  draw_hints(area.cut_bottom(1), hud.hints);
  if (hud.playback) draw_playback(area.cut_bottom(1), *hud.playback);

  const bool has_two_sides = board && area.width() >= wide_columns && area.height() < tall_rows;
  const Area far_side = has_two_sides ? cut_side(area, columns) : area;
  const Area near_side = cut_side(area, columns);
  draw_log(area.cut_bottom(rows_of_log), app, hud);
  draw_rule(area.cut_bottom(1), order_line(hud, area.width()));
  // It keeps its rows while there is no cursor, or the map would jump.
  if (app.has_cursor()) {
    Area rows = area.cut_bottom(area.height() > least_map_rows ? 2 : 1);
    for (const Line& line : wrapped({hud.ground}, rows.width())) draw_line(rows.cut_top(1), line);
  }
  const bool lists_hand = hud.hand && !draw_cards(area, *hud.hand);

  std::vector<Section> side;
  if (board) side.push_back(friends_section(hud, columns));
  if (board && lists_hand) side.push_back(hand_section(*hud.hand, columns));
  add_own_sections(side, hud, columns);
  side.push_back(fighters_section("Bench", hud.bench, hud, columns));
  std::vector<Section> others;
  if (!hud.ledgers.empty()) others.push_back(ledger_section(hud, columns));
  if (board) others.push_back(fighters_section("In sight", hud.foes, hud, columns));
  if (has_two_sides) {
    draw_sections(far_side, others);
  } else {
    side.insert(side.end(), others.begin(), others.end());
  }
  draw_sections(near_side, side);

  // Chat covers the map, which would jump if it had to make room.
  if (board) draw_map(area, app, *board, hud);
  if (board && hud.herald) draw_herald(area, *hud.herald);
  draw_chat(area, hud);
  if (board) return;
  std::vector stage{fighters_section("Enemies", hud.foes, hud, area.width()), friends_section(hud, area.width())};
  if (lists_hand) {
    stage.front().weight = 5;
    stage.push_back(hand_section(*hud.hand, area.width()));
  }
  draw_sections(area, stage);
  if (hud.herald) draw_herald(area.cut_bottom(3), *hud.herald);
}

}  // namespace fray::terminal
