#include "fray/content/conditions.hpp"

#include <algorithm>

#include "fray/content/scripts.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"

namespace fray::content {
namespace {

using engine::ActionKind;

constexpr auto restrictable = engine::name_list("move", "attack", "wait", "cast", "use", "pick_up", "drop", "put",
                                                "give", "stairs", "choose", "march");

std::string read_sentence(const Node& node) {
  const std::string sentence = node.label(limits::sentence_characters).value_or("");
  return sentence.empty() ? std::string(engine::usual_refusal) : sentence;
}

void read_condition(Fields& fields, const engine::Pack& pack, Setting setting, engine::Condition& condition) {
  const Node formula = fields.optional("if");
  const Node script = fields.optional("script");
  if (formula && script) script.fail(R"(a condition has "if" or "script", not both)");
  condition.formula = read_formula(formula, pack, {.setting = setting, .may_roll = false});
  condition.script = read_script(script, pack);
  if (script) condition.arguments = read_arguments(fields.optional("args"), pack);
  condition.refusal = read_sentence(fields.optional("else"));
}

}  // namespace

std::vector<engine::Condition> read_conditions(const Node& list, const engine::Pack& pack, Setting setting) {
  std::vector<engine::Condition> conditions;
  for (const Node& entry : list.items(engine::limits::conditions)) {
    entry.fields([&](Fields& fields) { read_condition(fields, pack, setting, conditions.emplace_back()); });
    if (entry.is_object() && !entry.has("if") && !entry.has("script"))
      entry.fail(R"(a condition looks like {"if": "hp > 10", "else": "you are too weak"})");
  }
  return conditions;
}

void read_restrictions(const Node& list, const engine::Pack& pack, Setting setting,
                       std::vector<engine::Restriction>& restrictions) {
  for (const Node& entry : list.items(engine::limits::conditions)) {
    entry.fields([&](Fields& fields) {
      engine::Restriction& restriction = restrictions.emplace_back();
      read_condition(fields, pack, setting, restriction);
      restriction.tag = read_tag(fields.optional("tag"), pack);
      for (const Node& name : fields.required("actions").items(restrictable.size())) {
        if (const auto place = name.one_of("action", restrictable))
          restriction.actions.add(*engine::from_name<ActionKind>(restrictable[*place]));
      }
    });
  }
}

void read_actions(const Node& node, engine::ActorKind& actor) {
  for (const auto& [name, value] : node.entries(restrictable.size())) {
    if (std::ranges::count(restrictable, name) == 0) {
      value.fail_unknown("action", name, restrictable);
      continue;
    }
    const ActionKind kind = *engine::from_name<ActionKind>(name);
    const std::string word = value.is_text() ? lower_case(*value.raw_text()) : "";
    const bool is_sentence = value.is_text() && word != "true" && word != "false";
    if (value.is_text() ? word == "true" : value.flag().value_or(true)) {
      actor.can_give |= kind == ActionKind::give;
      continue;
    }
    engine::Restriction& lacking = actor.passives.restrictions.emplace_back();
    lacking.actions.add(kind);
    lacking.refusal = is_sentence ? read_sentence(value) : "this actor cannot " + default_title(name);
  }
}

}  // namespace fray::content
