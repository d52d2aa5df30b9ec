#pragma once

#include "fray/client/ui/app.hpp"
#include "lines.hpp"

namespace fray::terminal {

// fighter_panels.cpp
Section fighters_section(std::string title, const std::vector<ui::Fighter>& fighters, const ui::Hud& hud, int columns);
Line order_line(const ui::Hud& hud, int columns);

// actor_panels.cpp
std::vector<Line> gauge_lines(const ui::Hud& hud, int bar_columns);
Section slots_section(std::string title, const std::vector<ui::Slot>& slots, int columns);
Span slot_span(const ui::Slot& slot);
// Its key, after a mark if it is highlighted.
Span key_span(const ui::Slot& slot);
Section orders_section(const ui::Hud& hud);

// round_panels.cpp
// A table of both sides' HP, damage and chances.
std::vector<Line> clash_lines(const ui::Hud& hud);
// A band across the middle of the area.
void draw_herald(Area area, const ui::Herald& herald);

// zone_panels.cpp
Section hand_section(const ui::Hand& hand, int columns);
// As cards side by side, cut from the foot of `area`. Returns false if there is no room for that.
bool draw_cards(Area& area, const ui::Hand& hand);
Section piles_section(const ui::Hud& hud, int columns);
Section equipment_section(const ui::Hud& hud);
Section variables_section(const ui::Hud& hud, int columns);

Section ledger_section(const ui::Hud& hud, int width);
void draw_map(Area area, const ui::App& app, const ui::Board& board, const ui::Hud& hud);
// In the middle of the area, with its hints on the last row.
void draw_menu(Area area, const ui::Menu& menu);
void draw_match(Area area, const ui::App& app);

}  // namespace fray::terminal
