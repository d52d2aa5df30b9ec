#include "match_screen.hpp"

#include <algorithm>
#include <utility>

namespace fray::terminal {
namespace {

namespace key = client::key;

constexpr std::size_t most_logged = 200;
constexpr int least_sidebar_columns = 34;
constexpr int most_sidebar_columns = 44;
constexpr int least_ledger_rows = 5 + frame_rows;

}  // namespace

MatchScreen::MatchScreen(client::Client& client, bool can_return) : client_(client), can_return_(can_return) {
  client_.listen({
      .on_event =
          [this](const client::Match& match, const protocol::Event& event) {
            if (auto sentence = client::narrate(match, event)) add_to_log(std::move(*sentence));
          },
      .on_refusal =
          [this](const protocol::Error& error) {
            add_to_log({client::as_sentence(error.what()), client::Tone::notice});
          },
  });
  add_to_log({client_.match().seat ? "You take your seat. Press ? for help." : "You are watching."});
}

MatchScreen::~MatchScreen() { client_.listen({}); }

void MatchScreen::draw(Area area) const {
  const client::Match& match = client_.match();
  draw_header(area.cut_top(1), match);
  draw_footer(area.cut_bottom(1));
  if (mode_ == Mode::help) return draw_help(area, match);
  draw_banner(area, match, client_.address());
  draw_sidebar(area.cut_right(std::clamp(area.width() / 3, least_sidebar_columns, most_sidebar_columns)));
  draw_log(area.cut_bottom((area.height() + 2) / 3), log_);
  draw_map(area, match);
}

Next MatchScreen::press(client::Key pressed) {
  const Mode mode = std::exchange(mode_, Mode::playing);
  if (mode == Mode::help) return Next::stay;
  if (mode == Mode::confirming_quit) return pressed == key::quit ? Next::quit : Next::stay;

  if (pressed == key::help) mode_ = Mode::help;
  if (pressed == key::quit) {
    if (can_return_ || !is_playing()) return Next::quit;
    mode_ = Mode::confirming_quit;
  }
  if (!is_playing()) return pressed == key::enter ? Next::menu : Next::stay;
  if (const auto intent = client::intent_for(pressed)) client_.command(*intent);
  return Next::stay;
}

bool MatchScreen::is_playing() const {
  const protocol::Entity* mine = client_.match().my_actor();
  return mine != nullptr && mine->alive && client_.match().state.status != "finished";
}

void MatchScreen::add_to_log(client::Sentence sentence) {
  if (log_.size() == most_logged) log_.pop_front();
  log_.push_back(std::move(sentence));
}

void MatchScreen::draw_sidebar(Area area) const {
  const client::Match& match = client_.match();
  const protocol::Entity* mine = match.my_actor();
  const int abilities = is_playing() ? static_cast<int>(mine->skills.size() + mine->items.size()) : 0;
  const int ability_rows = abilities > 0 ? abilities + frame_rows : 0;
  const bool has_ledger = match.state.status == "running";
  const int spare_rows = area.height() - ability_rows - (has_ledger ? least_ledger_rows : 0);
  const int wanted_rows = has_ledger ? static_cast<int>(match.state.entities.size()) + frame_rows : spare_rows;

  draw_fighters(area.cut_top(std::max(std::min(wanted_rows, spare_rows), 1 + frame_rows)), match);
  if (abilities > 0) draw_abilities(area.cut_top(ability_rows), match, *mine);
  if (has_ledger) draw_ledger(area, match);
}

void MatchScreen::draw_footer(Area area) const {
  if (mode_ == Mode::help) return draw_hints(area, {{"any key", "closes the help"}});
  if (mode_ == Mode::confirming_quit) {
    area.write(" You cannot return to this seat. Press q again to quit.", style::bold(style::notice));
    return;
  }
  if (!is_playing()) return draw_hints(area, {{"Enter", "menu"}, {"?", "help"}, {"q", "quit"}});
  if (const std::size_t unanswered = client_.unanswered_commands(); unanswered > 1) {
    area.write_right(std::to_string(unanswered - 1) + " queued ", style::notice);
  }
  draw_hints(area, {{"←↑↓→", "move"},
                    {".", "wait"},
                    {"1-9", "skill"},
                    {"c", "cancel"},
                    {"asdfg", "item"},
                    {"?", "help"},
                    {"q", "quit"}});
}

}  // namespace fray::terminal
