#include "fray/replay/state_changes.hpp"

#include <set>

#include <fmt/core.h>

#include "fray/engine/codec/encoder.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/position/describer.hpp"
#include "fray/view/field_writer.hpp"
#include "fray/view/view.hpp"

namespace fray::replay {
namespace {

using engine::Entity;
using engine::World;
using nlohmann::json;

constexpr std::size_t fields_shown = 3;

// `resources.mana.value` says more than `resources.0.value`.
json by_name(json value) {
  if (!value.is_structured()) return value;
  for (json& part : value) part = by_name(std::move(part));
  if (!value.is_array() || value.empty()) return value;
  json named = json::object();
  for (const json& entry : value) {
    if (member(entry, "name").is_string()) named[entry["name"].get<std::string>()] = entry;
  }
  return named.size() == value.size() ? named : value;
}

std::optional<Difference> between(const std::string& subject, const json& was, const json& now) {
  std::vector<Change> changes = changes_between(by_name(was), by_name(now), fields_shown);
  // Only their order differs.
  if (changes.empty()) changes = changes_between(was, now, fields_shown);
  if (changes.empty()) return {};
  Difference difference{changes.front(), 0, subject};
  difference.text = "the events agree, but not the state of " + printable(subject);
  for (const Change& change : changes) difference.text += (&change == changes.data() ? ": " : "; ") + change.text;
  return difference;
}

std::optional<Difference> of_presence(const Entity& entity, bool is_there_now) {
  return between(label_of(entity), {{"present", !is_there_now}}, {{"present", is_there_now}});
}

view::Viewer eyes_of(const World& world, engine::Seat seat) {
  return {.seat = seat, .team = world.team_of(seat), .with_looks = false};
}

json written(const World& world, view::Viewer viewer, const auto& write) {
  std::string text;
  JsonWriter out(text);
  view::FieldWriter field(out, world, viewer);
  write(field);
  return json::parse(text);
}

json as_seen(const World& world, const Entity& entity, view::Viewer viewer) {
  return written(world, viewer, [&](view::FieldWriter& field) { field.write(entity); });
}

std::optional<Difference> between_variables(const World& was, const World& now, view::Viewer viewer) {
  if (was.variables == now.variables) return {};
  const auto write = [](view::FieldWriter& field) {
    field.out().object([&] { field.variables(field.world().variables, engine::no_team); });
  };
  return between("the match", written(was, viewer, write), written(now, viewer, write));
}

std::uint64_t hash_of(const World& world, const Entity& entity) {
  engine::ByteWriter bytes;
  engine::Encoder(bytes, world.scenario()).put(entity);
  return bytes.hash();
}

// Gives `compare` each entity that both have and whose state differs, until that finds something. Only those count that
// `counts` picks.
std::optional<Difference> first_among(const World& was, const World& now, const auto& counts, const auto& compare) {
  for (const Entity& before : was.entities) {
    const Entity* after = now.find(before.id);
    if (!counts(was, before) && (after == nullptr || !counts(now, *after))) continue;
    if (after == nullptr || !counts(now, *after)) return of_presence(before, false);
    if (!counts(was, before)) return of_presence(*after, true);
    if (hash_of(was, before) == hash_of(now, *after)) continue;
    if (auto found = compare(before, *after)) return found;
  }
  for (const Entity& after : now.entities) {
    if (counts(now, after) && was.find(after.id) == nullptr) return of_presence(after, true);
  }
  return {};
}

// Those who came into view in the latest step, and may have left it again.
std::optional<Difference> among_glimpses(const World& was, const World& now, engine::Seat seat) {
  const auto glimpses = [&](const World& world) {
    std::map<engine::EntityId, const Entity*> found;
    for (const auto& [event, audience] : world.step.events) {
      const auto* appeared = std::get_if<engine::event::Appeared>(&event);
      if (appeared != nullptr && eyes_of(world, seat).is_among(audience))
        found.emplace(appeared->entity->id, appeared->entity.get());
    }
    return found;
  };
  auto earlier = glimpses(was);
  for (const auto& [id, after] : glimpses(now)) {
    const auto before = earlier.extract(id);
    if (before.empty()) return of_presence(*after, true);
    if (hash_of(was, *before.mapped()) == hash_of(now, *after)) continue;
    if (auto found = between(label_of(*after), as_seen(was, *before.mapped(), eyes_of(was, seat)),
                             as_seen(now, *after, eyes_of(now, seat))))
      return found;
  }
  return earlier.empty() ? std::nullopt : of_presence(*earlier.begin()->second, false);
}

json match_of(const World& world) {
  std::set<engine::EntityId> entities;
  for (const Entity& entity : world.entities) entities.insert(entity.id);
  return Describer(world, entities).position(engine::Scenario());
}

}  // namespace

std::optional<Difference> change_in_state(const engine::Battle& was, const engine::Battle& now) {
  const World& first = was.world();
  const World& second = now.world();
  const std::set<engine::EntityId> nobody;
  const auto compare = [&](const Entity& before, const Entity& after) {
    auto found =
        between(label_of(after), as_seen(first, before, view::recorder), as_seen(second, after, view::recorder));
    // A position has what the wire lacks, such as the dice.
    return found ? found
                 : between(label_of(after), Describer(first, nobody).entity(before),
                           Describer(second, nobody).entity(after));
  };
  auto found = first_among(first, second, [](const World&, const Entity&) { return true; }, compare);
  return found ? found : between("the match", match_of(first), match_of(second));
}

std::optional<Difference> change_in_sight(const engine::Battle& was, const engine::Battle& now) {
  const World& first = was.world();
  const World& second = now.world();
  if (first.seats.size() != second.seats.size())
    return between("the match", {{"seats", first.seats.size()}}, {{"seats", second.seats.size()}});
  std::set<engine::Team> teams;
  for (int number = 0; number < std::ssize(first.seats); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    if (!teams.insert(first.team_of(seat)).second) continue;
    const auto is_seen = [&](const World& world, const Entity& entity) {
      return is_seen_by(world, world.team_of(seat), entity);
    };
    const auto compare = [&](const Entity& before, const Entity& after) {
      return between(label_of(after), as_seen(first, before, eyes_of(first, seat)),
                     as_seen(second, after, eyes_of(second, seat)));
    };
    if (auto found = first_among(first, second, is_seen, compare)) return found;
    if (auto found = among_glimpses(first, second, seat)) return found;
    if (auto found = between_variables(first, second, eyes_of(first, seat))) return found;
  }
  return {};
}

}  // namespace fray::replay
