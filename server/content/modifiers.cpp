#include "fray/content/modifiers.hpp"

#include "fray/content/values.hpp"

namespace fray::content {
namespace {

using engine::Method;
using engine::Modified;
using engine::Operation;
using engine::Party;
using engine::Property;
using engine::Subject;
using engine::Term;

std::optional<Method> read_method(Fields& fields) {
  std::vector<Method> named;
  for (const std::string_view name : engine::all_names<Method>) {
    if (fields.optional(name)) named.push_back(*engine::from_name<Method>(name));
  }
  if (named.size() == 1) return named.front();
  fields.object().fail(R"(a modifier has one of "add", "multiply", "replace", "redirect", "stop" and "absorb")");
  return {};
}

void read_what_it_does(const Node& node, const engine::Pack& pack, Setting setting, engine::Modifier& modifier) {
  const bool is_of_odds = modifier.of == Modified::hit || modifier.of == Modified::critical;
  switch (modifier.method) {
    case Method::stop:
      if (!node.is_true()) node.fail_expecting("true");
      return;
    case Method::redirect:
      modifier.to =
          static_cast<Subject>(node.one_of("actor", engine::name_list("self", "target", "giver")).value_or(0));
      if (is_of_odds) node.fail("only an amount of HP can be redirected");
      if (modifier.to == Subject::giver && !setting.has_status) node.fail("only a status has a giver");
      return;
    case Method::absorb:
      modifier.resource = node.reference("resource", pack.resources);
      if (modifier.of != Modified::damage || modifier.party != Party::taking)
        node.fail("only damage that is being taken can be absorbed");
      return;
    default:
      break;
  }
  const LonePercent percent = is_of_odds ? LonePercent::itself : LonePercent::of_amount;
  modifier.value = (modifier.method == Method::multiply ? read_factor(node, pack, setting)
                                                        : read_formula(node, pack, {setting, percent}))
                       .value_or(engine::Formula());
}

Term stat_of_self(const engine::Stat& stat) {
  return {.operation = Operation::read, .property = Property::stat, .what = &stat};
}

}  // namespace

void read_modifiers(const Node& list, const engine::Pack& pack, Setting setting, std::optional<Party> usual,
                    std::vector<engine::Modifier>& modifiers) {
  setting.is_modifier = true;
  for (const Node& entry : list.items(engine::limits::modifiers)) {
    entry.fields([&](Fields& fields) {
      engine::Modifier modifier;
      const Node when = usual ? fields.optional("when") : fields.required("when");
      modifier.party = when.choice<Party>("party").value_or(usual.value_or(Party::taking));
      const Node of = fields.optional("of");
      modifier.of = of.choice<Modified>("amount").value_or(Modified::damage);
      if (usual && modifier.of != Modified::damage) of.fail("a damage type modifies only damage");
      modifier.tag = read_tag(fields.optional("tag"), pack);
      modifier.condition = read_formula(fields.optional("if"), pack, {setting});
      const std::optional<int> order = fields.optional("order").number(0, limits::modifier_order);
      const std::optional<Method> method = read_method(fields);
      if (!method) return;
      modifier.method = *method;
      modifier.order = order.value_or(engine::order_of::method(*method));
      read_what_it_does(fields.optional(engine::name_of(*method)), pack, setting, modifier);
      modifiers.push_back(std::move(modifier));
    });
  }
}

// Armour below 0 adds to damage, but not to none.
engine::Modifier armor_of(const engine::Stat& stat) {
  return {.method = Method::add,
          .order = engine::order_of::armor,
          .condition = engine::Formula(std::vector<Term>{{.operation = Operation::read, .property = Property::amount}}),
          .value = engine::Formula(
              {{.number = 0}, stat_of_self(stat), {.operation = Operation::subtract, .operands = {0, 1}}}),
          .credited = &stat};
}

engine::Modifier resistance_of(const engine::Stat& stat) {
  return {.method = Method::multiply,
          .order = engine::order_of::resistance,
          .value = engine::Formula({{.number = 100},
                                    stat_of_self(stat),
                                    {.operation = Operation::subtract, .operands = {0, 1}},
                                    {.operation = Operation::divide, .operands = {2, 0}}}),
          .credited = &stat};
}

engine::Modifier shield_modifier() {
  return {.method = Method::absorb, .order = engine::order_of::method(Method::absorb)};
}

}  // namespace fray::content
