#include "fray/content/definitions.hpp"

#include "fray/content/conditions.hpp"
#include "fray/content/effects.hpp"
#include "fray/content/modifiers.hpp"
#include "fray/content/passives.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

int read_times(const Node& node) {
  if (node.is_flag()) return node.is_true() ? rules::endless : 0;
  return node.number(0, rules::endless).value_or(0);
}

void read_bargain(Fields& fields, const engine::Pack& pack, engine::Option& option) {
  option.price = read_price(fields.optional("price"), pack);
  option.conditions = read_conditions(fields.optional("requires"), pack, {});
  option.effects = read_effects(fields.optional("effects"), pack);
}

void read_options(const Node& list, const engine::Pack& pack, engine::Prompt& prompt) {
  if (list.is_empty_list()) list.fail("a prompt has at least one option");
  for (const Node& entry : list.items(limits::entries)) {
    entry.fields([&](Fields& fields) {
      engine::Option& option = prompt.options.emplace_back();
      read_labels(fields, option);
      option.is_always_offered = fields.optional("always").flag().value_or(false);
      read_bargain(fields, pack, option);
    });
  }
}

}  // namespace

void read_resource(Fields& fields, const engine::Pack& pack, engine::Resource& resource) {
  FormulaUse use = amount_in({}, /*may_roll=*/false);
  resource.regen = read_formula(fields.optional("regen"), pack, use).value_or(resource.regen);
  use.reads_only_stats = true;
  resource.max = read_formula(fields.optional("max"), pack, use);
}

void read_damage_type(Fields& fields, const engine::Pack& pack, engine::DamageType& type) {
  std::vector<engine::Modifier>& modifiers = type.passives.modifiers;
  if (const auto* stat = fields.optional("armor").reference("stat", pack.stats)) modifiers.push_back(armor_of(*stat));
  if (const auto* stat = fields.optional("resistance").reference("stat", pack.stats))
    modifiers.push_back(resistance_of(*stat));
  read_modifiers(fields.optional("modifiers"), pack, {}, engine::Party::dealing, modifiers);
}

void read_status(Fields& fields, const engine::Pack& pack, engine::StatusKind& status) {
  read_look(fields, pack, status, status.look);
  status.turns = fields.optional("turns").number(0, rules::duration);
  status.stacking = fields.optional("stacking").choice<engine::Stacking>("stacking rule").value_or(status.stacking);
  status.max_stacks = fields.optional("max_stacks").number(1, rules::stacks).value_or(status.max_stacks);
  status.harmful = fields.optional("harmful").flag().value_or(false);
  status.passives.stats = read_stat_changes(fields.optional("stats"), pack);
  status.stun = fields.optional("stun").flag().value_or(false);
  status.invincible = fields.optional("invincible").flag().value_or(false);
  status.shield = read_formula(fields.optional("shield"), pack, amount_in({}, /*may_roll=*/false));
  if (status.shield) status.passives.modifiers.push_back(shield_modifier());
  read_passives(fields, pack, engine::Owner::status, status.passives);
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
  read_passives(fields, pack, engine::Owner::object, object.passives);
  read_variables(fields.optional("variables"), pack, Undeclared::refused, object.variables);
  object.on_hit = read_effects(fields.optional("on_hit"), pack);
  object.on_expire = read_effects(fields.optional("on_expire"), pack);
}

void read_prompt(Fields& fields, const engine::Pack& pack, engine::Prompt& prompt) {
  prompt.shop = fields.optional("shop").flag().value_or(false);
  const Node required = fields.optional("required");
  prompt.is_required = required.flag().value_or(false);
  if (prompt.shop && prompt.is_required) required.fail("a shop stays open after a choice, so it cannot be required");
  const Node of = fields.optional("of");
  if (!of) return read_options(fields.required("options"), pack, prompt);

  prompt.is_of_reserve = true;
  if (const auto word = of.raw_text(); word && word != "reserve") of.fail_expecting(R"("reserve")");
  if (const Node options = fields.optional("options"))
    options.fail(R"(with "of", the options are the actors in reserve; give the prompt itself the "effects")");
  fields.required("effects");
  read_bargain(fields, pack, prompt.options.emplace_back());
}

}  // namespace fray::content
