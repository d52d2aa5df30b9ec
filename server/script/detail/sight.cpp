#include "fray/script/detail/sight.hpp"

#include <limits>

#include "fray/engine/rules/formulas/reading.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/script/detail/sandbox.hpp"

namespace fray::script {

const engine::Entity* if_shown(lua_State* lua, const engine::Entity* entity) {
  const engine::ScriptCall& call = Sandbox::of(lua).call();
  if (entity == nullptr || call.role != engine::Role::condition) return entity;
  return is_seen_by(*call.world, call.team.value(), *entity) ? entity : nullptr;
}

engine::Tile tile_shown(lua_State* lua, engine::Cell cell) {
  const engine::World& world = Sandbox::of(lua).world();
  const engine::ScriptCall& call = Sandbox::of(lua).call();
  if (call.role != engine::Role::condition) return world.terrain[cell];
  const engine::Grid<engine::Tile>& tiles = known_tiles(world, call.team.value());
  return tiles.contains(cell) ? tiles[cell] : engine::Tile::none;
}

void notice(lua_State* lua, const engine::Entity& entity) {
  Sandbox& sandbox = Sandbox::of(lua);
  const std::optional<engine::Team> team = sandbox.call().team;
  if (team && !is_seen_by(sandbox.world(), *team, entity)) sandbox.result().read_the_unseen = true;
}

void notice(lua_State* lua, engine::Teams seen_by) {
  Sandbox& sandbox = Sandbox::of(lua);
  const engine::World& world = sandbox.world();
  const std::optional<engine::Team> team = sandbox.call().team;
  if (team && world.knowledge_of(*team) != nullptr && (seen_by & only(*team)) == 0)
    sandbox.result().read_the_unseen = true;
}

void notice_secret(lua_State* lua, engine::Teams known_to) {
  Sandbox& sandbox = Sandbox::of(lua);
  const std::optional<engine::Team> team = sandbox.call().team;
  if (sandbox.is_wider() && team && (known_to & only(*team)) == 0) sandbox.result().read_the_unseen = true;
}

int read_property(lua_State* lua, const engine::Entity& entity, engine::Property property,
                  const engine::Definition* what, std::string_view tag) {
  const engine::Term term{.property = property, .text = std::string(tag), .what = what};
  engine::Teams known_to = engine::everyone;
  const engine::Reading reading = read(Sandbox::of(lua).world(), term, {entity, entity}, known_to);
  notice_secret(lua, known_to);
  return reading.number.within(0, std::numeric_limits<int>::max());
}

}  // namespace fray::script
