#include "fray/script/detail/effect_table.hpp"

#include <fmt/format.h>

#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/script/detail/items.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/script/detail/values.hpp"
#include "fray/script/detail/variables.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

// Whether version 1 of the rules had this effect, and this optional field of it. It must not even look for any other,
// since the work of looking is one of its rules.
bool is_in_first_version(std::string_view effect, std::string_view field) {
  constexpr auto effects =
      engine::name_list("damage", "drain", "heal", "revive", "dispel", "status", "remove_status", "cleanse",
                        "interrupt", "push", "teleport", "summon", "fire", "place", "restore", "grant", "teach",
                        "change_stat", "experience", "choose", "script");
  constexpr auto fields = engine::name_list("type", "turns", "count", "spread", "direction");
  if (effect.empty()) return std::ranges::count(effects, field) > 0;
  return std::ranges::count(fields, field) > 0 || (effect == "status" && field == "stacks");
}

class EffectTable final : public engine::EffectFields {
 public:
  // Without an effect's name, it is for finding that.
  EffectTable(lua_State* lua, int index, std::string_view effect = {})
      : lua_(lua), index_(index), effect_(effect), pack_(Sandbox::of(lua).world().pack()) {}

  std::span<const std::string_view> asked() const { return asked_; }
  const std::optional<engine::Reference>& chosen_item() const { return chosen_item_; }

  // An effect that has a `by` of its own keeps it.
  engine::EntityId doer() {
    if (std::ranges::count(asked_, "by") > 0 || !has("by")) return engine::EntityId::none;
    const engine::Entity& doer = entity_at(lua_, index_ + 1);
    if (std::holds_alternative<engine::Pickup>(doer.body)) Sandbox::of(lua_).fail("by must be an actor or an object");
    return doer.id;
  }

  bool has(std::string_view field) override {
    return (Sandbox::of(lua_).is_wider() || is_in_first_version(effect_, field)) && !lua_isnil(lua_, fetch(field));
  }

  bool is_true(std::string_view field) override {
    return lua_isboolean(lua_, fetch(field)) && lua_toboolean(lua_, -1) != 0;
  }

  void require_true(std::string_view field) override {
    if (!is_true(field)) Sandbox::of(lua_).fail(std::string(field) + " must be true");
  }

  // An item's table stands for the word "item", and takes the place of the rule's own.
  bool is_word(std::string_view field, std::string_view word) override {
    if (lua_type(lua_, fetch(field)) == LUA_TSTRING) return text_at(lua_, -1, field) == word;
    const engine::Reference* item = word == "item" ? reference_at(lua_, -1) : nullptr;
    if (item == nullptr) return false;
    if (item->serial == 0) {
      fail(field, fmt::format("that is no single item; for one of a stack, write {{{} = 1, item = NAME}}", field));
    }
    chosen_item_ = *item;
    return true;
  }

  void fail(std::string_view /*field*/, const std::string& message) override { Sandbox::of(lua_).fail(message); }

  engine::Formula amount(std::string_view field) override {
    return engine::Formula(number_at(lua_, fetch(field), field));
  }

  engine::Bounded formula(std::string_view field, int least, int most) override {
    return {engine::Formula(number(field, least, most)), least, most};
  }

  engine::VariablePlace variable(std::string_view field) override {
    constexpr auto holders = engine::name_list("self", "target", "giver", "item", "source", "match");
    std::string_view name = text_at(lua_, fetch(field), field);
    engine::VariablePlace place;
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
      push(lua_, name.substr(0, dot));
      place.holder = *engine::from_name<engine::Subject>(holders[choice_at(lua_, -1, "holder", holders)]);
      name.remove_prefix(dot + 1);
    }
    push(lua_, name);
    place.kind = &definition_at(lua_, -1, "variable", pack_.variables);
    return place;
  }

  engine::Formula value_for(std::string_view field, const engine::VariableKind* variable) override {
    if (std::holds_alternative<int>(variable->initial)) return amount(field);
    const engine::Scalar value = scalar_at(lua_, fetch(field), field);
    if (const int* whole = std::get_if<int>(&value)) return engine::Formula(*whole);
    return engine::Formula(
        std::vector<engine::Term>{{.operation = engine::Operation::text, .text = std::get<std::string>(value)}});
  }

  std::vector<engine::Scalar> list(std::string_view field) override { return list_at(lua_, fetch(field), field); }
  std::string tag(std::string_view field) override { return tag_at(lua_, fetch(field)); }
  const engine::Zone* zone(std::string_view field) override { return zone_at(lua_, fetch(field)); }

  const engine::Table* table_of_items(std::string_view field) override {
    const engine::Table* found = table(field, engine::Sort::item);
    if (found != nullptr && found->instant_item != nullptr)
      fail(field,
           fmt::format("that table holds {}, and an instant item cannot be carried", quote(found->instant_item->name)));
    return found;
  }

  const engine::Table* table_of_actors(std::string_view field) override { return table(field, engine::Sort::actor); }

  int number(std::string_view field, int least, int most) override {
    return number_at(lua_, fetch(field), field, least, most);
  }

  std::size_t one_of(std::string_view field, std::span<const std::string_view> names) override {
    return choice_at(lua_, fetch(field), field, names);
  }

  const engine::Ability* item(std::string_view field) override {
    const engine::Ability* item = named(field, "item", pack_.items);
    if (item->instant) Sandbox::of(lua_).fail("an instant item cannot be carried");
    return item;
  }

  const engine::Ability* skill(std::string_view field) override { return named(field, "skill", pack_.skills); }
  const engine::ActorKind* actor(std::string_view field) override { return named(field, "actor", pack_.actors); }
  const engine::DamageType* damage_type(std::string_view field) override {
    return named(field, "damage type", pack_.damage_types);
  }
  const engine::ObjectKind* object(std::string_view field) override { return named(field, "object", pack_.objects); }
  const engine::Prompt* prompt(std::string_view field) override { return named(field, "prompt", pack_.prompts); }
  const engine::Resource* resource(std::string_view field) override {
    return named(field, "resource", pack_.resources);
  }
  const engine::Stat* stat(std::string_view field) override { return named(field, "stat", pack_.stats); }
  const engine::StatusKind* status(std::string_view field) override { return named(field, "status", pack_.statuses); }
  engine::Tile terrain(std::string_view field) override {
    const std::vector<engine::Tile> tiles = pack_.tiles.grounds();
    std::vector<std::string_view> names;
    names.reserve(tiles.size());
    for (const engine::Tile tile : tiles) names.push_back(pack_.tiles.name_of(tile));
    return tiles[choice_at(lua_, fetch(field), "terrain", names)];
  }
  const engine::Script* script(std::string_view /*field*/) override {
    Sandbox::of(lua_).fail("a script cannot apply a script; call its function");
  }

  engine::Variables variables(std::string_view field) override {
    const int values = fetch(field);
    if (!lua_istable(lua_, values)) fail_expecting(lua_, values, field, "a table");
    const std::vector<Key> names = sorted_keys(lua_, values);
    if (std::ssize(names) > engine::limits::variables)
      fail(field, fmt::format("an item may have {} variables", engine::limits::variables));
    engine::Variables given;
    for (const Key& name : names) {
      std::visit([&](auto key) { push(lua_, key); }, name);
      const engine::VariableKind& kind = definition_at(lua_, -1, "variable", pack_.variables);
      lua_gettable(lua_, values);
      set_value(given, kind.name, value_at(lua_, -1, kind));
      lua_pop(lua_, 1);
    }
    return given;
  }

 private:
  // Leaves the field's value in the one stack slot after the table.
  int fetch(std::string_view field) {
    asked_.push_back(field);
    lua_settop(lua_, index_);
    push(lua_, field);
    lua_gettable(lua_, index_);
    return index_ + 1;
  }

  template <class Kind>
  const Kind* named(std::string_view field, std::string_view what, const engine::Catalog<Kind>& catalog) {
    return &definition_at(lua_, fetch(field), what, catalog);
  }

  const engine::Table* table(std::string_view field, engine::Sort sort) {
    if (!Sandbox::of(lua_).is_wider() || !lua_istable(lua_, fetch(field))) return nullptr;
    check_fields(lua_, index_ + 1, engine::name_list("table"));
    lua_getfield(lua_, index_ + 1, "table");
    const engine::Table& found = definition_at(lua_, -1, "table", pack_.tables);
    if (found.sort != sort)
      fail(field, fmt::format("no {} can be drawn from the table {}", name_of(sort), quote(found.name)));
    return &found;
  }

  lua_State* lua_;
  int index_;
  std::string_view effect_;
  const engine::Pack& pack_;
  std::vector<std::string_view> asked_;
  std::optional<engine::Reference> chosen_item_;
};

}  // namespace

engine::request::Affect effect_at(lua_State* lua, int index) {
  luaL_checktype(lua, index, LUA_TTABLE);
  EffectTable fields(lua, index);
  for (const auto& [name, make] : engine::known_effects) {
    if (!fields.has(name)) continue;
    EffectTable own_fields(lua, index, name);
    engine::request::Affect affect{make(own_fields)};
    affect.by = own_fields.doer();
    affect.item = own_fields.chosen_item();
    check_fields(lua, index, own_fields.asked());
    return affect;
  }
  check_fields(lua, index, fields.asked());
  Sandbox::of(lua).fail("an effect looks like {heal = 5}");
}

}  // namespace fray::script
