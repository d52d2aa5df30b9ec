#pragma once

#include "fray/client/ui/detail/play.hpp"

// From a match being played to what a front end draws.
namespace fray::client::ui::detail {

Board board_of(const Play& play);
Hud hud_of(const Play& play);
// What the player must know even with a dialog open.
std::string banner_of(const Play& play);

// The one preview that the map and the forecast show. Null until it has come, or if several aims are in view.
const protocol::Preview* preview_in_view(const Play& play);

// The parts of `hud_of`.
void add_fighters(Hud& hud, const Play& play);
void add_belongings(Hud& hud, const Play& play);
void add_forecast(Hud& hud, const Play& play);
void add_ledgers(Hud& hud, const Play& play);
void add_guidance(Hud& hud, const Play& play);

}  // namespace fray::client::ui::detail
