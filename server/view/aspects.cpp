#include "fray/view/aspects.hpp"

#include <ranges>

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/actions/aiming.hpp"
#include "fray/engine/rules/actors/belongings.hpp"

namespace fray::view {
namespace {

using engine::Entity;

void write_price(FieldWriter& field, const engine::Tally<engine::Resource>& price) {
  if (price.empty()) return;
  field.objects("price", price, [&](engine::Count<engine::Resource> part) {
    field("name", part.what->name);
    field("title", part.what->title);
    field("value", part.count);
  });
}

void write_area(FieldWriter& field, const engine::Ability& ability) {
  if (!ability.area) return;
  field.out().key("area").object([&] {
    field("shape", ability.area->shape);
    field("size", ability.area->size);
  });
}

// A recording leaves out what only describes the rules, so that it changes only when play does.
void write_ability(FieldWriter& field, const engine::Ability& ability) {
  field("name", ability.name);
  if (!field.viewer().with_looks) return;
  field.labels(ability);
  field.look(ability.look);
  field("cost", ability.cost);
  field("target", targeting_of(field.world(), ability));
  field("range", ability.range);
  write_area(field, ability);
  write_price(field, ability.price);
  field("cooldown", engine::if_any(ability.cooldown));
  field("timing", engine::if_any(ability.timing));
  field("windup", engine::if_any(ability.windup_ticks));
  field("cancellable", engine::if_any(ability.can_take_back()));
  field("passive", engine::if_any(!ability.is_usable));
  field("priority", engine::if_any(ability.priority));
  if (!ability.tags.empty()) field("tags", ability.tags);
}

void write_items(FieldWriter& field, const Entity& holder, const engine::Zone* zone) {
  field.objects("items", items_in(holder.actor(), zone), [&](const engine::Item& item) {
    write_ability(field, *item.what);
    field("count", item.count);
    field.variables(item.variables, holder.team);
  });
}

void health(FieldWriter& field, const Entity& entity) {
  const engine::Ledger& ledger = entity.actor().ledger;
  field("hp", ledger.hp());
  field("max_hp", ledger.max_hp());
  field("alive", ledger.alive());
  field.objects("ledger", ledger.factors(), [&](const engine::Factor& factor) { list_fields(factor, field); });
}

void statuses(FieldWriter& field, const Entity& entity) {
  field.objects("statuses", entity.actor().statuses, [&](const engine::StatusInstance& status) {
    field("name", status.kind->name);
    field.labels(*status.kind);
    field.look(status.kind->look);
    field("turns", status.turns);
    field("stacks", status.stacks);
    field("shield", engine::if_any(status.shield));
    field("harmful", engine::if_any(status.kind->harmful));
    field("trait", engine::if_any(status.trait));
  });
}

// Where it will strike is told to all who see the caster: that is what a wind-up is for.
void windups(FieldWriter& field, const Entity& entity) {
  field.objects("windups", entity.actor().windups, [&](const engine::Windup& windup) {
    const engine::Ability& skill = *entity.actor().slots[windup.slot].skill;
    field("slot", windup.slot);
    field("skill", &skill);
    field("fires", std::max<engine::Tick>(windup.fires + tick_offset(field.world(), field.viewer(), entity), 0));
    field("target", targeting_of(field.world(), skill));
    if (targeting_of(field.world(), skill) == engine::Targeting::cell) field("at", windup.aim.cell);
    field("dir", windup.aim.direction);
    if (!field.viewer().with_looks) return;
    field("range", skill.range);
    write_area(field, skill);
  });
}

void skills(FieldWriter& field, const Entity& entity) {
  field.objects("skills", entity.actor().slots, [&](const engine::Slot& slot) { write_ability(field, *slot.skill); });
}

void readiness(FieldWriter& field, const Entity& entity) {
  const std::vector<engine::Slot>& slots = entity.actor().slots;
  JsonWriter& out = field.out();
  out.key("cooldowns").array(slots, [&](const engine::Slot& slot) { out.value(slot.cooldown); });
  out.key("active").array(slots, [&](const engine::Slot& slot) {
    if (slot.active) out.value(&slot - slots.data());
  });
}

void items(FieldWriter& field, const Entity& entity) { write_items(field, entity, nullptr); }

void zones(FieldWriter& field, const Entity& entity) {
  std::vector<const engine::Zone*> known;
  for (const engine::ZoneContents& own : entity.actor().kind->zones) {
    if (own.zone != nullptr && (own.zone->shown != engine::Shown::nobody || field.viewer().sees_all))
      known.push_back(own.zone);
  }
  if (known.empty()) return;
  field.objects("zones", known, [&](const engine::Zone* zone) {
    field("name", zone->name);
    field.labels(*zone);
    field("count", items_in(entity.actor(), zone).size());
    if (field.viewer().with_looks) {
      field("capacity", zone->capacity);
      field("usable", engine::if_any(zone->usable));
      field("in_force", engine::if_any(zone->in_force));
      field("manual", engine::if_any(zone->manual));
    }
    if (!field.viewer().is_among(audience_of(zone->shown, entity.team))) return field("hidden", true);
    write_items(field, entity, zone);
  });
}

void stats(FieldWriter& field, const Entity& entity) {
  engine::Tally<engine::Stat> values;
  for (const auto& [name, stat] : field.world().pack().stats) {
    const int value = stat.role == engine::StatRole::plain ? stat_of(entity, stat) : 0;
    if (value != 0) values.push_back({&stat, value});
  }
  field.objects("stats", values, [&](engine::Count<engine::Stat> stat) {
    field("name", stat.what->name);
    field.labels(*stat.what);
    field("value", stat.count);
  });
}

void resources(FieldWriter& field, const Entity& entity) {
  field.objects("resources", entity.actor().resources, [&](engine::Count<engine::Resource> held) {
    field("name", held.what->name);
    field.labels(*held.what);
    field("value", held.count);
    if (held.what->max) field("max", capacity_for(field.world(), entity, *held.what));
  });
}

void growth(FieldWriter& field, const Entity& entity) {
  const engine::Actor& actor = entity.actor();
  const int level = level_of(actor);
  field("level", level);
  field("experience", actor.experience);
  if (field.viewer().with_looks)
    field("next_level", level <= std::ssize(actor.kind->levels) ? actor.kind->levels[level - 1].experience : 0);
  field("kills", actor.kills);
}

// An option without a title has the labels of what it gives.
const engine::Definition& labelled(const engine::Option& option) {
  const engine::Definition* gift = option.effects.empty() ? nullptr : option.effects.front().effect->gift();
  return option.title.empty() && gift != nullptr ? *gift : option;
}

void prompts(FieldWriter& field, const Entity& entity) {
  field.objects("prompts", entity.actor().prompts, [&](const engine::OpenPrompt& open) {
    field("name", open.prompt->name);
    if (!field.viewer().with_looks) return;
    field.labels(*open.prompt);
    field("shop", open.prompt->shop);
    field("required", engine::if_any(open.prompt->is_required));
    field.objects("options", std::views::iota(0, open.size()), [&](int place) {
      const Entity* candidate = field.world().find(open.candidate(place));
      field.labels(candidate != nullptr ? *candidate->actor().kind : labelled(open[place]));
      if (candidate != nullptr) field("actor", candidate->id);
      write_price(field, open[place].price);
    });
  });
}

void speed(FieldWriter& field, const Entity& entity) { field("speed", entity.pace.speed); }

namespace aspect = engine::aspect;

constexpr auto writers = std::to_array<std::pair<engine::Aspects, void (*)(FieldWriter&, const Entity&)>>({
    {aspect::health, health},
    {aspect::speed, speed},
    {aspect::statuses, statuses},
    {aspect::windups, windups},
    {aspect::skills, skills},
    {aspect::readiness, readiness},
    {aspect::items | aspect::secrets_of_bag, items},
    {aspect::stats, stats},
    {aspect::resources, resources},
    {aspect::growth, growth},
    {aspect::prompt, prompts},
    {aspect::zones, zones},
});

}  // namespace

void write_aspects(FieldWriter& field, const Entity& entity, engine::Aspects aspects) {
  // A whole entity leaves out what is empty, and a `changed` must say that it has become so.
  const bool is_a_change = aspects != aspect::all;
  if (!field.viewer().sees_all) aspects &= ~aspect::secret;
  if (!field.viewer().is_among(only(entity.team))) aspects &= aspect::outward;
  if ((aspects & aspect::variables) != 0) field.variables(entity.variables(), entity.team, is_a_change);
  if (!entity.is_actor()) return;
  if ((aspects & aspect::reserve) != 0 && (is_a_change || entity.in_reserve())) field("reserve", entity.in_reserve());
  for (const auto& [which, write] : writers) {
    if ((aspects & which) != 0) write(field, entity);
  }
}

}  // namespace fray::view
