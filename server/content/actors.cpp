#include "fray/content/amounts.hpp"
#include "fray/content/definitions.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/values.hpp"

namespace fray::content {

void read_actor(Fields& fields, const engine::Pack& pack, engine::ActorKind& actor) {
  namespace rules = engine::limits;
  read_look(fields, actor, actor.look);
  // The largest value stands in for a bad one, so that the spawns' own HP is not blamed as well.
  actor.max_hp = fields.required("hp").number(1, rules::hp).value_or(rules::hp);
  actor.speed = fields.optional("speed").number(0, rules::speed).value_or(actor.speed);
  actor.attack = read_amount(fields.optional("attack")).value_or(actor.attack);
  actor.move_cost = fields.optional("move_cost").number(1, rules::energy).value_or(actor.move_cost);
  actor.attack_cost = fields.optional("attack_cost").number(1, rules::energy).value_or(actor.attack_cost);
  actor.counter = fields.optional("counter").flag().value_or(false);
  actor.advance = fields.optional("advance").flag().value_or(false);
  if (const auto ai = fields.optional("ai").one_of("AI", Node::keys_of(engine::known_ais))) {
    actor.ai = engine::known_ais[*ai].second;
  }
  for (const Node& slot : fields.optional("skills").items(rules::skill_slots)) {
    if (const auto* skill = slot.reference("skill", pack.skills)) actor.skills.push_back(skill);
  }
  for (const auto& [name, held] : fields.optional("items").entries(limits::item_kinds)) {
    const auto* item = held.look_up("item", name, pack.items);
    const int count = held.number(0, rules::item_count).value_or(0);
    if (item != nullptr && count > 0) actor.items.push_back({item, count});
  }
}

}  // namespace fray::content
