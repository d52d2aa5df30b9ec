#pragma once

#include "fray/client/ui/detail/page.hpp"
#include "fray/client/ui/detail/session.hpp"

// The pages that come before a battle.
namespace fray::client::ui::detail {

Page connect_page(Session& session);
Page lobby_page(Session& session, Pages& pages);
Page new_match_page(Session& session, const protocol::ScenarioInfo& scenario);
Page waiting_room_page(Session& session, Pages& pages);

// Adds the row, if the scenario has classes. Returns the name of the one that is picked.
std::optional<std::string> pick_class(Form& form, const protocol::ScenarioInfo* scenario, int& chosen);

// A line of text to say in the match. It closes when that is sent.
Page chat_page(Session& session, Pages& pages);

}  // namespace fray::client::ui::detail
