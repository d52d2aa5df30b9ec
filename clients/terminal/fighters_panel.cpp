#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "looks.hpp"
#include "panels.hpp"

namespace fray::terminal {
namespace {

using protocol::Entity;

constexpr int bar_columns = 8;

// Players first, then the nearest of the living; shown in id order so that rows do not jump about.
std::vector<const Entity*> most_relevant(const client::Match& match, int count) {
  std::vector<const Entity*> chosen;
  chosen.reserve(match.state.entities.size());
  for (const Entity& entity : match.state.entities) chosen.push_back(&entity);
  if (std::ssize(chosen) <= count) return chosen;
  const protocol::Cell centre = focus_of(match)->cell();
  const auto rank = [&](const Entity* entity) {
    const int distance = std::max(std::abs(entity->cell()[0] - centre[0]), std::abs(entity->cell()[1] - centre[1]));
    return std::tuple(!match.is_mine(*entity), !entity->alive, !entity->seat, distance, entity->id);
  };
  std::ranges::nth_element(chosen, chosen.begin() + count, {}, rank);
  chosen.resize(count);
  std::ranges::sort(chosen, {}, &Entity::id);
  return chosen;
}

Style health_style(std::int64_t hp, std::int64_t max_hp) {
  if (hp * 2 > max_hp) return style::good;
  return hp * 4 > max_hp ? style::notice : style::bad;
}

void draw_bar(Area bar, const Entity& entity) {
  const std::int64_t max_hp = std::max(entity.max_hp, 1);
  // Rounded up, so that the last HP still shows.
  const auto filled = static_cast<int>((std::int64_t{entity.hp} * bar.width() + max_hp - 1) / max_hp);
  bar.cut_left(filled).fill(L'■', health_style(entity.hp, max_hp));
  bar.fill(L'·', style::faint);
}

std::string health_text(const Entity& entity) {
  return entity.alive ? std::to_string(entity.hp) + '/' + std::to_string(entity.max_hp) : "dead";
}

}  // namespace

void draw_fighters(Area area, const client::Match& match) {
  const auto all = std::ssize(match.state.entities);
  const auto shown = most_relevant(match, std::max(area.height() - frame_rows, 0));
  Area inside = area.framed(std::ssize(shown) == all
                                ? "Fighters"
                                : "Fighters, " + std::to_string(shown.size()) + " of " + std::to_string(all));
  int health_columns = 0;
  for (const Entity* entity : shown) {
    health_columns = std::max(health_columns, static_cast<int>(health_text(*entity).size()));
  }
  const Entity* mine = match.my_actor();
  for (const Entity* entity : shown) {
    Area row = inside.cut_top(1);
    const bool acts = match.state.turn && match.state.turn->actor == entity->id;
    const Style text = entity->alive ? Style{.bold = acts} : style::faint;
    row.cut_left(1).write(acts ? "▸" : "", style::notice);
    draw_glyph(row.cut_left(cell_columns + 1), match, *entity, mine);
    row.cut_right(health_columns + 1).write_right(health_text(*entity), text);
    draw_bar(row.cut_right(bar_columns), *entity);
    row.cut_right(1);
    row.write(client::label_of(match, *entity), text);
  }
}

}  // namespace fray::terminal
