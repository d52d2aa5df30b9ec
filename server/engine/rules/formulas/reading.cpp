#include "fray/engine/rules/formulas/reading.hpp"

#include <algorithm>

#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine {
namespace {

Reading as_text(std::string_view text) { return {.text = text}; }
Reading as_truth(bool holds) { return {holds ? 1 : 0}; }

Reading reading_of(const VariableValue& value) {
  if (const int* number = std::get_if<int>(&value)) return {*number};
  if (const auto* text = std::get_if<std::string>(&value)) return as_text(*text);
  return {std::ssize(std::get<std::vector<Scalar>>(value))};
}

const Entity* entity_for(const World& world, Subject subject, const Scope& scope, Teams& known_to) {
  if (subject == Subject::self) return &scope.self;
  if (subject == Subject::target) return &scope.target;
  const Entity* giver = world.find(scope.occasion.giver);
  // A team cannot tell one who has left from one whom it does not see.
  if (scope.occasion.giver != EntityId::none) known_to &= giver != nullptr ? giver->seen_by : 0;
  return giver;
}

const Reference& reference_for(Subject subject, const Scope& scope) {
  return subject == Subject::item ? scope.occasion.item : scope.occasion.source;
}

const Definition* kind_of(const Entity& entity) {
  if (entity.is_actor()) return entity.actor().kind;
  const Object* object = std::get_if<Object>(&entity.body);
  return object != nullptr ? object->kind : nullptr;
}

// Its kind's, and its statuses'.
bool is_tagged(const Entity& entity, std::string_view tag) {
  if (const Definition* kind = kind_of(entity); kind != nullptr && kind->has_tag(tag)) return true;
  return entity.is_actor() && std::ranges::any_of(entity.actor().statuses, [&](const StatusInstance& status) {
           return status.kind->has_tag(tag);
         });
}

int count_in_zone(const Entity& entity, const Term& term, Teams& known_to) {
  const auto* zone = static_cast<const Zone*>(term.what);
  const bool is_count_public = zone != nullptr && zone->shown != Shown::nobody && term.text.empty();
  if (!is_count_public) known_to &= audience_of(shown_of(zone), entity.team);
  int count = 0;
  for (const Item& item : items_in(entity.actor(), zone))
    count += term.text.empty() || item.what->has_tag(term.text) ? item.count : 0;
  return count;
}

Reading read_belongings(const Entity& entity, const Term& term, Teams& known_to) {
  const Actor& actor = entity.actor();
  known_to &= only(entity.team);
  switch (term.property) {
    case Property::resource:
      return {count_of(actor.resources, *static_cast<const Resource*>(term.what))};
    case Property::carried:
      for (const ZoneContents& own : actor.kind->zones) known_to &= audience_of(shown_of(own.zone), entity.team);
      return {count_carried(actor, *static_cast<const Ability*>(term.what))};
    case Property::level:
      return {level_of(actor)};
    default:
      return as_truth(!actor.prompts.empty());
  }
}

Reading read_actor(const Entity& entity, const Term& term, Teams& known_to) {
  const Actor& actor = entity.actor();
  switch (term.property) {
    case Property::stat:
      return {stat_of(entity, *static_cast<const Stat*>(term.what))};
    case Property::hp:
      return {actor.ledger.hp()};
    case Property::full_hp:
      return {actor.ledger.max_hp()};
    case Property::missing_hp:
      return {actor.ledger.max_hp() - actor.ledger.hp()};
    case Property::alive:
      return as_truth(entity.alive());
    case Property::stacks_of: {
      const auto borne = std::ranges::find(actor.statuses, term.what, &StatusInstance::kind);
      return {borne != actor.statuses.end() ? borne->stacks : 0};
    }
    case Property::shield: {
      std::int64_t shield = 0;
      for (const StatusInstance& status : actor.statuses) shield += status.shield;
      return {shield};
    }
    case Property::in_zone:
      return {count_in_zone(entity, term, known_to)};
    default:
      return read_belongings(entity, term, known_to);
  }
}

// As the reader's team knows it, and counted within its floor.
Reading read_cell(const World& world, Cell cell, Property property, Team team) {
  const Grid<Tile>& tiles = known_tiles(world, team);
  if (!tiles.contains(cell)) return {};
  const int floor = world.terrain.floor_of(cell);
  const Cell within_floor = cell - world.terrain.floors[floor].box.at;
  if (property == Property::terrain) return as_text(world.pack().tiles.name_of(tiles[cell]));
  if (property == Property::floor) return {floor};
  return {property == Property::x ? within_floor.x : within_floor.y};
}

Reading read_entity(const World& world, const Entity& entity, const Term& term, const Scope& scope, Teams& known_to) {
  switch (term.property) {
    case Property::tagged:
      return as_truth(is_tagged(entity, term.text));
    case Property::kind:
      return as_text(kind_of(entity) != nullptr ? kind_of(entity)->name : std::string_view());
    case Property::team:
      return as_text(entity.team != no_team ? world.scenario().teams[number_of(entity.team)] : std::string_view());
    case Property::is_enemy:
      return as_truth(entity.is_actor() && hostile(scope.self, entity));
    case Property::is_self:
      return as_truth(entity.id == scope.self.id);
    case Property::is_giver:
      return as_truth(entity.id != EntityId::none && entity.id == scope.occasion.giver);
    case Property::x:
    case Property::y:
    case Property::floor:
    case Property::terrain:
      return read_cell(world, entity.at, term.property, scope.self.team);
    default:
      return entity.is_actor() ? read_actor(entity, term, known_to) : Reading();
  }
}

Reading read_occasion(const World& world, Property property, const Scope& scope) {
  const Occasion& occasion = scope.occasion;
  switch (property) {
    case Property::stacks:
      return {occasion.stacks};
    case Property::amount:
      return {scope.amount != nullptr ? *scope.amount : 0};
    case Property::dealt:
      return {occasion.dealt};
    case Property::critical:
      return as_truth(occasion.critical);
    case Property::type:
      return as_text(occasion.type != nullptr ? occasion.type->name : std::string_view());
    case Property::cause:
      return as_text(name_of(occasion.cause));
    case Property::distance:
      return {world.compass().distance(gap(scope.self.box(), scope.target.is_actor()
                                                                 ? scope.target.box()
                                                                 : Box{scope.aim.value_or(scope.self.at), {}}))};
    case Property::wave:
      return {world.waves_called};
    default: {
      // While a round's end runs, the next has not begun.
      if (property == Property::round && world.rounds_begun > 0) return {world.rounds_begun};
      // The same whether or not a loose turn is set aside.
      const Tick tick = scope.self.id != EntityId::none ? world.tick_for(scope.self) : world.scenario_tick();
      return {property == Property::tick ? tick : round_at(world, tick)};
    }
  }
}

}  // namespace

const VariableValue& read_variable(const World& world, const Term& term, const Scope& scope, Teams& known_to) {
  const auto& kind = *static_cast<const VariableKind*>(term.what);
  const Variables* variables = nullptr;
  if (term.subject == Subject::match) {
    known_to &= audience_of(kind.shown, no_team);
    variables = &world.variables;
  } else if (term.subject == Subject::item || term.subject == Subject::source) {
    const Reference& reference = reference_for(term.subject, scope);
    const Entity* holder = reference.serial != 0 ? world.find(reference.holder) : nullptr;
    if (const Item* item = holder != nullptr ? find_item(holder->actor(), reference.serial) : nullptr) {
      known_to &= audience_of(kind.shown, holder->team) & audience_of(shown_of(item->zone), holder->team);
      variables = &item->variables;
    }
  } else if (const Entity* holder = entity_for(world, term.subject, scope, known_to)) {
    known_to &= audience_of(kind.shown, holder->team);
    variables = &holder->variables();
  }
  const VariableValue* value = variables != nullptr ? find_value(*variables, kind.name) : nullptr;
  return value != nullptr && value->index() == kind.initial.index() ? *value : kind.initial;
}

Reading read(const World& world, const Term& term, const Scope& scope, Teams& known_to) {
  if (term.property == Property::variable) return reading_of(read_variable(world, term, scope, known_to));
  if (term.property >= Property::stacks) return read_occasion(world, term.property, scope);
  if (term.subject == Subject::cell)
    return read_cell(world, scope.aim.value_or(scope.target.at), term.property, scope.self.team);
  if (term.subject == Subject::item || term.subject == Subject::source) {
    const Definition* what = reference_for(term.subject, scope).what;
    if (term.property == Property::tagged) return as_truth(what != nullptr && what->has_tag(term.text));
    return as_text(what != nullptr ? what->name : std::string_view());
  }
  const Entity* entity = entity_for(world, term.subject, scope, known_to);
  return entity != nullptr ? read_entity(world, *entity, term, scope, known_to) : Reading();
}

}  // namespace fray::engine
