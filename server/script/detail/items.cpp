#include "fray/script/detail/items.hpp"

#include "fray/engine/model/items.hpp"
#include "fray/script/detail/api.hpp"
#include "fray/script/detail/sight.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/script/detail/variables.hpp"

namespace fray::script {
namespace {

int variables_of_item(lua_State* lua) {
  if (!asks_for(lua, "variables")) return 0;
  push_variables(lua, *reference_at(lua, 1));
  return 1;
}

void push_item(lua_State* lua, const engine::Reference& reference, const engine::Item* item) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(limits::work_per_entity + std::ssize(reference.what->tags));
  lua_createtable(lua, 0, 5);
  sandbox.references()[lua_topointer(lua, -1)] = reference;
  set(lua, "kind", reference.what->name);
  push_list(lua, reference.what->tags, [&](const std::string& tag) { push(lua, tag); });
  lua_setfield(lua, -2, "tags");
  read_on_demand(lua, "item", variables_of_item);
  if (item == nullptr) return;
  set(lua, "count", item->count);
  set(lua, "holder", number_of(reference.holder));
  if (item->zone != &engine::zone_in_use())
    set(lua, "zone", item->zone != nullptr ? std::string_view(item->zone->name) : engine::bag_name);
}

int list_zone(lua_State* lua) {
  const engine::Entity& holder = actor_at(lua, 1);
  const engine::Zone* zone = zone_at(lua, 2);
  notice_secret(lua, audience_of(shown_of(zone), holder.team));
  push_list(lua, items_in(holder.actor(), zone),
            [&](const engine::Item& item) { push_item(lua, {item.what, holder.id, item.serial}, &item); });
  return 1;
}

int count_zone(lua_State* lua) {
  const engine::Entity& holder = actor_at(lua, 1);
  const engine::Zone* zone = zone_at(lua, 2);
  const std::string tag = lua_isnoneornil(lua, 3) ? "" : tag_at(lua, 3);
  Sandbox::of(lua).charge(std::ssize(items_in(holder.actor(), zone)));
  push(lua, read_property(lua, holder, engine::Property::in_zone, zone, tag));
  return 1;
}

int is_tagged(lua_State* lua) {
  const std::string tag = tag_at(lua, 2);
  if (const engine::Reference* reference = reference_at(lua, 1)) {
    push(lua, reference->what->has_tag(tag));
    return 1;
  }
  const engine::Entity& entity = entity_at(lua, 1);
  Sandbox::of(lua).charge(limits::work_per_entity);
  const auto* pickup = std::get_if<engine::Pickup>(&entity.body);
  push(lua, pickup != nullptr ? pickup->item->has_tag(tag)
                              : read_property(lua, entity, engine::Property::tagged, nullptr, tag) != 0);
  return 1;
}

}  // namespace

void push_reference(lua_State* lua, const engine::Reference& reference) {
  if (reference.what == nullptr) return lua_pushnil(lua);
  const bool is_held = if_shown(lua, Sandbox::of(lua).world().find(reference.holder)) != nullptr;
  const engine::Reference shown = is_held ? reference : engine::Reference{reference.what};
  push_item(lua, shown, instance_of(Sandbox::of(lua).world(), shown));
}

const engine::Reference* reference_at(lua_State* lua, int index) {
  const auto& references = Sandbox::of(lua).references();
  const auto found = lua_istable(lua, index) ? references.find(lua_topointer(lua, index)) : references.end();
  return found != references.end() ? &found->second : nullptr;
}

const engine::Item* instance_of(const engine::World& world, const engine::Reference& reference) {
  const engine::Entity* holder = world.find(reference.holder);
  return holder != nullptr && holder->is_actor() ? find_item(holder->actor(), reference.serial) : nullptr;
}

const engine::Zone* zone_at(lua_State* lua, int index) {
  if (text_at(lua, index, "a zone") == engine::bag_name) return nullptr;
  return &definition_at(lua, index, "zone", Sandbox::of(lua).world().pack().zones);
}

std::string tag_at(lua_State* lua, int index) {
  const auto& tags = Sandbox::of(lua).world().pack().known_tags;
  const std::string_view tag = text_at(lua, index, "a tag");
  if (!tags.contains(tag)) choice_at(lua, index, "tag", std::vector<std::string_view>(tags.begin(), tags.end()));
  return std::string(tag);
}

void add_items(lua_State* lua) {
  set(lua, "zone", list_zone);
  set(lua, "count", count_zone);
  set(lua, "tagged", is_tagged);
}

}  // namespace fray::script
