#pragma once

#include "fray/scene/effects.hpp"
#include "fray/scene/widgets.hpp"

// The parts of the screen around the battle. Each draws within the area that it is given.
namespace fray::sdl {

void draw_top_bar(const Frame& frame, Rect area, const ui::Hud& hud);
// Without a map the fighters are on the stage, and a list of the party's skills takes their place.
void draw_sidebar(const Frame& frame, Rect area, const ui::Hud& hud, bool lists_fighters);
// Cuts what it uses from `area`.
void draw_party_skills(const Frame& frame, Rect& area, std::span<const ui::Fighter> heroes);
float least_party_skills_height(Canvas& canvas, float width, std::span<const ui::Fighter> heroes);
float ledgers_height(Canvas& canvas, float width, const ui::Hud& hud);
void draw_ledgers(const Frame& frame, Rect area, const ui::Hud& hud);
// 0 if there is nothing to put in it.
float hotbar_height(Canvas& canvas, float width, const ui::Hud& hud);
// Returns where the highlighted slot is, if it is there.
std::optional<Rect> draw_hotbar(const Frame& frame, Rect area, const ui::Hud& hud);
// 0 without a hand. The first piles lie beside it.
float hand_height(Canvas& canvas, const ui::Hud& hud);
void draw_hand(const Frame& frame, Rect area, const ui::Hud& hud);
std::size_t piles_beside_hand(const ui::Hud& hud);
// The match's variables, equipment and the other piles.
float belongings_height(const ui::Hud& hud);
void draw_belongings(const Frame& frame, Rect area, const ui::Hud& hud);
void draw_scrub_bar(const Frame& frame, Rect area, const ui::Playback& playback);
// `scrolled` is how many sentences back from the newest it ends.
void draw_log(const Frame& frame, Rect area, const ui::Hud& hud, int scrolled);
// In the top right corner of `area`, in a layer of its own.
void draw_chat(Canvas& canvas, Rect area, std::span<const client::Sentence> lines);
void draw_party_battle(const Frame& frame, Rect area, const ui::Hud& hud, const Effects& effects);
// As a dialog if there is a match behind it.
void draw_menu(const Frame& frame, const ui::Menu& menu, int& first_row);
void draw_title_screen(Canvas& canvas, Rect logo);

// Both sides of a blow, face to face.
void draw_clash(const Frame& frame, Rect area, std::span<const ui::Combatant> sides);
// What is pointed at, with the forecast straight after its name.
std::vector<client::Sentence> described(const ui::Hud& hud);
// What the cursor is on, and what an action there would do.
void draw_survey(Canvas& canvas, Rect area, const ui::Hud& hud);
// A band across the middle of `area`, in a layer of its own.
void draw_herald(Canvas& canvas, Rect area, const ui::Herald& herald);

// What the lists of fighters share.
Icon icon_of(const Frame& frame, const ui::Fighter& fighter);
Color edge_of(const ui::Fighter& fighter);
// A tick, for one who has acted.
void draw_done_mark(Canvas& canvas, Rect area);
void draw_health(Canvas& canvas, Rect area, const ui::Fighter& fighter);
void draw_gauge(Canvas& canvas, Rect area, const ui::Gauge& gauge, Color color);
void add_hotspot(const Frame& frame, Rect area, const ui::Fighter& fighter);
void add_hotspot(const Frame& frame, Rect area, const ui::Slot& slot);
void add_hotspot(const Frame& frame, Rect area, const ui::Zone& zone);
// A variable or, filled, an outlook, on a small plate that stands on `foot`.
void draw_badge(Canvas& canvas, Point foot, float most_width, const client::Sentence& badge, bool is_filled);

}  // namespace fray::sdl
