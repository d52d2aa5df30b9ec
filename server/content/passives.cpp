#include "fray/content/passives.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "fray/content/conditions.hpp"
#include "fray/content/effects.hpp"
#include "fray/content/modifiers.hpp"
#include "fray/content/values.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Cause;
using engine::Owner;
using engine::When;

struct Shorthand {
  std::string_view field;
  When when;
  Cause cause;
};

constexpr std::array of_statuses{
    Shorthand{"each_turn", When::turn_start, Cause::status}, Shorthand{"on_expire", When::expire, Cause::status},
    Shorthand{"on_hit", When::hit, Cause::reaction}, Shorthand{"on_hurt", When::hurt, Cause::reaction},
    Shorthand{"on_death", When::death, Cause::reaction}};

constexpr std::array of_entities{Shorthand{"on_start", When::appear, Cause::hook},
                                 Shorthand{"on_update", When::turn_start, Cause::hook},
                                 Shorthand{"on_finish", When::death, Cause::hook}};

Setting setting_of(Setting setting, When when) {
  setting.has_hit = when == When::hit || (when >= When::hurt && when <= When::death);
  return setting;
}

std::span<const Shorthand> shorthands_of(Owner owner) {
  if (owner == Owner::status) return of_statuses;
  return owner == Owner::actor || owner == Owner::object ? of_entities : std::span<const Shorthand>();
}

void refuse_others_shorthands(Fields& fields, Owner owner) {
  for (const Owner other : {Owner::status, Owner::actor}) {
    if (owner == Owner::object || shorthands_of(other).data() == shorthands_of(owner).data()) continue;
    for (const Shorthand& it : shorthands_of(other)) {
      if (fields.object().has(it.field))
        fields.optional(it.field).fail(
            fmt::format(R"(write this as "triggers": [{{"when": "{}", "effects": […]}}])", name_of(it.when)));
    }
  }
}

void read_shorthands(Fields& fields, const engine::Pack& pack, Owner owner, engine::Passives& passives) {
  refuse_others_shorthands(fields, owner);
  const std::span<const Shorthand> shorthands = shorthands_of(owner);
  for (const auto& [field, when, cause] : shorthands) {
    engine::Effects effects =
        read_effects(fields.optional(field), pack, setting_of({.has_status = owner == Owner::status}, when));
    if (!effects.empty())
      passives.triggers.push_back(
          {.when = when, .cause = cause, .effects = std::move(effects), .per_stack = owner == Owner::status});
  }
}

bool has_a_source(When when) { return when <= When::death || when == When::draw; }

std::optional<When> read_event(const Node& node) {
  const std::span<const std::string_view> events = engine::all_names<When>;
  const std::string name = node.is_text() ? *node.raw_text() : "";
  if (name.empty() || engine::from_name<When>(name) || is_near_miss(name, events)) return node.choice<When>("event");
  node.fail(fmt::format("unknown event {}; the events are {}", quote(name), fmt::join(events, ", ")));
  return {};
}

engine::Trigger read_trigger(Fields& fields, const engine::Pack& pack, Owner owner, Setting of_owner) {
  const Node when = fields.required("when");
  const std::optional<When> event = read_event(when);
  engine::Trigger trigger{.when = event.value_or(When::hit)};
  if (event == When::expire && owner != Owner::status) when.fail("only a status expires");
  const bool is_of_objects = std::ranges::count(of_entities, trigger.when, &Shorthand::when) > 0;
  if (event && owner == Owner::object && !is_of_objects)
    when.fail(R"(an object's events are "appear", "turn_start" and "death")");

  if (owner == Owner::item) trigger.cause = Cause::equipment;
  if (owner == Owner::terrain) trigger.cause = Cause::terrain;
  if (owner == Owner::status) {
    const bool is_by_giver = fields.optional("by").one_of("doer", engine::name_list("self", "giver")) == 1U;
    trigger.cause = is_by_giver ? Cause::status : Cause::reaction;
  }
  const Node tag = fields.optional("tag");
  trigger.tag = read_tag(tag, pack);
  if (tag && !has_a_source(trigger.when))
    tag.fail(R"x(no skill or item is at work in this event; for an actor's tag, write "if": "tagged(TAG)" instead)x");
  Setting setting = setting_of(of_owner, trigger.when);
  setting.is_nobodys = owner == Owner::scenario && trigger.when >= When::round_start;
  trigger.condition = read_formula(fields.optional("if"), pack, {setting});
  trigger.effects = read_effects(fields.required("effects"), pack, setting);
  return trigger;
}

std::optional<engine::Aura> read_aura(const Node& node, const engine::Pack& pack) {
  std::optional<engine::Aura> aura;
  node.fields([&](Fields& fields) {
    const Node status = fields.required("status");
    aura = {status.reference("status", pack.statuses), fields.optional("radius").number(1, rules::aura_radius),
            fields.optional("affects").choice<engine::Side>("side").value_or(engine::Side::allies)};
    if (aura->status == nullptr) return aura.reset();
    if (aura->status->passives.aura) status.fail("an aura's status cannot have an aura of its own");
    if (aura->status->shield) status.fail("a shield is used up, so no aura can keep it on; give it with a trigger");
  });
  return aura;
}

std::optional<engine::Number> read_plain_factor(const Node& node, const engine::Pack& pack) {
  const auto formula = read_factor(node, pack, {});
  if (!formula) return {};
  const bool is_plain = formula->is_constant() ||
                        (formula->terms().size() == 1 && formula->terms()[0].operation == engine::Operation::number);
  engine::Number times = formula->is_constant() ? formula->constant() : formula->terms()[0].number;
  if (is_plain && times >= 0 && times <= rules::percent / 100) return times;
  node.fail(fmt::format(R"(expected a factor from "x0" to "x{}", such as "x1.5")", rules::percent / 100));
  return {};
}

}  // namespace

void read_passives(Fields& fields, const engine::Pack& pack, Owner owner, engine::Passives& passives, Setting setting) {
  setting.has_status = owner == Owner::status;
  read_shorthands(fields, pack, owner, passives);
  for (const Node& entry : fields.optional("triggers").items(rules::triggers))
    entry.fields([&](Fields& parts) { passives.triggers.push_back(read_trigger(parts, pack, owner, setting)); });
  if (owner == Owner::object) return;
  read_modifiers(fields.optional("modifiers"), pack, setting, {}, passives.modifiers);
  read_restrictions(fields.optional("restricts"), pack, setting, passives.restrictions);
  if (owner != Owner::scenario && owner != Owner::terrain) passives.aura = read_aura(fields.optional("aura"), pack);
}

std::vector<engine::StatChange> read_stat_changes(const Node& node, const engine::Pack& pack) {
  std::vector<engine::StatChange> changes;
  for (const auto& [name, value] : node.entries(limits::entries)) {
    engine::StatChange change{.stat = value.look_up("stat", name, pack.stats)};
    const std::string text = value.is_text() ? *value.raw_text() : "";
    if (has_times_sign(value)) {
      change.times = read_plain_factor(value, pack);
    } else if (text.ends_with('%')) {
      change.percent = value.percent(-100, rules::percent).value_or(0);
    } else if (text.ends_with('x') || (value.value()->is_number_float() &&
                                       value.value()->get<double>() != std::floor(value.value()->get<double>()))) {
      value.fail_expecting(R"(a whole number to add, a percentage such as "+50%", or a factor such as "x1.5")");
    } else {
      change.flat = value.number(-rules::hp, rules::hp).value_or(0);
    }
    if (change.stat != nullptr) changes.push_back(change);
  }
  return changes;
}

}  // namespace fray::content
