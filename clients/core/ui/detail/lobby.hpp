#pragma once

#include "fray/client/ui/detail/page.hpp"
#include "fray/client/ui/detail/session.hpp"

// The pages that come before a battle.
namespace fray::client::ui::detail {

Page connect_page(Session& session);
Page lobby_page(Session& session, Pages& pages);
Page new_match_page(Session& session, const protocol::ScenarioInfo& scenario);
Page waiting_room_page(Session& session, Pages& pages);

// "Players: Aki, Bo."
std::string players_text(const protocol::MatchInfo& match);

// own_matches_page.cpp
Page own_matches_page(Session& session, Pages& pages);
// A row for each that `shows` accepts, under headings. It leads into that match.
void add_own_matches(Form& form, Session& session, const std::function<bool(const protocol::MatchInfo&)>& shows);

// seat_pages.cpp
// Asks for the player's own seat code, and shows it.
Page seat_code_page(Session& session);
Page claim_seat_page(Session& session);

// Adds the row, if the scenario has classes. Returns the name of the one that is picked.
std::optional<std::string> pick_class(Form& form, const protocol::ScenarioInfo* scenario, int& chosen);

// What `chosen` is for a hero of this kind.
int place_of_class(const protocol::ScenarioInfo* scenario, const protocol::Entity* hero);
// A line of text to say in the match. It closes when that is sent.
Page chat_page(Session& session, Pages& pages);

}  // namespace fray::client::ui::detail
