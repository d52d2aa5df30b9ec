#include <algorithm>

#include <fmt/format.h>

#include "fray/client/ui/detail/lobby.hpp"

namespace fray::client::ui::detail {
namespace {

namespace request = protocol::request;
using protocol::MatchInfo;
using protocol::message::Ok;

constexpr int own_matches_shown = 3;
constexpr int waiting_matches_shown = 6;

// A list that the server gives a page at a time.
struct Listing {
  std::vector<MatchInfo> matches;
  std::string next;
};

void fetch(Session& session, const std::shared_ptr<Listing>& listing, const std::optional<std::string>& after = {}) {
  session.ask(request::Matches{.after = after}, [listing, goes_on = after.has_value()](const Ok& ok) {
    if (!goes_on) listing->matches.clear();
    listing->matches.insert(listing->matches.end(), ok.matches.begin(), ok.matches.end());
    listing->next = ok.next;
  });
}

void add_match(Form& form, const MatchInfo& match, Handler handler) {
  Row& row = form.button(match.match + "  " + capitalised(match.title), std::move(handler));
  row.value = joined({match.status, match.free_seats > 0 ? counted(match.free_seats, "free seat") : ""});
  row.description = players_text(match);
}

Page match_page(Session& session, const MatchInfo& match) {
  return [&session, match, chosen = 0](Form& form) mutable {
    form.menu.title = {capitalised(match.title)};
    if (const auto* scenario = session.scenario(match.scenario)) form.say(scenario->description);
    form.say(players_text(match));
    const auto hero = pick_class(form, session.scenario(match.scenario), chosen);
    form.button("Join", [&session, &match, hero] { session.enter(request::Join{match.match, hero}); }).enabled =
        match.free_seats > 0;
    form.button("Watch", [&session, &match] { session.enter(request::Spectate{match.match}); }, U'w');
  };
}

Page browse_page(Session& session, Pages& pages) {
  const auto listing = std::make_shared<Listing>();
  fetch(session, listing);
  return [&session, &pages, listing](Form& form) {
    form.menu.title = {"Public matches"};
    if (listing->matches.empty()) form.say("There are none just now.");
    for (const MatchInfo& match : listing->matches)
      add_match(form, match, [&session, &pages, match] { pages.open(match_page(session, match)); });
    if (!listing->next.empty()) form.button("More…", [&session, listing] { fetch(session, listing, listing->next); });
    form.on(U'r', "refresh", [&session, listing] { fetch(session, listing); });
  };
}

// Whoever takes the last seat, or joins late, is in the battle at once, so the class is picked first.
void join_by_code(Session& session, Pages& pages, const std::string& code) {
  if (is_seat_code(code)) return session.enter(request::ClaimSeat{code});
  session.ask(request::Matches{.match = code}, [&session, &pages, code](const Ok& open) {
    const auto* scenario = open.matches.empty() ? nullptr : session.scenario(open.matches.front().scenario);
    if (scenario == nullptr || scenario->classes.empty()) return session.enter(request::Join{code});
    pages.open(match_page(session, open.matches.front()));
  });
}

Page code_page(Session& session, Pages& pages) {
  return [&session, &pages, typed = std::string()](Form& form) mutable {
    std::string code = typed;
    std::erase(code, ' ');
    const Handler join = [&session, &pages, code] {
      code.empty() ? session.refuse("type the code first") : join_by_code(session, pages, code);
    };
    form.menu.title = {"Join by code"};
    form.field("Code", typed, join).description = "Whoever made the match sees its code.";
    form.button("Join", join);
    form.button("Watch", [&session, code] { session.enter(request::Spectate{code}); });
    form.button("Watch the replay", [&session, code] { session.watch(code); }).description = "Of a match that is over.";
  };
}

std::string seats_text(const protocol::ScenarioInfo& scenario) {
  const bool varies = scenario.min_seats > 0 && scenario.min_seats < scenario.seats;
  return (varies ? fmt::format("{}–", scenario.min_seats) : "") + counted(scenario.seats, "player");
}

void add_scenarios(Form& form, Session& session, Pages& pages) {
  std::string pack;
  for (const protocol::ScenarioInfo& scenario : session.scenarios) {
    if (const std::string its = scenario.name.substr(0, scenario.name.find('/')); its != pack) {
      pack = its;
      form.heading("New match: " + title_or(scenario.pack_title, pack));
    }
    Row& row = form.button(capitalised(scenario.title), [&] { pages.open(new_match_page(session, scenario)); });
    row.value = seats_text(scenario);
    row.description = scenario.description;
  }
}

}  // namespace

std::string players_text(const MatchInfo& match) {
  std::vector<std::string> names;
  names.reserve(match.players.size());
  for (const protocol::Player& player : match.players) names.push_back(player.name);
  return names.empty() ? "No players." : "Players: " + joined(names) + '.';
}

Page lobby_page(Session& session, Pages& pages) {
  return [&session, &pages](Form& form) {
    const Settings& settings = session.settings;
    form.menu.kind = Menu::Kind::lobby;
    form.menu.title = {"Lobby"};
    form.say(fmt::format("You are {} on {}.", settings.name.empty() ? "a guest" : settings.name, settings.address));
    int shown = 0;
    add_own_matches(form, session, [&shown](const MatchInfo& match) {
      return match.status != "finished" &&
             shown++ < (waits_for_player(match) ? waiting_matches_shown : own_matches_shown);
    });
    form.heading("Find a match");
    form.button(
            "Join by code", [&] { pages.open(code_page(session, pages)); }, U'c')
        .description = "Play or watch a friend's match.";
    form.button(
            "Public matches", [&] { pages.open(browse_page(session, pages)); }, U'p')
        .description = "Join or watch one.";
    form.button(
            "Your matches", [&] { pages.open(own_matches_page(session, pages)); }, U'm')
        .description = "All in which you have a seat, also those that are over.";
    form.button(
            "Bring a seat here", [&] { pages.open(claim_seat_page(session)); }, U's')
        .description = "Carry on with a match that you began on another machine.";
    add_scenarios(form, session, pages);
    form.on(key::escape, "disconnect", [&session] { session.disconnect(); });
    form.on(key::quit, "quit", [&session] { session.has_quit = true; });
  };
}

}  // namespace fray::client::ui::detail
