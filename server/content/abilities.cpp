#include "fray/content/conditions.hpp"
#include "fray/content/definitions.hpp"
#include "fray/content/effects.hpp"
#include "fray/content/passives.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/content/zones.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Targeting;
using engine::Timing;

std::optional<engine::Area> read_area(const Node& node, Targeting target) {
  std::optional<engine::Area> area;
  node.fields([&](Fields& fields) {
    int shapes = 0;
    for (const std::string_view name : names_of(engine::Shape{})) {
      const Node size = fields.optional(name);
      if (!size) continue;
      ++shapes;
      area = {.shape = *engine::from_name<engine::Shape>(name), .size = size.number(1, rules::range).value_or(1)};
    }
    if (shapes == 1) return;
    node.fail(R"(an area has one of "radius", "line" and "cone")");
    area.reset();
  });
  if (area && area->shape != engine::Shape::radius && target == Targeting::self) {
    node.fail(R"(a line or a cone must be aimed; give a "target" such as "direction")");
  }
  return area;
}

void read_ability(Fields& fields, const engine::Pack& pack, Setting setting, engine::Ability& ability) {
  read_look(fields, pack, ability, ability.look);
  ability.cost = fields.optional("cost").number(0, rules::energy).value_or(ability.cost);
  const Node target = fields.optional("target");
  const auto targeting = target.choice<Targeting>("target");
  ability.target = targeting.value_or(target ? Targeting::enemy : ability.target);
  ability.range = fields.optional("range").number(0, rules::range).value_or(ability.range);
  ability.line_of_sight = fields.optional("line_of_sight").flag().value_or(ability.line_of_sight);
  ability.area = read_area(fields.optional("area"), ability.target);
  if (ability.target == Targeting::ally || ability.target == Targeting::corpse || ability.target == Targeting::reserve)
    ability.affects = engine::Side::allies;
  ability.affects = fields.optional("affects").choice<engine::Side>("side").value_or(ability.affects);
  ability.odds = read_odds(fields, pack, setting);
  const Node effects = setting.has_item ? fields.optional("effects") : fields.required("effects");
  ability.is_usable = static_cast<bool>(effects);
  ability.effects = read_effects(effects, pack, setting);
  ability.price = read_price(fields.optional("price"), pack);
  ability.conditions = read_conditions(fields.optional("requires"), pack, setting);
  ability.priority = fields.optional("priority").number(-rules::priority, rules::priority).value_or(0);
}

// They would do nothing.
void refuse_fields_of_use(const Node& body, const engine::Ability& item) {
  for (const char* name : {"cost", "target", "range", "line_of_sight", "area", "affects", "price", "requires",
                           "after_use", "instant", "priority"}) {
    if (body.has(name)) body[name].fail(R"(this is about using the item, which has no "effects")");
  }
  for (const char* name : {"hit", "critical"}) {
    if (body.has(name) && !item.attack)
      body[name].fail(R"(the item has no "effects" and no "attack" for this to be about)");
  }
}

void read_timing(Fields& fields, engine::Ability& skill) {
  const Node timing = fields.optional("timing");
  const Node windup = fields.optional("windup");
  skill.timing = timing.choice<Timing>("timing").value_or(windup ? Timing::windup : Timing::at_once);
  skill.windup_ticks = windup.number(1, rules::duration).value_or(0);
  if (windup && skill.timing != Timing::windup) timing.fail(R"(a skill with a "windup" has no other timing)");
  if (!windup && skill.timing == Timing::windup) timing.fail(R"(say how long it takes, as in "windup": 10)");
  const Node fragile = fields.optional("fragile");
  skill.fragile = fragile.flag().value_or(false);
  if (skill.fragile && !windup) fragile.fail(R"(only a skill with a "windup" can be interrupted)");
}

void check_cancellable(const Node& node, const engine::Ability& skill) {
  constexpr const char* reroll = "a cancellable skill may not roll dice when cast, or cancelling would be a reroll";
  if (skill.cost != 0) node["cancellable"].fail("a cancellable skill is a free action, so its cost must be 0");
  if (skill.odds.hit) node["hit"].fail(reroll);
  if (skill.odds.critical) node["critical"].fail(reroll);
  const Node effects = node["effects"];
  if (skill.effects.empty()) return;
  const std::vector<Node> entries = effects.items(limits::effects);
  for (std::size_t index = 0; index < skill.effects.size(); ++index) {
    // A bad entry was left out, and then the places no longer match.
    if (skill.effects[index].rolls_dice())
      (entries.size() == skill.effects.size() ? entries[index] : effects).fail(reroll);
  }
}

}  // namespace

void read_skill(Fields& fields, const engine::Pack& pack, engine::Ability& skill) {
  skill.cancellable = fields.optional("cancellable").flag().value_or(false);
  if (skill.cancellable) skill.cost = 0;
  read_ability(fields, pack, {}, skill);
  skill.cooldown = fields.optional("cooldown").number(0, rules::duration).value_or(0);
  read_timing(fields, skill);
  if (skill.cancellable && skill.timing == Timing::at_once) check_cancellable(fields.object(), skill);
}

void read_item(Fields& fields, const engine::Pack& pack, engine::Ability& item) {
  const Setting setting{.has_item = true, .item_variables = &item.variables};
  read_ability(fields, pack, setting, item);
  read_after_use(fields.optional("after_use"), pack, item);
  read_variables(fields.optional("variables"), pack, Undeclared::refused, item.variables);
  item.passives.stats = read_stat_changes(fields.optional("stats"), pack);
  read_passives(fields, pack, engine::Owner::item, item.passives, setting);
  item.attack = read_attack(fields, pack, setting);
  if (item.attack && !fields.object().has("attack"))
    fields.optional("attack_type").fail(R"(give the weapon an "attack" too)");
  if (!item.is_usable) refuse_fields_of_use(fields.object(), item);
  const Node instant = fields.optional("instant");
  item.instant = instant.flag().value_or(false);
  if (item.instant && (!item.price.empty() || !item.conditions.empty() || fields.object().has("after_use")))
    instant.fail(
        R"(an instant item is used up by whoever steps on it, so it takes no "price", "requires" or "after_use")");
  if (item.instant && item.target != Targeting::self) {
    instant.fail(R"(an instant item is used on whoever steps on it, so its target must be "self")");
  }
}

}  // namespace fray::content
