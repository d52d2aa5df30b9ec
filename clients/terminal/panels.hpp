#pragma once

#include <deque>
#include <initializer_list>

#include "area.hpp"
#include "fray/protocol/address.hpp"

// The parts that screens are made of. Each draws from the match alone, and keeps nothing.
namespace fray::terminal {

using Log = std::deque<client::Sentence>;

// Rows that a frame adds to its content.
inline constexpr int frame_rows = 2;

void draw_header(Area area, const client::Match& match);
void draw_map(Area area, const client::Match& match);
void draw_fighters(Area area, const client::Match& match);
void draw_abilities(Area area, const client::Match& match, const protocol::Entity& actor);
void draw_ledger(Area area, const client::Match& match);
void draw_log(Area area, const Log& log);
void draw_hints(Area area, std::initializer_list<client::KeyHelp> hints);
void draw_help(Area area, const client::Match& match);

// Takes its rows off the top of `area` while the match waits, once the player is dead, and at the end.
void draw_banner(Area& area, const client::Match& match, const protocol::Address& server);

}  // namespace fray::terminal
