#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/rules/objects/objects.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/position/placer.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

namespace rules = engine::limits;
using content::Node;
using engine::Actor;
using engine::Entity;
using engine::EntityId;

template <class Kind>
void read_counts(const Node& node, std::string_view what, const engine::Catalog<Kind>& kinds, int least,
                 engine::Tally<Kind>& tally) {
  for (const auto& [name, count] : node.entries(limits::script_count)) {
    if (const Kind* kind = count.look_up(what, name, kinds))
      entry_for(tally, *kind) = count.number(least, rules::hp).value_or(0);
  }
}

std::optional<engine::Point> point_in(const Node& node, engine::Point centre, int reach) {
  if (!node) return {};
  if (!node.is_list() || node.value()->size() != 2)
    return node.fail_expecting("two numbers, such as [0.5, -1]"), std::nullopt;
  const std::vector<Node> both = node.items(2);
  return engine::Point{both[0].thousandths(centre.x - reach, centre.x + reach).value_or(centre.x),
                       both[1].thousandths(centre.y - reach, centre.y + reach).value_or(centre.y)};
}

}  // namespace

// All are made before any is read, since they name each other.
void Placer::add_entities(Fields& fields) {
  std::map<EntityId, Entity> numbered;
  std::vector<std::pair<Entity, Node>> others;
  for (const char* section : {"actors", "objects", "pickups"}) {
    for (const auto& [key, node] : fields.optional(section).entries(limits::script_count)) {
      const auto [kind, id] = split_label(key);
      std::optional<Entity> entity = usual_entity(section, kind, node);
      if (!entity) continue;
      if (!id) {
        others.emplace_back(std::move(*entity), node);
      } else if (*id < 1 || *id > rules::endless / 2) {
        node.fail(fmt::format("an id is a number from 1 to {}", rules::endless / 2));
      } else if (const auto [first, is_new] = nodes_.emplace(EntityId{*id}, node); !is_new) {
        node.fail(fmt::format("#{} is also the id of {}", *id, printable(first->second.pointer())));
      } else {
        numbered.emplace(EntityId{*id}, std::move(*entity));
      }
    }
  }
  std::ranges::stable_partition(others, [](const auto& other) { return other.first.seat.has_value(); });
  EntityId free{1};
  for (auto& [entity, node] : others) {
    while (numbered.contains(free)) free = next_id(free);
    numbered.emplace(free, std::move(entity));
    nodes_.emplace(free, node);
  }
  for (auto& [id, entity] : numbered) {
    world_.last_id = entity.id = id;
    world_.entities.push_back(std::move(entity));
  }
  names_.learn(world_);
}

std::optional<Entity> Placer::usual_entity(std::string_view section, const std::string& kind, const Node& node) const {
  const engine::Pack& pack = world_.pack();
  if (section == "pickups") {
    const engine::Ability* item = node.look_up("item", kind, pack.items);
    return item != nullptr ? std::optional(make_pickup(*item, 1, {})) : std::nullopt;
  }
  if (section == "objects") {
    const engine::ObjectKind* object = node.look_up("object", kind, pack.objects);
    if (object == nullptr) return {};
    return make_object(*object, read_side(node, false), {},
                       point_in(node["velocity"], {}, rules::object_speed).value_or(engine::Point{}));
  }
  const engine::ActorKind* actor = node.look_up("actor", kind, pack.actors);
  const engine::Team team = read_side(node, true);
  if (actor == nullptr || team == engine::no_team) return {};
  Entity entity = usual_actor_of(world_, *actor, team);
  entity.seat = seat_in(node["seat"]);
  entity.actor().ref = node["ref"].text(rules::text_bytes).value_or("");
  return entity;
}

engine::Team Placer::read_side(const Node& node, bool is_actor) const {
  const std::vector<std::string>& teams = world_.scenario().teams;
  const std::vector<std::string_view> known(teams.begin(), teams.end());
  const std::optional<std::size_t> named = node["team"].one_of("team", known);
  if (is_actor && node.has("seat")) {
    const std::optional<engine::Seat> seat = seat_in(node["seat"]);
    const engine::Team team = seat ? world_.team_of(*seat) : engine::no_team;
    if (seat && named && static_cast<engine::Team>(*named) != team)
      node["team"].fail(fmt::format("that seat plays for {}", quote(teams.at(number_of(team)))));
    return team;
  }
  if (!is_actor || node.has("team")) return named ? static_cast<engine::Team>(*named) : engine::no_team;
  const std::vector<engine::Team>& seated = world_.indexes.spawn_teams.of_seat;
  for (std::size_t team = 0; team < teams.size(); ++team) {
    if (std::ranges::count(seated, static_cast<engine::Team>(team)) == 0) return static_cast<engine::Team>(team);
  }
  node.fail(R"(this actor needs a "seat" or a "team")");
  return engine::no_team;
}

void Placer::read_entity(Fields& fields, Entity& entity) {
  const bool stands = world_.has_map() && !fields.object()["reserve"].is_true();
  entity.previous = entity.at =
      cell_in(stands ? fields.required("at") : fields.optional("at")).value_or(engine::Cell{});
  const Node keeper = fields.optional("keeper");
  if (world_.has_loose_turns()) entity.keeper = keeper ? seat_in(keeper) : entity.seat;
  entity.draws = count_in(fields.optional("rolls")).value_or(0);
  entity.leaving = flag_in(fields.optional("leaving"));
  if (flag_in(fields.optional("arriving"))) arriving_.push_back(entity.id);
  std::visit([&](auto& body) { read_body(fields, entity, body); }, entity.body);
  read_pace(fields, entity);
}

void Placer::read_body(Fields& fields, Entity& entity, Actor& actor) {
  const engine::Pack& pack = world_.pack();
  for (const char* name : {"seat", "team", "ref"}) fields.optional(name);
  entity.previous = cell_in(fields.optional("came_from")).value_or(entity.at);
  actor.last_seen_enemy = cell_in(fields.optional("saw_enemy_at"));
  actor.in_reserve = flag_in(fields.optional("reserve"));
  actor.vital = flag_in(fields.optional("vital"));
  actor.experience = count_in(fields.optional("experience")).value_or(0);
  actor.kills = count_in(fields.optional("kills")).value_or(0);
  actor.pool = id_in(fields.optional("pool"));
  read_counts(fields.optional("stats"), "stat", pack.stats, -rules::hp, actor.stats);
  read_counts(fields.optional("resources"), "resource", pack.resources, 0, actor.resources);
  read_counts(fields.optional("swapped_in"), "item", pack.items, 0, actor.swapped_in);
  read_variables(fields, actor.variables);
  read_skills(fields, entity);
  read_items(fields.optional("items"), actor, nullptr);
  for (const auto& [name, items] : fields.optional("zones").entries(rules::zones)) {
    const engine::Zone* zone = items.look_up("zone", name, pack.zones);
    if (!has_zone(actor, zone)) items.fail(actor.kind->name + " has no such zone");
    if (zone != nullptr) read_items(items, actor, zone);
  }
  for (const Node& status : fields.optional("statuses").items(rules::statuses)) read_status(status, entity);
  for (const Node& prompt : fields.optional("prompts").items(rules::prompts)) read_prompt(prompt, actor);
  std::ranges::stable_partition(actor.prompts, [](const engine::OpenPrompt& open) { return open.prompt->is_required; });

  entity.pace.speed = speed_of(pack, entity);
  actor.own_max_hp = max_hp_of(pack, entity);
  const engine::Hp hp = count_in(fields.optional("hp")).value_or(rules::hp);
  // A pool's maximum is known only when all its members are.
  const engine::Hp most = actor.pool != EntityId::none ? rules::hp : actor.own_max_hp;
  actor.ledger = engine::Ledger({std::min(hp, most), most}, pack.death);
  actor.ledger.set_invincible(bears(actor, &engine::StatusKind::invincible));
  read_errand(fields.optional("errand"), entity);
}

void Placer::read_body(Fields& fields, Entity& entity, engine::Object& object) {
  for (const char* name : {"team", "velocity"}) fields.optional(name);
  object.position = point_in(fields.optional("exactly_at"), point_of(entity.at), 2 * engine::cell_units)
                        .value_or(point_of(entity.at));
  object.owner = id_in(fields.optional("owner"));
  object.born = present_of(world_, entity) - span_in(fields.optional("age")).value_or(0);
  object.pierced = std::min(count_in(fields.optional("pierced")).value_or(0), object.kind->pierce);
  object.bounced = std::min(count_in(fields.optional("bounced")).value_or(0), object.kind->bounce);
  for (const Node& actor : fields.optional("touching").items(limits::script_count))
    object.touching.push_back(id_in(actor));
  read_variables(fields, object.variables);
}

void Placer::read_body(Fields& fields, Entity& /*entity*/, engine::Pickup& pickup) {
  pickup.count = fields.optional("count").number(1, rules::item_count).value_or(1);
  read_variables(fields, pickup.variables);
}

void Placer::read_pace(Fields& fields, Entity& entity) {
  const engine::Tick present = present_of(world_, entity);
  const Node ahead = fields.optional("ahead");
  if (ahead && !world_.has_loose_turns()) ahead.fail("only under loose turns is anything ahead of the present");
  const engine::Tick now = present + span_in(ahead).value_or(0);
  if (const auto ticks = count_in(fields.optional("appears_in"))) entity.starts = present + *ticks;
  const Node turn = fields.optional("turn");
  const std::optional<Part> part = turn.choice<Part>("turn");
  entity.pace.energy = count_in(fields.optional("energy")).value_or(usual_energy(entity, part && part != Part::done));
  const bool has_joined = !fields.object()["arriving"].is_true();
  const bool takes_turns = has_joined && !entity.leaving && (entity.alive() || !entity.is_actor());
  if (takes_turns) entity.pace.start(now);
  if (auto* object = std::get_if<engine::Object>(&entity.body)) object->turned = object->since = part ? now - 1 : now;
  if (!part) return;
  if (!has_joined || (part != Part::done && !takes_turns))
    return turn.fail("only what is alive and on the field has a turn");
  if (part != Part::done) entity.pace.due = now;
  if (part == Part::due) return;
  if (!entity.is_actor() || (!entity.seat && !world_.seals_choices()))
    return turn.fail(R"(only an actor with a seat has an open turn; "due" lets it act next)");
  if (world_.in_real_time()) return turn.fail(R"(no turn stays open in real time; "due" lets it act next)");
  members_.emplace(entity.id, *part);
}

}  // namespace fray::replay
