#include "menu_screen.hpp"

#include <algorithm>
#include <cctype>

#include "panels.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

namespace key = client::key;

constexpr int menu_columns = 64;
constexpr int most_listed = 8;
constexpr std::size_t longest_code = 32;
constexpr std::array logo{"█▀▀▀ █▀▀▄ ▄▀▀▄ █  █", "█▀▀  █▄▄▀ █▄▄█ ▀▄▄█", "█    █  █ █  █ ▄▄▄▀"};

void write_wrapped(Area area, std::string_view text, Style style) {
  for (const std::wstring& row : wrap(text, area.width())) area.cut_top(1).write(row, style);
}

}  // namespace

void MenuScreen::draw(Area area) const {
  if (code_.empty()) {
    draw_hints(area.cut_bottom(1), {{"↑↓", "choose"}, {"Enter", "start"}, {"A-Z 0-9", "type a code"}, {"Esc", "quit"}});
  } else {
    draw_hints(area.cut_bottom(1), {{"Enter", "join"}, {"Tab", "watch"}, {"Esc", "clear"}});
  }
  const int list_rows = std::clamp(static_cast<int>(scenarios_.size()), 1, most_listed) + frame_rows;
  // The logo, the address, the code's box, two rows of remarks, and the gaps.
  constexpr int other_rows = 11;
  Area column = area.centred(menu_columns, list_rows + other_rows);
  for (const char* row : logo) column.cut_top(1).write_centred(row, style::accent);
  column.cut_top(1);
  column.cut_top(2).write_centred("connected to " + client_.address().text(), style::faint);
  draw_scenarios(column.cut_top(list_rows));

  Area field = column.cut_top(1 + frame_rows).framed("Join a match", code_.empty() ? style::frame : style::accent);
  field.write("Code: ", style::faint).write(code_, style::strong).write("_", style::accent);
  const Area remarks = column.part(2, 0, column.width() - 4, column.height());
  if (!refusal_.empty()) {
    write_wrapped(remarks, refusal_, style::bad);
  } else if (code_.empty() && !scenarios_.empty()) {
    write_wrapped(remarks, scenarios_[selected_].description, style::faint);
  }
}

void MenuScreen::draw_scenarios(Area area) const {
  Area inside = area.framed("Start a match", code_.empty() ? style::accent : style::frame);
  if (scenarios_.empty()) inside.write("This server has no scenarios.", style::faint);
  const int first = std::max(selected_ - inside.height() + 1, 0);
  for (int index = first; index < std::ssize(scenarios_) && inside.height() > 0; ++index) {
    const protocol::ScenarioInfo& scenario = scenarios_[index];
    const bool chosen = index == selected_ && code_.empty();
    Area row = inside.cut_top(1);
    row.cut_left(2).write(chosen ? "▸" : "", style::notice);
    row.cut_right(11).write_right(std::to_string(scenario.seats) + (scenario.seats == 1 ? " player " : " players"));
    row.cut_left(row.width() / 2)
        .write(client::capitalised(scenario.title), chosen ? style::bold(style::notice) : style::plain);
    row.write(" " + scenario.name, style::faint);
  }
}

Next MenuScreen::press(client::Key pressed) {
  refusal_.clear();
  if (pressed == key::escape && code_.empty()) return Next::quit;
  if (pressed == key::enter) return enter_match(false);
  if (pressed == key::tab && !code_.empty()) return enter_match(true);
  if ((pressed == key::up || pressed == key::down) && !scenarios_.empty()) {
    const auto count = static_cast<int>(scenarios_.size());
    selected_ = (selected_ + (pressed == key::up ? count - 1 : 1)) % count;
    code_.clear();
  }
  edit_code(pressed);
  return Next::stay;
}

void MenuScreen::edit_code(client::Key pressed) {
  if (pressed == key::escape) code_.clear();
  if (pressed == key::backspace && !code_.empty()) code_.pop_back();
  if (pressed < 0x80 && std::isalnum(static_cast<int>(pressed)) != 0 && code_.size() < longest_code) {
    code_ += static_cast<char>(std::toupper(static_cast<int>(pressed)));
  }
}

Next MenuScreen::enter_match(bool watching) {
  if (code_.empty() && scenarios_.empty()) return Next::stay;
  try {
    const std::string code = code_.empty() ? client_.create(scenarios_[selected_].name) : code_;
    watching ? client_.spectate(code) : client_.join(code);
    return Next::match;
  } catch (const protocol::Error& error) {
    refusal_ = client::as_sentence(error.what());
    return Next::stay;
  }
}

}  // namespace fray::terminal
