#include "fray/replay/entity_names.hpp"

#include <charconv>
#include <set>

#include <fmt/format.h>

#include "fray/engine/space/fog.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using content::Node;
using engine::EntityId;

std::optional<int> number_after(std::string_view prefix, std::string_view text) {
  int number = 0;
  const char* end = text.data() + text.size();
  if (!text.starts_with(prefix) || text.size() == prefix.size()) return {};
  return std::from_chars(text.data() + prefix.size(), end, number).ptr == end ? std::optional(number) : std::nullopt;
}

std::vector<int> meant_by(const std::string& name, const engine::World& world, const Names& names) {
  std::vector<int> ids;
  if (const auto id = number_after("#", name); id && names.kinds().contains(*id)) return {*id};
  const Label label = split_label(name);
  const auto labelled = label.id ? names.kinds().find(*label.id) : names.kinds().end();
  if (labelled != names.kinds().end() && labelled->second == label.kind) return {*label.id};
  if (const auto seat = number_after("seat ", name); seat && *seat >= 0 && *seat < std::ssize(world.seats)) {
    for (const EntityId id : world.seats[*seat].actors) ids.push_back(number_of(id));
    return ids;
  }
  for (const engine::Entity& entity : world.entities) {
    if (entity.is_actor() && !name.empty() && entity.actor().ref == name) return {number_of(entity.id)};
  }
  for (const auto& [id, kind] : names.kinds()) {
    if (kind == name) ids.push_back(static_cast<int>(id));
  }
  return ids;
}

}  // namespace

std::optional<EntityId> find_named_entity(const std::string& name, const Node& place, const engine::World& world,
                                          const Names& names) {
  const std::vector<int> ids = meant_by(name, world, names);
  if (ids.size() == 1) return EntityId{ids.front()};
  const bool has_id = split_label(name).id.has_value();
  std::set<std::string> choices;
  for (const auto& [id, kind] : names.kinds()) choices.insert(has_id ? fmt::format("{} #{}", kind, id) : kind);
  const std::vector<std::string_view> known(choices.begin(), choices.end());
  place.fail(ids.empty() ? unknown_name("actor", name, known)
                         : fmt::format(R"({} fits {} of them; name one by its id, such as "#{}", or give it a "ref")",
                                       quote(name), ids.size(), ids.front()));
  return {};
}

std::optional<EntityId> find_entity(const Node& name, const engine::World& world, const Names& names) {
  if (name.is_text()) return find_named_entity(name.raw_text().value_or(""), name, world, names);
  const auto id = name.number(1, std::numeric_limits<int>::max());
  return id ? std::optional(EntityId{*id}) : std::nullopt;
}

int id_known_to(engine::Seat seat, const engine::World& world, EntityId id) {
  constexpr int nobodys_id = 2'000'000'000;
  const EntityId known = alias_of(world, world.team_of(seat), id);
  return known == EntityId::none ? nobodys_id : number_of(known);
}

std::string label_of(const engine::Entity& entity) {
  return fmt::format("{} #{}", kind_of(entity).name, number_of(entity.id));
}

Label split_label(const std::string& text) {
  const std::size_t gap = text.rfind(" #");
  const std::optional<int> id = gap != std::string::npos ? number_after(" #", text.substr(gap)) : std::nullopt;
  return {id ? text.substr(0, gap) : text, id};
}

}  // namespace fray::replay
