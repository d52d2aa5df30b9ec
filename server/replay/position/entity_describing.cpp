#include <ranges>

#include "fray/engine/model/items.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/position/defaults.hpp"
#include "fray/replay/position/describer.hpp"
#include "fray/replay/scripted/pattern.hpp"

namespace fray::replay {
namespace {

using engine::Actor;
using engine::Entity;
using engine::EntityId;
using Json = Describer::Json;

Json decimal(int thousandths) {
  if (thousandths % engine::cell_units == 0) return thousandths / engine::cell_units;
  return thousandths / static_cast<double>(engine::cell_units);
}

Json point(engine::Point at) { return Json::array({decimal(at.x), decimal(at.y)}); }

template <class Kind>
Json counts(const engine::Tally<Kind>& tally, const engine::Tally<Kind>& usual = {}) {
  Json out;
  for (const auto& [what, count] : tally) {
    if (find_count(usual, *what) != count) out[what->name] = count;
  }
  return out;
}

// An entry with nothing but its name is just that.
Json shortened(const Json& entry) { return entry.size() == 1 ? entry.front() : entry; }

}  // namespace

Json Describer::entity(const Entity& entity) const {
  Json out = Json::object();
  if (entity.seat) out["seat"] = number_of(*entity.seat);
  const engine::Team usual_team = entity.seat ? world_.team_of(*entity.seat) : engine::no_team;
  if (entity.team != usual_team) out["team"] = world_.scenario().teams.at(number_of(entity.team));
  // One that has left the field comes back from where it stood.
  if (world_.has_map() && (!entity.in_reserve() || entity.at != engine::Cell{})) out["at"] = cell(entity.at);
  std::visit([&](const auto& body) { add_body(out, entity, body); }, entity.body);
  add_pace(out, entity);
  add_unless(out, "arriving", world_.find(entity.id) == nullptr);
  add_unless(out, "leaving", entity.leaving);
  add_unless(out, "rolls", entity.draws);
  return out;
}

void Describer::add_body(Json& out, const Entity& entity, const Actor& actor) const {
  const Entity fresh = usual_actor_of(world_, *actor.kind, entity.team);
  const Actor& usual = fresh.actor();
  add_health(out, entity);
  add_unless(out, "ref", actor.ref);
  add_unless(out, "reserve", actor.in_reserve);
  add_unless(out, "vital", actor.vital);
  add_if_any(out, "stats", counts(actor.stats));
  add_if_any(out, "resources", counts(actor.resources, usual.resources));
  add_unless(out, "experience", actor.experience);
  add_statuses(out, actor, usual);
  add_skills(out, entity);
  add_items(out, actor, usual);
  add_variables(out, actor.variables, usual.variables);
  add_prompts(out, actor);
  add_errand(out, entity);
  add_unless(out, "kills", actor.kills);
  if (entity.previous != entity.at) out["came_from"] = cell(entity.previous);
  if (actor.last_seen_enemy) out["saw_enemy_at"] = cell(*actor.last_seen_enemy);
  add_if_any(out, "swapped_in", counts(actor.swapped_in));
}

void Describer::add_body(Json& out, const Entity& entity, const engine::Object& object) const {
  const bool has_joined = world_.find(entity.id) != nullptr;
  if (has_joined && object.position != point_of(entity.at)) out["exactly_at"] = point(object.position);
  if (object.velocity != engine::Point{}) out["velocity"] = point(object.velocity);
  if (object.owner != EntityId::none) out["owner"] = name(object.owner);
  if (has_joined && (object.kind->lifetime_ticks || object.kind->repeat_ticks))
    add_unless(out, "age", present_of(world_, entity) - object.born);
  add_unless(out, "pierced", object.pierced);
  add_unless(out, "bounced", object.bounced);
  add_if_any(out, "touching", names(object.touching));
  add_variables(out, object.variables, object.kind->variables);
}

void Describer::add_body(Json& out, const Entity& /*entity*/, const engine::Pickup& pickup) const {
  add_unless(out, "count", pickup.count, 1);
  add_variables(out, pickup.variables, pickup.item->variables);
}

void Describer::add_health(Json& out, const Entity& entity) const {
  const Actor& actor = entity.actor();
  add_unless(out, "hp", actor.ledger.hp(), actor.ledger.max_hp());
  if (actor.pool != EntityId::none) out["pool"] = name(actor.pool);
}

void Describer::add_skills(Json& out, const Entity& entity) const {
  const Actor& actor = entity.actor();
  if (!std::ranges::equal(actor.slots, actor.kind->skills, {}, &engine::Slot::skill)) {
    out["skills"] = Json::array();
    for (const engine::Slot& slot : actor.slots) out["skills"].push_back(slot.skill->name);
  }
  const std::vector<std::string> slots = slot_names(actor);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (const int turns = actor.slots[slot].cooldown; turns > 0) out["cooldowns"][slots[slot]] = turns;
  }
  for (const auto& [slot, aim, fires] : actor.windups) {
    Json windup{{"skill", slots.at(slot)}, {"in", fires - present_of(world_, entity)}};
    if (aim.cell != entity.at) windup["at"] = cell(aim.cell);
    if (aim.target != EntityId::none) windup["target"] = name(aim.target);
    if (aim.direction) windup["dir"] = name_of(*aim.direction);
    out["windups"].push_back(std::move(windup));
  }
}

Json Describer::items(const Actor& actor, const engine::Zone* zone) const {
  const std::span<const engine::Item> held = items_in(actor, zone);
  const bool are_stacks =
      zone == nullptr && std::ranges::all_of(held, [](const auto& item) { return item.serial == 0; });
  Json out = are_stacks ? Json::object() : Json::array();
  for (const engine::Item& item : held) {
    if (are_stacks) {
      out[item.what->name] = item.count;
      continue;
    }
    Json entry{{"item", item.what->name}};
    add_unless(entry, "count", item.count, 1);
    add_variables(entry, item.variables, item.what->variables);
    out.push_back(shortened(entry));
  }
  return out;
}

void Describer::add_items(Json& out, const Actor& actor, const Actor& usual) const {
  add_unless(out, "items", items(actor, nullptr), items(usual, nullptr));
  for (const engine::ZoneContents& own : actor.kind->zones) {
    if (own.zone != nullptr && items(actor, own.zone) != items(usual, own.zone))
      out["zones"][own.zone->name] = items(actor, own.zone);
  }
}

void Describer::add_statuses(Json& out, const Actor& actor, const Actor& usual) const {
  for (const engine::StatusInstance& status : actor.statuses) {
    if (std::ranges::count(usual.statuses, status) > 0) continue;
    Json entry{{"status", status.kind->name}};
    if (status.turns && status.turns != status.kind->turns) entry["turns"] = *status.turns;
    add_unless(entry, "lasting", !status.turns && status.kind->turns && !status.trait && !status.is_of_aura);
    add_unless(entry, "stacks", status.stacks, 1);
    if (status.kind->shield) entry["shield"] = status.shield;
    if (status.by != EntityId::none) entry["by"] = name(status.by);
    add_unless(entry, "aura", status.is_of_aura);
    out["statuses"].push_back(shortened(entry));
  }
}

void Describer::add_prompts(Json& out, const Actor& actor) const {
  for (const auto& [prompt, offered, candidates] : actor.prompts) {
    Json entry{{"prompt", prompt->name}};
    for (const int place : offered) entry["options"].push_back(named_option(*prompt, prompt->options.at(place), place));
    add_if_any(entry, "options", names(candidates));
    out["prompts"].push_back(shortened(entry));
  }
}

void Describer::add_errand(Json& out, const Entity& entity) const {
  if (!entity.seat) return;
  const std::vector<engine::Errand>& errands = world_[*entity.seat].errands;
  const auto errand = std::ranges::find(errands, entity.id, &engine::Errand::actor);
  if (errand == errands.end()) return;
  Json entry{{"kind", name_of(errand->kind())}};
  if (errand->goal) entry["at"] = cell(*errand->goal);
  if (errand->leader != EntityId::none) entry["target"] = name(errand->leader);
  add_unless(entry, "turns", errand->turns);
  add_unless(entry, "hp", errand->hp, entity.actor().ledger.hp());
  add_unless(entry, "foes_in_view", errand->foes_in_view);
  add_unless(entry, "prompts", errand->prompts);
  add_unless(entry, "recovered", errand->was_recovered);
  add_unless(entry, "waited", errand->waited);
  for (const engine::Cell next : std::views::reverse(errand->route)) entry["route"].push_back(cell(next));
  out["errand"] = std::move(entry);
}

void Describer::add_pace(Json& out, const Entity& entity) const {
  const engine::Acting& turn = entity.seat ? world_.acting_of(*entity.seat) : world_.acting;
  const engine::Tick present = present_of(world_, entity);
  engine::Pace pace = entity.pace;
  engine::Tick now = present;
  if (pace.due != engine::never)
    now = turn.awaits(entity.id) ? pace.due : std::max(std::min(now, pace.due), pace.since);
  if (turn.includes(entity.id)) {
    out["turn"] = engine::name_of(turn.awaits(entity.id) ? Part::open : Part::done);
  } else if (pace.due == now) {
    out["turn"] = engine::name_of(Part::due);
  }
  // This brings its energy up to date.
  pace.stop(now);
  if (pace.period == 0) add_unless(out, "energy", pace.energy, usual_energy(entity, entity.pace.due == now));
  add_unless(out, "ahead", now - present);
  if (entity.starts != engine::never) out["appears_in"] = entity.starts - present;
  if (world_.has_loose_turns() && entity.keeper && entity.keeper != entity.seat)
    out["keeper"] = number_of(*entity.keeper);
}

void Describer::add_variables(Json& out, const engine::Variables& variables, const engine::Variables& usual) const {
  for (const auto& [name, value] : variables) {
    const engine::VariableValue* given = find_value(usual, name);
    if (given != nullptr && *given == value) continue;
    out[world_.pack().variables.contains(name) ? "variables" : "undeclared"][name] = json_of(value);
  }
}

}  // namespace fray::replay
