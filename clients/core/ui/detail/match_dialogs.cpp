#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "fray/client/ui/detail/dialogs.hpp"

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;

Handler closing(Play& play) {
  return [&play] { play.pages.close(); };
}

void ask_first(Play& play, std::string label, std::string warning, Handler handler) {
  play.pages.open(
      [&play, label = std::move(label), warning = std::move(warning), handler = std::move(handler)](Form& form) {
        form.menu.title = {label + '?', Tone::notice};
        form.say(warning);
        form.button("No, play on", closing(play), U'n');
        form.button(
            "Yes",
            [&] {
              play.pages.close_all();
              handler();
            },
            U'y');
      });
}

void add_exits(Form& form, Play& play) {
  const bool has_lobby = play.session.settings.replay.empty();
  if (has_lobby || !play.match().playback) {
    form.button(has_lobby ? "Back to the lobby" : "Back to the recording", [&play] { play.session.leave(); }, U'L');
  }
  form.button("Quit", [&play] { quit(play); }, key::quit);
}

std::string standing_of(const Match& match, const protocol::Entity& entity) {
  const char* const fate = match.has_resigned(entity) ? "resigned" : "dead";
  return joined({entity.alive ? fmt::format("{}/{} HP", entity.hp, entity.max_hp) : fate,
                 entity.level > 1 ? fmt::format("level {}", entity.level) : "",
                 entity.kills > 0 ? counted(entity.kills, "kill") : ""});
}

// Team by team, with the winners first.
void add_standings(Form& form, const Match& match) {
  std::vector<const protocol::Entity*> seated;
  for (const protocol::Entity& entity : match.state.entities) {
    if (entity.seat) seated.push_back(&entity);
  }
  std::ranges::sort(seated, {}, [&](const protocol::Entity* entity) {
    return std::tuple(entity->team != match.state.winner, entity->team, entity->id);
  });
  std::string_view team;
  for (const protocol::Entity* entity : seated) {
    const bool is_new_team = std::exchange(team, entity->team) != entity->team;
    if (is_new_team && seated.front()->team != seated.back()->team) form.heading("Team " + entity->team);
    form.fact(label_of(match, *entity), standing_of(match, *entity));
  }
}

bool is_playing(const Match& match) { return match.seat && match.state.status == "running"; }

}  // namespace

Page match_menu_page(Play& play) {
  return [&play](Form& form) {
    const Match& match = play.match();
    form.menu.title = {capitalised(match.state.title)};
    form.say(match.state.description);
    form.say("The code of this match is " + match.code + '.');
    form.button("Carry on", closing(play));
    form.button("Help", [&play] { play.pages.open(help_page(play)); }, key::help);
    if (is_playing(match)) {
      form.button(
          match.paused ? "Resume" : "Pause",
          [&play] {
            play.pages.close();
            toggle_pause(play);
          },
          key::pause);
      form.button(
          "Resign",
          [&play] {
            ask_first(play, "Resign", "You give this match up for good.",
                      [&play] { play.session.ask(request::Resign{}); });
          },
          U'R');
    }
    add_exits(form, play);
  };
}

Page messages_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Messages, newest first"};
    if (play.session.feed.log().empty()) form.say("There are none yet.");
    for (const Sentence& line : std::views::reverse(play.session.feed.log())) form.line(line);
  };
}

Page death_page(Play& play) {
  return [&play](Form& form) {
    form.menu.kind = Menu::Kind::death;
    const protocol::Entity* mine = play.match().my_actor();
    const bool has_resigned = mine != nullptr && play.match().has_resigned(*mine);
    form.menu.title = {has_resigned ? "You resigned" : "You died", Tone::bad};
    if (!has_resigned) form.say(play.session.feed.fatal_blow());
    form.say(play.match().state.awaits_continue ? "The match waits for a continue." : "The battle goes on.",
             Tone::notice);
    form.button(play.match().state.awaits_continue ? "Wait" : "Watch the rest", closing(play));
    if (play.match().state.awaits_continue) {
      form.button("Give up", [&play] { play.session.ask(request::Resign{}); }, U'G');
    }
    add_exits(form, play);
  };
}

Page outcome_page(Play& play) {
  return [&play](Form& form) {
    const Match& match = play.match();
    form.menu.kind = Menu::Kind::outcome;
    form.menu.title = verdict(match);
    const protocol::Entity* mine = match.my_actor();
    if (mine != nullptr && !mine->alive && !match.has_resigned(*mine)) {
      form.say(joined({play.session.feed.fatal_blow(), "You died."}, " "));
    }
    form.say(outcome(match).text);
    if (!match.rematch.empty()) form.say("A rematch is waiting.", Tone::notice);
    add_standings(form, match);
    form.heading("What next?");
    form.button("Look around", closing(play));
    if (match.seat) form.button("Rematch", [&play] { play.session.enter(request::Rematch{}); }, U'R');
    form.button("Watch the replay", [&play] { play.session.watch(play.match().code); }, U'W');
    add_exits(form, play);
  };
}

Page fork_page(Play& play) {
  play.replay_controls.pause();
  return [&play, seat = 0, waits = 0](Form& form) mutable {
    const Match& match = play.match();
    std::vector<std::string> seats{"whose turn it is"};
    for (int number = 0; number < match.state.seats; ++number)
      seats.push_back(fmt::format("{}. {}", number + 1, seat_name(match, number)));
    form.menu.title = {"Fork"};
    form.say("Plays on from this step in a new match. The recording stays as it is.");
    form.button("Play from here", [&] {
      play.session.enter(request::Fork{seat == 0 ? std::nullopt : std::optional(seat - 1), waits == 0});
    });
    if (match.state.seats == 1) return;
    form.choice("Your seat", seats, seat);
    form.choice("The others", {"go to bots", "wait for players"}, waits);
  };
}

void toggle_pause(Play& play) {
  play.match().paused ? play.session.ask(request::Resume{}) : play.session.ask(request::Pause{});
}

void quit(Play& play) {
  const Handler go = [&play] { play.session.has_quit = true; };
  if (play.session.can_return() || !is_playing(play.match())) return go();
  ask_first(play, "Quit", "A guest cannot come back to this seat.", go);
}

}  // namespace fray::client::ui::detail
