#include "fray/content/effects.hpp"

#include "fray/content/formulas/names.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/tables.hpp"
#include "fray/content/terrain.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/content/zones.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"

namespace fray::content {
namespace {

class EffectEntry final : public engine::EffectFields {
 public:
  EffectEntry(Fields& fields, const engine::Pack& pack, Setting setting)
      : fields_(fields), pack_(pack), setting_(setting) {}

  bool has(std::string_view field) override { return static_cast<bool>(fields_.optional(field)); }
  bool is_true(std::string_view field) override { return fields_.optional(field).is_true(); }
  void require_true(std::string_view field) override {
    if (const Node node = fields_.required(field); !node.is_true()) node.fail_expecting("true");
  }
  bool is_word(std::string_view field, std::string_view word) override {
    const Node node = fields_.optional(field);
    return node.is_text() && node.raw_text() == word;
  }

  void fail(std::string_view field, const std::string& message) override { fields_.optional(field).fail(message); }

  void require_own_item(std::string_view field) override {
    if (!setting_.has_item)
      fail(field, R"("item" is known only in an item's own rules; "source" is what is being used)");
  }

  engine::Formula amount(std::string_view field) override { return read(field, amount_in(setting_)); }

  engine::Bounded formula(std::string_view field, int least, int most) override {
    return {read(field, {.setting = setting_, .bounds = {{least, most}}}), least, most};
  }

  engine::Formula value_for(std::string_view field, const engine::VariableKind* variable) override {
    if (variable != nullptr && type_of(variable->initial) == ValueType::number && !fields_.optional(field).is_flag())
      return formula(field, -engine::limits::hp, engine::limits::hp).formula;
    return read(field, {.setting = setting_, .may_be_text = true});
  }

  std::vector<engine::Scalar> list(std::string_view field) override { return read_list(fields_.required(field)); }

  engine::VariablePlace variable(std::string_view field) override {
    const Node node = fields_.required(field);
    const std::optional<std::string> text = node.raw_text();
    if (!text) return {};
    const std::size_t dot = text->find('.');
    if (dot == std::string::npos) return {.kind = variable_named(node, *text)};
    try {
      const engine::Subject holder = subject_named(text->substr(0, dot), setting_);
      if (holder == engine::Subject::cell) node.fail("a cell has no variables");
      const engine::VariableKind* kind = variable_named(node, text->substr(dot + 1));
      engine::Variables* own = holder == engine::Subject::item ? setting_.item_variables : nullptr;
      if (own != nullptr && kind != nullptr && find_value(*own, kind->name) == nullptr)
        set_value(*own, kind->name, kind->initial);
      return {holder, kind};
    } catch (const std::invalid_argument& fault) {
      node.fail(fault.what());
      return {};
    }
  }

  std::string tag(std::string_view field) override { return read_tag(fields_.required(field), pack_); }
  const engine::Zone* zone(std::string_view field) override { return read_zone_name(fields_.required(field), pack_); }

  const engine::Table* table_of_items(std::string_view field) override {
    const engine::Table* found = table(field, engine::Sort::item);
    if (found != nullptr && found->instant_item != nullptr)
      check_carried(fields_.optional(field), *found->instant_item);
    return found;
  }

  const engine::Table* table_of_actors(std::string_view field) override { return table(field, engine::Sort::actor); }
  int number(std::string_view field, int least, int most) override {
    return fields_.required(field).number(least, most).value_or(least);
  }
  std::size_t one_of(std::string_view field, std::span<const std::string_view> names) override {
    return fields_.required(field).one_of("choice", names).value_or(0);
  }

  const engine::Ability* skill(std::string_view field) override { return named(field, "skill", pack_.skills); }
  const engine::Ability* item(std::string_view field) override {
    const engine::Ability* found = named(field, "item", pack_.items);
    if (found != nullptr) check_carried(fields_.optional(field), *found);
    return found;
  }
  const engine::ActorKind* actor(std::string_view field) override { return named(field, "actor", pack_.actors); }
  const engine::DamageType* damage_type(std::string_view field) override {
    return named(field, "damage type", pack_.damage_types);
  }
  const engine::ObjectKind* object(std::string_view field) override { return named(field, "object", pack_.objects); }
  const engine::Prompt* prompt(std::string_view field) override { return named(field, "prompt", pack_.prompts); }
  const engine::Resource* resource(std::string_view field) override {
    return named(field, "resource", pack_.resources);
  }
  const engine::Stat* stat(std::string_view field) override { return named(field, "stat", pack_.stats); }
  engine::Tile terrain(std::string_view field) override {
    const Node node = fields_.required(field);
    const std::optional<std::string> name = node.raw_text();
    return name ? look_up_ground(node, *name, pack_).value_or(engine::Tile::floor) : engine::Tile::floor;
  }
  const engine::StatusKind* status(std::string_view field) override { return named(field, "status", pack_.statuses); }

  const engine::Script* script(std::string_view field) override { return read_script(fields_.required(field), pack_); }

  engine::Variables variables(std::string_view field) override {
    if (fields_.object().has("script")) return read_arguments(fields_.required(field), pack_);
    engine::Variables variables;
    read_variables(fields_.required(field), pack_, Undeclared::refused, variables);
    return variables;
  }

 private:
  const engine::VariableKind* variable_named(const Node& node, const std::string& name) const {
    if (!pack_.resources.contains(name) && !pack_.stats.contains(name))
      return node.look_up("variable", name, pack_.variables);
    node.fail(pack_.stats.contains(name) ? R"(this is a stat, which "change_stat" changes)"
                                         : R"(this is a resource, which "restore" and "spend" change)");
    return nullptr;
  }

  engine::Formula read(std::string_view field, const FormulaUse& use) {
    return read_formula(fields_.required(field), pack_, use).value_or(engine::Formula());
  }

  // An empty table stands in for a bad one, so that the field is not blamed again for naming no definition.
  const engine::Table* table(std::string_view field, engine::Sort sort) {
    static const engine::Table none{};
    const Node node = fields_.optional(field);
    if (!node.is_object()) return nullptr;
    const engine::Table* found = nullptr;
    node.fields([&](Fields& parts) { found = read_drawn_table(parts.required("table"), pack_, sort); });
    return found != nullptr ? found : &none;
  }
  template <class Kind>
  const Kind* named(std::string_view field, std::string_view what, const engine::Catalog<Kind>& catalog) {
    return fields_.required(field).reference(what, catalog);
  }

  Fields& fields_;
  const engine::Pack& pack_;
  Setting setting_;
};

constexpr auto clause_fields = engine::name_list("to", "radius", "affects", "chance", "if", "worth");

engine::effects::Maker* maker_for(const Node& entry) {
  const auto names_it = [&](const auto& known) { return entry.has(known.first); };
  const auto named = std::ranges::count_if(engine::known_effects, names_it);
  if (named == 1) return std::ranges::find_if(engine::known_effects, names_it)->second;
  if (named > 1) {
    entry.fail("one entry holds one effect; give each its own entry in the list");
    return nullptr;
  }
  // Any of its other fields might be the misspelt effect.
  const bool all_known = entry.passes([&] {
    for (const auto& [key, value] : entry.entries(limits::entries)) {
      if (value.is_object() || std::ranges::find(clause_fields, key) != clause_fields.end()) continue;
      entry.fail_unknown("effect", key, Node::keys_of(engine::known_effects));
    }
  });
  if (all_known) entry.fail(R"(an effect looks like {"heal": "2d6"})");
  return nullptr;
}

void read_recipients(Fields& fields, engine::Clause& clause) {
  clause.to = fields.optional("to").choice<engine::Recipient>("recipient").value_or(clause.to);
  const Node radius = fields.optional("radius");
  clause.radius = radius.number(0, engine::limits::range);
  if (radius && clause.to != engine::Recipient::target && clause.to != engine::Recipient::self) {
    radius.fail(R"(a radius lies around "target" or "self"; choose the side with "affects" instead of "to")");
  }
  const bool reaches_several =
      radius || (clause.to != engine::Recipient::target && clause.to != engine::Recipient::self);
  if (reaches_several && clause.effect->reach() == engine::Reach::once) {
    fields.object().fail(R"(this effect names whom it is for, so it takes no "radius" or "to")");
  } else if (reaches_several && clause.effect->reach() == engine::Reach::place) {
    fields.object().fail(R"(this effect acts once, on a place, so it takes no "radius", "allies" or "enemies")");
  }
  const Node affects = fields.optional("affects");
  clause.affects = affects.choice<engine::Side>("side").value_or(clause.affects);
  if (affects && !radius) affects.fail(R"(this chooses among those in a "radius", and there is none)");
  clause.chance = fields.optional("chance").percent(0, 100).value_or(clause.chance);
}

// The greatest distance, or the least and the greatest.
void read_attack_range(const Node& node, engine::Attack& attack) {
  constexpr int most = engine::limits::range;
  if (!node.is_list()) {
    attack.range = node.number(1, most).value_or(attack.range);
    return;
  }
  const std::vector<Node> ends = read_pair(node, "[nearest, farthest], such as [2, 3]");
  if (ends.empty()) return;
  attack.least_range = ends[0].number(1, most).value_or(1);
  attack.range = ends[1].number(1, most).value_or(most);
  if (attack.least_range > attack.range) node.fail("the nearest distance comes first, as in [2, 3]");
}

}  // namespace

engine::Effects read_effects(const Node& list, const engine::Pack& pack, Setting setting) {
  engine::Effects effects;
  for (const Node& entry : list.items(limits::effects)) {
    engine::effects::Maker* make = maker_for(entry);
    if (make == nullptr) continue;
    entry.fields([&](Fields& fields) {
      EffectEntry effect_fields(fields, pack, setting);
      engine::Clause& clause = effects.emplace_back();
      clause.effect = make(effect_fields);
      read_recipients(fields, clause);
      if (clause.to == engine::Recipient::giver && !setting.has_status) entry["to"].fail("only a status has a giver");
      if (setting.is_nobodys &&
          (clause.radius || (clause.effect->reach() == engine::Reach::place && !clause.effect->is_scripted())))
        entry.fail(
            "this needs a user and a place, and the scenario has neither; give the trigger to an actor, or use a "
            "script");
      clause.condition = read_formula(fields.optional("if"), pack, {setting});
      if (!clause.effect->is_scripted())
        clause.worth = fields.optional("worth").number(-engine::limits::hp, engine::limits::hp);
    });
  }
  return effects;
}

engine::Odds read_odds(Fields& fields, const engine::Pack& pack, Setting setting) {
  FormulaUse use = amount_in(setting, /*may_roll=*/false);
  use.percent = LonePercent::itself;
  return {read_formula(fields.optional("hit"), pack, use), read_formula(fields.optional("critical"), pack, use)};
}

std::optional<engine::Attack> read_attack(Fields& fields, const engine::Pack& pack, Setting setting) {
  const std::optional<engine::Formula> amount = read_formula(fields.optional("attack"), pack, amount_in(setting));
  const engine::DamageType* type = fields.optional("attack_type").reference("damage type", pack.damage_types);
  engine::Attack attack{amount.value_or(engine::Formula()), type};
  const Node range = fields.optional("attack_range");
  read_attack_range(range, attack);
  if (range && !fields.object().has("attack")) range.fail(R"(this is how far an "attack" reaches, so give one too)");
  return amount || type != nullptr ? std::optional(attack) : std::nullopt;
}

}  // namespace fray::content
