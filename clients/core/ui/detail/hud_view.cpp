#include <algorithm>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/rounds.hpp"
#include "fray/client/ui/detail/views.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Action;
using protocol::Entity;

std::string progress_text(const Play& play) {
  const Match& match = play.match();
  const protocol::State& state = match.state;
  std::vector<std::string> parts{round_text(match)};
  if (state.floors.size() > 1 && play.subject() != nullptr) {
    parts.push_back(fmt::format("Floor {} of {}", floor_number(state, play.viewpoint()) + 1, state.floors.size()));
  }
  // Between rivals, waves are only a way to bring things on.
  if (state.wave > 0 && !has_rivals(match)) parts.push_back(fmt::format("Wave {} of {}", state.wave, state.waves));
  if (const std::int64_t left = state.survive_ticks - state.tick; left > 0 && !match.has_rounds()) {
    parts.push_back("Survive " + (match.in_real_time()
                                      ? time_text(std::chrono::milliseconds(left * 1000 / state.tick_rate))
                                      : counted(left, "tick")));
  }
  return joined(parts, " · ");
}

// The player's own, or else that of someone whom the player waits for.
Sentence clock_line(const Session& session) {
  const Match& match = session.match();
  const std::vector<int> seats = match.is_my_turn() ? std::vector{match.seat.value_or(0)} : awaited_seats(match);
  for (const int seat : seats) {
    Sentence line = session.countdowns.clock_of(match, seat, Clock::now());
    if (!line.text.empty()) return line;
  }
  return {};
}

std::string errand_text(const Match& match, const Action& errand) {
  if (errand.kind == "travel") return "travelling";
  if (errand.kind == "rest") return "resting";
  if (errand.kind == "explore") return "exploring";
  const Entity* leader = find_entity(match.state, errand.target.value_or(0));
  if (errand.kind == "follow" && leader != nullptr) return "following " + label_of(match, *leader);
  return action_text(match, errand);
}

void add_orders(Hud& hud, const Session& session) {
  const Match& match = session.match();
  for (const Action& choice : sealed_choices(session)) hud.orders.push_back("sealed: " + choice_text(match, choice));
  const protocol::Orders* orders = match.my_orders();
  if (orders == nullptr) return;
  for (const Action& errand : orders->errands) hud.orders.push_back(errand_text(match, errand));
  for (const Action& action : orders->queue) hud.orders.push_back(action_text(match, action));
  if (orders->held) hud.orders.push_back(action_text(match, *orders->held));
}

}  // namespace

Hud hud_of(const Play& play) {
  const Match& match = play.match();
  Hud hud{.title = capitalised(match.state.title),
          .code = match.code,
          .progress = progress_text(play),
          .turn = turn_line(match),
          .clock = clock_line(play.session)};
  if (Sentence line = round_line(play.session); !line.text.empty()) hud.turn = std::move(line);
  hud.herald = play.session.pacing.herald();
  hud.chat = play.entry ? play.session.chat.last_lines() : play.session.chat.fresh_lines(Clock::now());
  if (match.playback) hud.playback = play.replay_controls.view();
  add_fighters(hud, play);
  hud.variables = labels_of(match.state.variables);
  if (!match.in_real_time()) add_ledgers(hud, play);
  add_belongings(hud, play);
  add_forecast(hud, play);
  add_orders(hud, play.session);
  add_guidance(hud, play);
  return hud;
}

}  // namespace fray::client::ui::detail
