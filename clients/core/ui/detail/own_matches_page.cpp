#include <algorithm>

#include <fmt/format.h>

#include "fray/client/ui/detail/lobby.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::MatchInfo;

std::string labelled_date(std::string_view label, std::string_view date, std::string_view end = "") {
  const std::string text = date_text(date);
  return text.empty() ? "" : fmt::format("{}{}{}", label, text, end);
}

std::string whose_turn(const MatchInfo& match) {
  if (match.paused) return "paused";
  if (match.your_turn) return "your turn";
  std::vector<std::string> names;
  for (const protocol::Player& player : match.players) {
    if (std::ranges::count(match.turns, player.seat) > 0) names.push_back(player.name);
  }
  // Fog hides whose turn it is.
  if (names.empty()) return "running";
  return names.size() == 1 ? names.front() + "'s turn" : fmt::format("{} players' turn", names.size());
}

std::string standing_text(const MatchInfo& match) {
  if (match.status == "finished")
    return joined({match.result.empty() ? "over" : match.result, date_text(match.changed)});
  if (match.status == "waiting") return joined({"not started", counted(match.free_seats, "free seat")});
  return joined({whose_turn(match), labelled_date("until ", match.deadline)});
}

std::string_view heading_for(const MatchInfo& match) {
  if (waits_for_player(match)) return "Your turn";
  return match.status == "finished" ? "Over" : "Carry on";
}

}  // namespace

void add_own_matches(Form& form, Session& session, const std::function<bool(const MatchInfo&)>& shows) {
  std::string_view heading;
  for (const MatchInfo& match : session.own_matches.all()) {
    if (!shows(match)) continue;
    if (heading != heading_for(match)) form.heading(std::string(heading_for(match)));
    heading = heading_for(match);
    Row& row = form.button(match.match + "  " + capitalised(match.title),
                           [&session, code = match.match] { session.enter(protocol::request::Join{code}); });
    row.value = standing_text(match);
    row.description = joined({players_text(match), labelled_date("Made ", match.created, "."),
                              labelled_date("Last change ", match.changed, ".")},
                             " ");
  }
}

Page own_matches_page(Session& session, Pages& pages) {
  session.own_matches.refresh();
  return [&session, &pages](Form& form) {
    OwnMatches& own = session.own_matches;
    const std::string_view here = session.match().playback ? "" : session.followed();
    own.mark_seen();
    form.menu.title = {here.empty() ? "Your matches" : "Your other matches"};
    add_own_matches(form, session, [here](const MatchInfo& match) { return match.match != here; });
    if (form.menu.rows.empty()) form.say("There are none just now.");
    if (own.has_more()) form.button("More…", [&own] { own.fetch_more(); });
    form.on(U'r', "refresh", [&own] { own.refresh(); });
    form.on(key::own_matches, "close", [&pages] { pages.close(); });
  };
}

}  // namespace fray::client::ui::detail
