#include <fmt/format.h>

#include "fray/engine/space/fog.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/effect_table.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/script/detail/variables.hpp"
#include "fray/support/characters.hpp"

namespace fray::script {
namespace {

int apply_effect(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.forbid_in_condition("fray.apply");
  engine::request::Affect affect = effect_at(lua, 2);
  if (affect.effect->reach() != engine::Reach::place) {
    affect.target = actor_at(lua, 1).id;
  } else if (sandbox.call().role == engine::Role::victory && affect.by == engine::EntityId::none) {
    if (!is_entity(lua, 1))
      sandbox.fail("a victory script is nobody's, so it applies effects to entities, who use them on themselves");
    affect.target = entity_at(lua, 1).id;
  }
  affect.aim = is_entity(lua, 1) ? entity_at(lua, 1).at : cell_at(lua, 1);
  const engine::World& world = sandbox.world();
  // Where one in reserve stands means nothing.
  const bool has_place =
      world.has_map() && (affect.target == engine::EntityId::none || !world.get(affect.target).in_reserve());
  if (has_place && world.terrain[affect.aim] == engine::Tile::none) sandbox.fail("that place is outside the map");
  sandbox.submit(std::move(affect));
  return 0;
}

engine::Teams audience_at(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING && text_at(lua, index, "") == "everyone") return engine::everyone;
  if (is_entity(lua, index)) return entity_at(lua, index).seen_by;
  if (!lua_istable(lua, index))
    Sandbox::of(lua).fail(R"(say who hears it: "everyone", {team = …}, or the entity or cell whose watchers do)");
  const bool is_team = lua_getfield(lua, index, "team") != LUA_TNIL;
  const engine::Teams teams =
      is_team ? only(team_at(lua, -1)) : watchers_of(Sandbox::of(lua).world(), cell_at(lua, index));
  lua_pop(lua, 1);
  return teams;
}

engine::Datum::Value datum_at(lua_State* lua, int index) {
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (lua_type(lua, index) == LUA_TSTRING) return std::string(plain_text_at(lua, index, "an event's text"));
  if (!lua_istable(lua, index)) return number_at(lua, index, "an event's number");
  if (Sandbox::of(lua).is_wider() && !is_entity(lua, index))
    return list_at(lua, index, "an event's table that is no entity");
  return id_if_seen(&entity_at(lua, index));
}

int emit_event(lua_State* lua) {
  Sandbox::of(lua).forbid_in_condition("fray.emit");
  const engine::Teams audience = audience_at(lua, 1);
  engine::event::Custom event{name_at(lua, 2, "an event's name")};
  if (!lua_isnoneornil(lua, 3)) {
    luaL_checktype(lua, 3, LUA_TTABLE);
    const std::vector<Key> keys = sorted_keys(lua, 3);
    if (std::ssize(keys) > limits::event_fields)
      Sandbox::of(lua).fail(fmt::format("an event may have {} fields", limits::event_fields));
    for (const Key& key : keys) {
      std::visit([&](auto value) { push(lua, value); }, key);
      std::string field = name_at(lua, -1, "a field's name");
      lua_gettable(lua, 3);
      event.data.push_back({std::move(field), datum_at(lua, lua_gettop(lua))});
      lua_pop(lua, 1);
    }
  }
  Sandbox::of(lua).submit(engine::AddressedEvent{std::move(event), audience});
  return 0;
}

int refuse_action(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const engine::Role role = sandbox.call().role;
  if (role != engine::Role::effect && role != engine::Role::condition)
    sandbox.fail("only a condition or an effect's script has an action to refuse");
  const std::string_view sentence = lua_isnoneornil(lua, 1) ? "" : plain_text_at(lua, 1, "a refusal");
  if (count_characters(sentence) > limits::refusal_characters)
    sandbox.fail(fmt::format("a refusal may have {} characters", limits::refusal_characters));
  sandbox.refuse(std::string(sentence));
}

}  // namespace

void add_requests(lua_State* lua) {
  set(lua, "apply", apply_effect);
  set(lua, "emit", emit_event);
  if (Sandbox::of(lua).is_wider()) set(lua, "refuse", refuse_action);
}

}  // namespace fray::script
