#include "looks.hpp"

#include <algorithm>
#include <charconv>

#include "fray/client/model.hpp"
#include "text.hpp"

namespace fray::terminal {
namespace {

using protocol::Entity;

std::optional<std::uint32_t> parse_color(std::string_view text) {
  if (text.size() != std::string_view("#rrggbb").size()) return {};
  std::uint32_t color = 0;
  if (std::from_chars(text.data() + 1, text.data() + text.size(), color, 16).ec != std::errc()) return {};
  return color;
}

Style side_style(const client::Match& match, const Entity& entity, const Entity* mine) {
  if (match.is_mine(entity)) return style::notice;
  if (mine == nullptr) return entity.seat ? style::accent : style::bad;
  return entity.team == mine->team ? style::accent : style::bad;
}

Style style_of(const client::Match& match, const Entity& entity, const Entity* mine) {
  if (!entity.alive) return style::faint;
  const auto own = parse_color(entity.color);
  return {.color = own ? own : side_style(match, entity, mine).color, .bold = true, .reverse = match.is_mine(entity)};
}

}  // namespace

const Entity* focus_of(const client::Match& match) {
  const protocol::State& state = match.state;
  const Entity* mine = match.my_actor();
  if (mine != nullptr && mine->alive) return mine;
  if (const Entity* acting = state.turn ? client::find_entity(state, state.turn->actor) : nullptr) return acting;
  if (mine != nullptr) return mine;
  return state.entities.empty() ? nullptr : &state.entities.front();
}

void draw_glyph(Area cell, const client::Match& match, const Entity& entity, const Entity* mine) {
  cell.fill(L' ');
  cell.write(fitting(widen(entity.alive ? entity.glyph : entity.corpse), cell_columns), style_of(match, entity, mine));
}

}  // namespace fray::terminal
