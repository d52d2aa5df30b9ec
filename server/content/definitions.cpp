#include "fray/content/definitions.hpp"

#include "fray/content/effects.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/values.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

std::vector<engine::Modifier> read_modifiers(const Node& node, const engine::Pack& pack) {
  std::vector<engine::Modifier> modifiers;
  for (const auto& [name, value] : node.entries(limits::entries)) {
    engine::Modifier modifier{.stat = value.look_up("stat", name, pack.stats)};
    if (value.is_text() && value.raw_text()->ends_with('%')) {
      modifier.percent = value.percent(-100, rules::percent).value_or(0);
    } else {
      modifier.flat = value.number(-rules::hp, rules::hp).value_or(0);
    }
    if (modifier.stat != nullptr) modifiers.push_back(modifier);
  }
  return modifiers;
}

int read_times(const Node& node) {
  if (node.is_flag()) return node.is_true() ? rules::endless : 0;
  return node.number(0, rules::endless).value_or(0);
}

}  // namespace

void read_resource(Fields& fields, const engine::Pack& pack, engine::Resource& resource) {
  resource.max = read_amount(fields.optional("max"), pack, AmountUse::without_dice);
  resource.regen = read_amount(fields.optional("regen"), pack, AmountUse::without_dice).value_or(resource.regen);
}

void read_damage_type(Fields& fields, const engine::Pack& pack, engine::DamageType& type) {
  type.armor = fields.optional("armor").reference("stat", pack.stats);
  type.resistance = fields.optional("resistance").reference("stat", pack.stats);
}

void read_status(Fields& fields, const engine::Pack& pack, engine::StatusKind& status) {
  read_look(fields, pack, status, status.look);
  status.turns = fields.optional("turns").number(0, rules::duration);
  status.stacking = fields.optional("stacking").choice<engine::Stacking>("stacking rule").value_or(status.stacking);
  status.max_stacks = fields.optional("max_stacks").number(1, rules::stacks).value_or(status.max_stacks);
  status.harmful = fields.optional("harmful").flag().value_or(false);
  status.modifiers = read_modifiers(fields.optional("stats"), pack);
  status.stun = fields.optional("stun").flag().value_or(false);
  status.invincible = fields.optional("invincible").flag().value_or(false);
  status.shield = read_amount(fields.optional("shield"), pack, AmountUse::without_dice);
  status.each_turn = read_effects(fields.optional("each_turn"), pack);
  status.on_expire = read_effects(fields.optional("on_expire"), pack);
  status.on_hit = read_effects(fields.optional("on_hit"), pack, AmountUse::reaction);
  status.on_hurt = read_effects(fields.optional("on_hurt"), pack, AmountUse::reaction);
  status.on_death = read_effects(fields.optional("on_death"), pack, AmountUse::reaction);
}

void read_object(Fields& fields, const engine::Pack& pack, engine::ObjectKind& object) {
  read_look(fields, pack, object, object.look);
  object.size = read_size(fields.optional("size"), 1, rules::entity_side).value_or(object.size);
  object.speed = fields.optional("speed").thousandths(0, rules::object_speed).value_or(object.speed);
  object.pierce = read_times(fields.optional("pierce"));
  object.bounce = read_times(fields.optional("bounce"));
  object.lifetime_ticks = fields.optional("lifetime").number(1, rules::duration);
  object.repeat_ticks = fields.optional("repeat").number(1, rules::duration);
  object.hits = fields.optional("hits").choice<engine::Side>("side").value_or(object.hits);
  object.hooks = read_hooks(fields, pack);
  object.on_hit = read_effects(fields.optional("on_hit"), pack);
  object.on_expire = read_effects(fields.optional("on_expire"), pack);
}

void read_prompt(Fields& fields, const engine::Pack& pack, engine::Prompt& prompt) {
  prompt.shop = fields.optional("shop").flag().value_or(false);
  const Node options = fields.required("options");
  if (options.is_empty_list()) options.fail("a prompt has at least one option");
  for (const Node& entry : options.items(limits::entries)) {
    entry.fields([&](Fields& option_fields) {
      engine::Option& option = prompt.options.emplace_back();
      read_labels(option_fields, option);
      option.price = read_price(option_fields.optional("price"), pack);
      option.effects = read_effects(option_fields.optional("effects"), pack);
    });
  }
}

}  // namespace fray::content
