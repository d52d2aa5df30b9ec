#include <algorithm>

#include "panels.hpp"

namespace fray::terminal {
namespace {

using protocol::Ability;
using protocol::Action;

bool is_legal(const client::Match& match, const Action& wanted) {
  return std::ranges::any_of(match.state.legal, [&](const Action& legal) {
    return legal.kind == wanted.kind && legal.slot == wanted.slot && legal.item == wanted.item;
  });
}

std::string_view key_at(std::string_view keys, int index) {
  return index < std::ssize(keys) ? keys.substr(index, 1) : " ";
}

void draw_ability(Area row, std::string_view key, const Ability& ability, bool usable) {
  row.write(key, usable ? style::accent : style::faint).write(" ");
  row.write(client::capitalised(ability.title), usable ? style::plain : style::faint);
}

std::string cost_text(const Ability& ability) {
  return ability.cost == 0 ? " free" : " cost " + std::to_string(ability.cost);
}

void draw_skill(Area row, const client::Match& match, const Ability& skill, int slot) {
  const bool is_active = std::ranges::count(match.my_actor()->active, slot) > 0;
  const bool usable = is_legal(match, {.kind = is_active ? "cancel" : "cast", .slot = slot});
  if (is_active) {
    row.write_right(usable ? " ● can cancel" : " ● cast", usable ? style::notice : style::faint);
  } else {
    row.write_right(cost_text(skill), style::faint);
  }
  draw_ability(row, key_at(client::skill_keys, slot), skill, usable);
}

}  // namespace

void draw_abilities(Area area, const client::Match& match, const protocol::Entity& actor) {
  Area inside = area.framed("Skills and items");
  for (int slot = 0; slot < std::ssize(actor.skills); ++slot)
    draw_skill(inside.cut_top(1), match, actor.skills[slot], slot);
  for (int place = 0; place < std::ssize(actor.items); ++place) {
    const Ability& item = actor.items[place];
    draw_ability(inside.cut_top(1).write_right(" ×" + std::to_string(item.count)), key_at(client::item_keys, place),
                 item, is_legal(match, {.kind = "use", .item = item.name}));
  }
}

}  // namespace fray::terminal
