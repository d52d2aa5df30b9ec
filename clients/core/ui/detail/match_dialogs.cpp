#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/dialogs.hpp"
#include "fray/client/ui/detail/invitation.hpp"
#include "fray/client/ui/detail/lobby.hpp"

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

bool is_playing(const Match& match) { return match.seat && match.state.status == "running"; }

// Only a clock tells that the match has a timer, and fog may hide that.
std::string leaving_text(const Match& match) {
  if (!is_playing(match) || match.players.size() < 2) return {};
  if (!match.clocks.empty()) return "Your seat stays yours, and the timer runs on.";
  return "Your seat stays yours. Unless there is a turn timer, a bot plays it meanwhile.";
}

void add_exits(Form& form, Play& play) {
  const bool has_lobby = play.session.settings.replay.empty();
  if (has_lobby || !play.match().playback) {
    form.button(
            has_lobby ? "Back to the lobby" : "Back to the recording", [&play] { play.session.leave(); }, U'L')
        .description = leaving_text(play.match());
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

// A sentence for each living teammate who has a skill or an item for the fallen.
std::vector<std::string> revivals(const Match& match) {
  std::vector<std::string> offers;
  for (const protocol::Entity& entity : match.state.entities) {
    if (!entity.alive || entity.reserve || entity.team != match.state.team) continue;
    std::vector<std::string> means;
    for (const auto* abilities : {&entity.skills, &entity.items}) {
      for (const protocol::Ability& ability : *abilities) {
        if (ability.target == "corpse") means.push_back(ability.title);
      }
    }
    if (means.empty()) continue;
    offers.push_back(fmt::format("{} can revive you with {}.", label_of(match, entity), joined(means, " or ")));
  }
  return offers;
}

std::string rematch_news(const Match& match) {
  std::vector<int> seats = match.rematch_seats;
  std::erase(seats, match.seat);
  if (seats.empty()) return match.rematch.empty() ? "" : "A rematch is waiting.";
  return names_of_seats(match, seats) + (seats.size() == 1 ? " is" : " are") + " waiting for a rematch.";
}

// The server keeps the player's class, unless another is named.
void add_rematch(Form& form, Session& session, int& chosen) {
  const protocol::ScenarioInfo* scenario = session.scenario(session.match().state.scenario);
  const bool keeps_class = chosen == place_of_class(scenario, session.match().my_actor());
  const std::size_t row = form.controls.size();
  form.button("Rematch", {}, U'R');
  request::Rematch rematch;
  if (const auto picked = pick_class(form, scenario, chosen); !keeps_class) rematch.class_name = picked.value_or("");
  form.controls[row].choose = [&session, rematch] { session.enter(rematch); };
}

std::string seat_summary(const Session& session, int seat) {
  const Match& match = session.match();
  const protocol::Entity* hero = match.hero_of(seat);
  std::vector<std::string> parts;
  if (hero != nullptr)
    parts = {capitalised(hero->title), floor_text(match.state, hero->cell()), hero->alive ? "" : "dead"};
  if (match.is_connected(seat)) parts.emplace_back("connected");
  if (match.control_of(seat) == "resigned") parts.emplace_back("resigned");
  for (const Sentence& note : attendance_of(session, seat)) parts.push_back(note.text);
  return joined(parts);
}

}  // namespace

Page match_menu_page(Play& play) {
  return [&play, invitation = Invitation(play.session)](Form& form) {
    const Match& match = play.match();
    form.menu.title = {capitalised(match.state.title)};
    form.say(match.state.description);
    form.say("The code of this match is " + match.code + '.');
    form.button("Carry on", closing(play));
    form.button("Help", [&play] { play.pages.open(help_page(play)); }, key::help);
    if (!match.playback) form.button(capitalised(invitation.copy_label()), invitation.copier(), U'c');
    if (is_playing(match)) {
      form.button("Commands", [&play] { play.pages.open(commands_page(play)); }, key::commands);
      form.button("Move to another machine", [&play] { play.pages.open(seat_code_page(play.session)); }, U'S');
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
    add_report_rows(form, play);
    if (play.session.settings.replay.empty())
      form.button("Your matches", [&play] { open_own_matches(play); }, key::own_matches);
    add_exits(form, play);
  };
}

void open_own_matches(Play& play) {
  if (play.session.settings.replay.empty()) play.pages.open(own_matches_page(play.session, play.pages));
}

Page messages_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Messages, newest first"};
    if (play.session.feed.log().empty()) form.say("There are none yet.");
    for (const Sentence& line : std::views::reverse(play.session.feed.log())) form.line(line);
  };
}

Page earlier_chat_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Chat, newest first"};
    if (play.session.chat.lines().empty()) form.say("Nobody has said anything yet.");
    for (const Chat::Line& line : std::views::reverse(play.session.chat.lines())) form.line(line.sentence);
  };
}

Page players_page(Play& play) {
  return [&play](Form& form) {
    const Match& match = play.match();
    form.menu.title = {"Players"};
    for (int seat = 0; seat < match.state.seats; ++seat) {
      if (match.player_at(seat) == nullptr && match.control_of(seat) == "absent") continue;
      form.fact(seat_name(match, seat) + (match.seat == seat ? " (you)" : ""), seat_summary(play.session, seat));
    }
    if (match.presence && match.presence->spectators > 0)
      form.say(counted(match.presence->spectators, "spectator") + '.');
  };
}

Page death_page(Play& play) {
  return [&play](Form& form) {
    form.menu.kind = Menu::Kind::death;
    const protocol::Entity* mine = play.match().my_actor();
    const bool has_resigned = mine != nullptr && play.match().has_resigned(*mine);
    form.menu.title = {has_resigned ? "You resigned" : "You died", Tone::bad};
    if (!has_resigned) form.say(play.session.feed.fatal_blow());
    const bool awaits_continue = play.match().state.awaits_continue;
    const std::vector<std::string> offers = has_resigned ? std::vector<std::string>() : revivals(play.match());
    for (const std::string& offer : offers) form.say(offer, Tone::good);
    form.say(awaits_continue ? "The match waits for a continue." : "The battle goes on.", Tone::notice);
    form.button(awaits_continue ? "Wait" : "Stay here", closing(play));
    if (awaits_continue) {
      form.button("Give up", [&play] { play.session.ask(request::Resign{}); }, U'G');
    } else {
      form.button("Watch the others", [&play] {
        play.pages.close();
        play.select_next(1);
      });
    }
    add_exits(form, play);
  };
}

Page outcome_page(Play& play) {
  const int played = place_of_class(play.session.scenario(play.match().state.scenario), play.match().my_actor());
  return [&play, chosen = played](Form& form) mutable {
    const Match& match = play.match();
    form.menu.kind = Menu::Kind::outcome;
    form.menu.title = verdict(match);
    const protocol::Entity* mine = match.my_actor();
    if (mine != nullptr && !mine->alive && !match.has_resigned(*mine)) {
      form.say(joined({play.session.feed.fatal_blow(), match.has_rounds() ? "" : "You died."}, " "));
    }
    form.say(outcome(match).text);
    form.say(rematch_news(match), Tone::notice);
    add_standings(form, match);
    form.heading("What next?");
    form.button("Look around", closing(play));
    if (match.seat) add_rematch(form, play.session, chosen);
    form.button("Watch the replay", [&play] { play.session.watch(play.match().code); }, U'W');
    add_report_rows(form, play);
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
