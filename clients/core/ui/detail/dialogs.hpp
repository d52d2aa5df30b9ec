#pragma once

#include "fray/client/ui/detail/play.hpp"

// The pages that open over a match.
namespace fray::client::ui::detail {

// actor_dialogs.cpp
Page sheet_page(Play& play);
void open_prompt(Play& play);

// item_dialogs.cpp
Page inventory_page(Play& play);
// The zones of everyone in sight, and what lies in one of them.
Page zones_page(Play& play);
Page zone_page(Play& play, int actor, int place);

// match_dialogs.cpp
Page match_menu_page(Play& play);
Page messages_page(Play& play);
Page earlier_chat_page(Play& play);
Page players_page(Play& play);
Page death_page(Play& play);
Page outcome_page(Play& play);
Page fork_page(Play& play);
void open_own_matches(Play& play);
void toggle_pause(Play& play);
// Asks first if the seat would be lost for good.
void quit(Play& play);

// report_dialogs.cpp
bool can_mark(const Play& play);
void open_mark(Play& play);
// To save the recording and to mark, where each can be done.
void add_report_rows(Form& form, Play& play);

// round_dialogs.cpp
// All that the selected actor can do where it stands, for a pointer or a gamepad.
Page actions_page(Play& play);
Page end_phase_page(Play& play);

// commands_page.cpp
Page commands_page(Play& play);

// help_page.cpp
Page help_page(Play& play);

}  // namespace fray::client::ui::detail
