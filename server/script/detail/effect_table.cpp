#include "fray/script/detail/effect_table.hpp"

#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

class EffectTable final : public engine::EffectFields {
 public:
  EffectTable(lua_State* lua, int index) : lua_(lua), index_(index), pack_(Sandbox::of(lua).world().pack()) {}

  std::span<const std::string_view> asked() const { return asked_; }

  bool has(std::string_view field) override { return !lua_isnil(lua_, fetch(field)); }
  bool is_true(std::string_view field) override {
    return lua_isboolean(lua_, fetch(field)) && lua_toboolean(lua_, -1) != 0;
  }

  void require_true(std::string_view field) override {
    if (!is_true(field)) Sandbox::of(lua_).fail(std::string(field) + " must be true");
  }

  bool is_word(std::string_view field, std::string_view word) override {
return lua_type(lua_, fetch(field)) == LUA_TSTRING && text_at(lua_, -1, field) == word;
}

void fail(std::string_view /*field*/, const std::string& message) override { Sandbox::of(lua_).fail(message); }

engine::Formula amount(std::string_view field) override { return engine::Formula(number_at(lua_, fetch(field), field)); }

engine::Bounded formula(std::string_view field, int least, int most) override {
return {engine::Formula(number(field, least, most)), least, most};
}

engine::VariablePlace variable(std::string_view /*field*/) override { refuse_variables(); }
engine::Formula value_for(std::string_view /*field*/, const engine::VariableKind* /*variable*/) override { refuse_variables(); }
std::vector<engine::Scalar> list(std::string_view /*field*/) override { refuse_variables(); }
std::string tag(std::string_view field) override { return std::string(text_at(lua_, fetch(field), field)); }

const engine::Zone* zone(std::string_view field) override {
return is_word(field, engine::bag_name) ? nullptr : named(field, "zone", pack_.zones);
}

const engine::Table* table_of_items(std::string_view /*field*/) override { return nullptr; }
const engine::Table* table_of_actors(std::string_view /*field*/) override { return nullptr; }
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
  const engine::Script* script(std::string_view /*field*/) override { refuse_nesting(); }
  std::vector<engine::Variable> variables(std::string_view /*field*/) override { refuse_nesting(); }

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

  [[noreturn]] void refuse_variables() { Sandbox::of(lua_).fail("a script changes a variable with fray.set"); }
[[noreturn]] void refuse_nesting() { Sandbox::of(lua_).fail("a script cannot apply a script; call its function"); }

  lua_State* lua_;
  int index_;
  const engine::Pack& pack_;
  std::vector<std::string_view> asked_;
};

}  // namespace

std::shared_ptr<const engine::Effect> effect_at(lua_State* lua, int index) {
  luaL_checktype(lua, index, LUA_TTABLE);
  EffectTable fields(lua, index);
  for (const auto& [name, make] : engine::known_effects) {
    if (!fields.has(name)) continue;
    EffectTable own_fields(lua, index);
    std::shared_ptr<const engine::Effect> effect = make(own_fields);
    check_fields(lua, index, own_fields.asked());
    return effect;
  }
  check_fields(lua, index, fields.asked());
  Sandbox::of(lua).fail("an effect looks like {heal = 5}");
}

}  // namespace fray::script
