#include <fmt/format.h>

#include "fray/content/conditions.hpp"
#include "fray/content/definitions.hpp"
#include "fray/content/effects.hpp"
#include "fray/content/passives.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/tables.hpp"
#include "fray/content/tileset.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/content/zones.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

void read_body(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor) {
  actor.size = read_size(fields.optional("size"), 1, rules::entity_side).value_or(actor.size);
  // The largest value stands in for a bad one, so that the spawns' own HP is not blamed as well.
  actor.max_hp = fields.required("hp").number(1, rules::hp).value_or(rules::hp);
  actor.speed = fields.optional("speed").number(0, rules::speed).value_or(actor.speed);
  const Node stats = fields.optional("stats");
  read_stats(stats, pack, actor.stats);
  for (const auto& [stat, value] : actor.stats) {
    if (stat->role == engine::StatRole::plain) continue;
    stats[stat->name].fail(
        fmt::format(R"(give this as the actor's "{}")", stat->role == engine::StatRole::max_hp ? "hp" : "speed"));
  }
  read_tally(fields.optional("resources"), "resource", pack.resources, rules::hp, actor.resources);
}

void read_blow(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor) {
  actor.attack = read_attack(fields, pack).value_or(actor.attack);
  actor.odds = read_odds(fields, pack);
  actor.move_cost = fields.optional("move_cost").number(1, rules::energy).value_or(actor.move_cost);
  actor.movement =
      read_formula(fields.optional("movement"), pack, {.may_roll = false, .bounds = {{0, rules::movement}}});
  actor.attack_cost = fields.optional("attack_cost").number(1, rules::energy).value_or(actor.attack_cost);
  actor.counter = fields.optional("counter").flag().value_or(false);
  actor.advance = fields.optional("advance").flag().value_or(false);
}

void read_mind(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor) {
  const Node mind = fields.optional("ai");
  if (mind.is_object()) {
    mind.fields([&](Fields& parts) { actor.ai_script = read_script(parts.required("script"), pack); });
  } else {
    actor.ai = mind.choice<engine::Ai>("AI").value_or(actor.ai);
  }
  actor.sight = fields.optional("sight").number(0, rules::range);
  actor.keep_range = fields.optional("keep_range").number(0, rules::range).value_or(0);
  actor.flee_below = fields.optional("flee_below").percent(0, 100).value_or(0);
}

std::vector<engine::Level> read_levels(const Node& list, const engine::Pack& pack) {
  std::vector<engine::Level> levels;
  int reached = 0;
  for (const Node& entry : list.items(limits::levels)) {
    entry.fields([&](Fields& fields) {
      const Node experience = fields.required("experience");
      const auto needed = experience.number(1, rules::hp);
      if (needed && *needed <= reached) {
        experience.fail(fmt::format("this is the total needed, so it must be above the last level's {}", reached));
      }
      reached = needed.value_or(reached);
      levels.push_back({.experience = reached, .effects = read_effects(fields.optional("effects"), pack)});
    });
  }
  return levels;
}

std::vector<engine::Loot> read_loot(const Node& list, const engine::Pack& pack) {
  std::vector<engine::Loot> loot;
  for (const Node& entry : list.items(limits::entries)) {
    entry.fields([&](Fields& fields) {
      const engine::Table* table = read_drawn_table(fields.optional("table"), pack, engine::Sort::item);
      const engine::Ability* item =
          (entry.has("table") ? fields.optional("item") : fields.required("item")).reference("item", pack.items);
      if (item != nullptr && table != nullptr) entry.fail(R"(loot has an "item" or a "table", not both)");
      // Each of a pile of instant items is used by itself.
      const bool may_be_instant = table != nullptr ? table->instant_item != nullptr : item != nullptr && item->instant;
      const int most = may_be_instant ? rules::spawned_at_once : rules::item_count;
      loot.push_back({.item = item,
                      .table = table,
                      .count = fields.optional("count").number(1, most).value_or(1),
                      .chance = fields.optional("chance").percent(0, 100).value_or(100)});
    });
  }
  return loot;
}

}  // namespace

void read_actor(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor) {
  read_look(fields, pack, actor, actor.look);
  read_corpse(fields.optional("corpse"), actor);
  actor.look.corpse_sprite = read_sprite(fields.optional("corpse_sprite"), pack.tileset);
  read_body(fields, pack, actor);
  read_blow(fields, pack, actor);
  read_mind(fields, pack, actor);
  read_actions(fields.optional("actions"), actor);
  read_passives(fields, pack, engine::Owner::actor, actor.passives);
  read_variables(fields.optional("variables"), pack, Undeclared::refused, actor.variables);
  read_zone_contents(fields.optional("zones"), pack, actor.zones);
  actor.skills = read_references(fields.optional("skills"), "skill", pack.skills, rules::skill_slots);
  actor.items = read_items(fields.optional("items"), pack);
  actor.traits = read_distinct(fields.optional("traits"), "status", pack.statuses, rules::statuses);
  actor.levels = read_levels(fields.optional("levels"), pack);
  actor.experience = fields.optional("experience").number(0, rules::hp).value_or(0);
  actor.loot = read_loot(fields.optional("loot"), pack);
}

}  // namespace fray::content
