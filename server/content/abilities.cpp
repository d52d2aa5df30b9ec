#include "fray/content/amounts.hpp"
#include "fray/content/definitions.hpp"
#include "fray/content/limits.hpp"

namespace fray::content {
namespace {

class EffectEntry final : public engine::EffectFields {
 public:
  explicit EffectEntry(Fields& fields) : fields_(fields) {}

  engine::Amount amount(std::string_view field) override {
    return read_amount(fields_.required(field)).value_or(engine::Amount{});
  }

 private:
  Fields& fields_;
};

std::unique_ptr<engine::Effect> read_effect(const Node& node) {
  std::unique_ptr<engine::Effect> effect;
  const auto names_it = [&](const auto& known) { return node.has(known.first); };
  const auto named = std::ranges::count_if(engine::known_effects, names_it);
  if (named == 1) {
    node.fields([&](Fields& fields) {
      EffectEntry entry(fields);
      effect = std::ranges::find_if(engine::known_effects, names_it)->second(entry);
    });
  } else if (named > 1) {
    node.fail("one entry holds one effect; give each its own entry in the list");
  } else if (const auto entries = node.entries(limits::definitions); !entries.empty()) {
    node.fail_unknown("effect", entries.front().first, Node::keys_of(engine::known_effects));
  } else if (node.is_object()) {
    node.fail(R"(an effect looks like {"heal": "2d6"})");
  }
  return effect;
}

void read_ability(Fields& fields, engine::Ability& ability) {
  ability.cost = fields.optional("cost").number(0, engine::limits::energy).value_or(ability.cost);
  fields.optional("target").one_of("target", engine::name_list("self"));
  for (const Node& entry : fields.required("effects").items(limits::effects)) {
    auto effect = read_effect(entry);
    if (!effect) continue;
    if (ability.cancellable && effect->rolls_dice()) {
      entry.fail("a cancellable skill may not roll dice when cast, or cancelling would be a reroll");
    }
    ability.effects.push_back(std::move(effect));
  }
}

}  // namespace

void read_skill(Fields& fields, const engine::Pack& /*pack*/, engine::Ability& skill) {
  const Node cancellable = fields.optional("cancellable");
  skill.cancellable = cancellable.flag().value_or(false);
  if (skill.cancellable) skill.cost = 0;
  read_ability(fields, skill);
  if (skill.cancellable && skill.cost != 0)
    cancellable.fail("a cancellable skill is a free action, so its cost must be 0");
}

void read_item(Fields& fields, const engine::Pack& /*pack*/, engine::Ability& item) { read_ability(fields, item); }

}  // namespace fray::content
