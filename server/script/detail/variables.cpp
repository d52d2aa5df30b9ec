#include "fray/script/detail/variables.hpp"

#include <map>

#include <fmt/format.h>

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/variables.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/items.hpp"
#include "fray/script/detail/sight.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

using engine::VariableValue;
using engine::request::Assign;

// The match, an entity or an item.
struct Holder {
  engine::EntityId id = engine::EntityId::none;
  int serial = 0;
  engine::Team team = engine::no_team;
  // Null for what can have none.
  const engine::Variables* stored = nullptr;
  // Why they cannot be set. Empty if they can.
  std::string_view obstacle;
  // Those who see into the item's zone.
  engine::Teams known_to = engine::everyone;
};

Holder item_as_holder(const engine::World& world, const engine::Reference& reference) {
  const engine::Item* item = instance_of(world, reference);
  if (item == nullptr)
    return {.obstacle = "that is no single item; one must lie in a zone, or have variables from the start"};
  const engine::Team team = world.get(reference.holder).team;
  return {reference.holder, item->serial, team, &item->variables, {}, audience_of(shown_of(item->zone), team)};
}

Holder entity_as_holder(lua_State* lua, const engine::Entity& entity) {
  Holder holder{.id = entity.id, .team = entity.team, .stored = &entity.variables()};
  if (!std::holds_alternative<engine::Pickup>(entity.body)) return holder;
  if (!Sandbox::of(lua).is_wider()) Sandbox::of(lua).fail("an item has no variables");
  holder.obstacle = "the variables of an item on the ground cannot be set";
  return holder;
}

// It may be left out, and is then the match. This moves the other arguments to the front.
Holder take_holder(lua_State* lua) {
  const engine::World& world = Sandbox::of(lua).world();
  if (lua_type(lua, 1) == LUA_TSTRING) return {.stored = &world.variables};
  const engine::Reference* item = reference_at(lua, 1);
  const Holder holder = item != nullptr ? item_as_holder(world, *item) : entity_as_holder(lua, entity_at(lua, 1));
  lua_remove(lua, 1);
  return holder;
}

// What is stored, with what this call has set so far.
std::map<std::string_view, const VariableValue*> present_variables(lua_State* lua, const Holder& holder) {
  Sandbox& sandbox = Sandbox::of(lua);
  std::map<std::string_view, const VariableValue*> values;
  if (holder.stored == nullptr) return values;
  for (const auto& [name, value] : *holder.stored) values[name] = &value;
  for (const engine::Request& request : sandbox.result().requests) {
    const Assign* assign = std::get_if<Assign>(&request);
    if (assign != nullptr && assign->owner == holder.id && assign->serial == holder.serial)
      values[assign->variable.name] = &assign->variable.value;
  }
  sandbox.charge(4 * (std::ssize(values) + std::ssize(sandbox.result().requests)));
  return values;
}

// Null for one that the pack does not declare.
const engine::VariableKind* declaration_of(lua_State* lua, std::string_view name) {
  Sandbox& sandbox = Sandbox::of(lua);
  return sandbox.is_wider() ? find_named(sandbox.world().pack().variables, name) : nullptr;
}

// `value` is null if the holder has none.
void push_variable(lua_State* lua, const Holder& holder, std::string_view name, const VariableValue* value) {
  const engine::VariableKind* kind = declaration_of(lua, name);
  if (kind != nullptr) notice_secret(lua, audience_of(kind->shown, holder.team) & holder.known_to);
  if (value != nullptr) return push_value(lua, *value);
  push_value(lua, kind != nullptr ? kind->initial : VariableValue());
}

int get_variable(lua_State* lua) {
  const Holder holder = take_holder(lua);
  const auto values = present_variables(lua, holder);
  const std::string_view name = text_at(lua, 1, "a variable's name");
  const auto found = values.find(name);
  push_variable(lua, holder, name, found != values.end() ? found->second : nullptr);
  return 1;
}

int undeclared_value_at(lua_State* lua, int index, std::string_view name) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (sandbox.is_wider() && (lua_type(lua, index) == LUA_TSTRING || lua_istable(lua, index))) {
    std::vector<std::string_view> declared;
    for (const auto& entry : sandbox.world().pack().variables) declared.emplace_back(entry.first);
    sandbox.fail(R"(only one of the pack's "variables" can hold a text or a list: )" +
                 unknown_name("variable", name, declared));
  }
  return number_at(lua, index, "a variable's value");
}

int set_variable(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.forbid_in_condition("fray.set");
  const Holder holder = take_holder(lua);
  if (!holder.obstacle.empty()) sandbox.fail(holder.obstacle);
  std::string name = name_at(lua, 1, "a variable's name");
  const engine::VariableKind* kind = declaration_of(lua, name);
  VariableValue value = kind != nullptr ? value_at(lua, 2, *kind) : undeclared_value_at(lua, 2, name);
  const auto values = present_variables(lua, holder);
  if (std::ssize(values) >= engine::limits::variables && !values.contains(name))
    sandbox.fail(fmt::format("an entity or a match may have {} variables", engine::limits::variables));
  sandbox.submit(Assign{holder.id, {std::move(name), std::move(value)}, holder.serial});
  return 0;
}

std::string short_text_at(lua_State* lua, int index, std::string_view what) {
  const std::string_view text = plain_text_at(lua, index, what);
  if (std::ssize(text) > engine::limits::text_bytes)
    Sandbox::of(lua).fail(fmt::format("{} may have {} bytes", what, engine::limits::text_bytes));
  return std::string(text);
}

}  // namespace

void push_value(lua_State* lua, const VariableValue& value) {
  if (const int* number = std::get_if<int>(&value)) return push(lua, *number);
  if (const auto* text = std::get_if<std::string>(&value)) return push(lua, *text);
  const auto& list = std::get<std::vector<engine::Scalar>>(value);
  Sandbox::of(lua).charge(std::ssize(list));
  push_list(lua, list, [&](const engine::Scalar& entry) { std::visit([&](const auto& it) { push(lua, it); }, entry); });
}

void push_variables(lua_State* lua, const engine::Reference& item) {
  const Holder holder = item_as_holder(Sandbox::of(lua).world(), item);
  lua_newtable(lua);
  for (const auto& [name, value] : present_variables(lua, holder)) {
    push(lua, name);
    push_variable(lua, holder, name, value);
    lua_settable(lua, -3);
  }
}

engine::Scalar scalar_at(lua_State* lua, int index, std::string_view what) {
  if (lua_type(lua, index) == LUA_TSTRING) return short_text_at(lua, index, what);
  if (lua_type(lua, index) != LUA_TNUMBER) fail_expecting(lua, index, what, "a whole number or a string");
  return number_at(lua, index, what);
}

std::vector<engine::Scalar> list_at(lua_State* lua, int index, std::string_view what) {
  if (!lua_istable(lua, index)) fail_expecting(lua, index, what, "a list");
  index = lua_absindex(lua, index);
  const std::vector<Key> keys = sorted_keys(lua, index);
  if (std::ssize(keys) > engine::limits::list_entries)
    Sandbox::of(lua).fail(fmt::format("{} may have {} entries", what, engine::limits::list_entries));
  std::vector<engine::Scalar> list;
  for (const Key& key : keys) {
    const lua_Integer place = std::ssize(list) + 1;
    if (key != Key(place)) Sandbox::of(lua).fail(fmt::format("{} must be a list, without gaps or named fields", what));
    lua_geti(lua, index, place);
    list.push_back(scalar_at(lua, -1, "an entry of a list"));
    lua_pop(lua, 1);
  }
  return list;
}

VariableValue value_at(lua_State* lua, int index, const engine::VariableKind& kind) {
  const std::string what = "the variable " + quote(kind.name);
  if (std::holds_alternative<int>(kind.initial)) return number_at(lua, index, what);
  if (std::holds_alternative<std::string>(kind.initial)) return short_text_at(lua, index, what);
  return list_at(lua, index, what);
}

void add_variables(lua_State* lua) {
  set(lua, "get", get_variable);
  set(lua, "set", set_variable);
}

}  // namespace fray::script
