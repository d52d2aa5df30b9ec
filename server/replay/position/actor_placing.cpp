#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/content/variables.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/formulas/evaluator.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/named_actions.hpp"
#include "fray/replay/position/placer.hpp"

namespace fray::replay {
namespace {

namespace rules = engine::limits;
using content::Node;
using engine::ActionKind;
using engine::Actor;
using engine::Entity;

void add_copies(Actor& actor, engine::Item item, const Node& place) {
  const bool is_a_stack = item.zone == nullptr && item.variables.empty();
  const int copies = is_a_stack ? std::min(item.count, 1) : std::exchange(item.count, 1);
  if (!is_a_stack && std::ranges::count_if(actor.items, &engine::Item::serial) + copies > rules::separate_items)
    return place.fail(fmt::format("an actor has at most {} separate items", rules::separate_items));
  for (int copy = 0; copy < copies; ++copy) insert_item(actor, item);
}

// Text stays text here, since no declaration says what type it has.
engine::VariableValue any_value_in(const Node& node) {
  if (node.is_list()) return content::read_list(node);
  if (node.is_text()) return node.raw_text().value_or("");
  return node.number(-rules::hp, rules::hp).value_or(0);
}

}  // namespace

void Placer::read_skills(Fields& fields, Entity& entity) const {
  Actor& actor = entity.actor();
  const Node skills = fields.optional("skills");
  if (skills) actor.slots.clear();
  for (const Node& name : skills.items(rules::skill_slots)) {
    if (const engine::Ability* skill = name.reference("skill", world_.pack().skills)) actor.slots.push_back({skill});
  }
  for (const auto& [skill, turns] : fields.optional("cooldowns").entries(rules::skill_slots)) {
    if (const auto slot = slot_named(actor, turns, skill)) actor.slots[*slot].cooldown = count_in(turns).value_or(0);
  }
  for (const Node& node : fields.optional("windups").items(limits::script_count)) {
    node.fields([&](Fields& parts) {
      const std::optional<std::string> skill = parts.required("skill").raw_text();
      const std::optional<int> slot = skill ? slot_named(actor, node["skill"], *skill) : std::nullopt;
      const engine::Aim aim{cell_in(parts.optional("at")).value_or(entity.at), id_in(parts.optional("target")),
                            parts.optional("dir").choice<engine::Direction>("direction")};
      const engine::Tick fires = present_of(world_, entity) + count_in(parts.required("in")).value_or(0);
      if (slot) actor.windups.push_back({*slot, aim, fires});
    });
  }
}

void Placer::read_items(const Node& node, Actor& actor, const engine::Zone* zone) const {
  if (!node) return;
  std::erase_if(actor.items, [&](const engine::Item& item) { return item.zone == zone; });
  const engine::Catalog<engine::Ability>& kinds = world_.pack().items;
  if (node.is_object()) {
    for (const auto& [name, count] : node.entries(limits::script_count)) {
      if (const engine::Ability* kind = count.look_up("item", name, kinds))
        add_copies(actor, {kind, count.number(0, rules::item_count).value_or(0), zone, 0, kind->variables}, count);
    }
    return;
  }
  for (const Node& entry : node.items(limits::script_count)) {
    spell_out(entry, "item", [&](const Node& name, Fields& fields) {
      const engine::Ability* kind = name.reference("item", kinds);
      engine::Item item{kind, fields.optional("count").number(1, rules::item_count).value_or(1), zone};
      if (kind != nullptr) item.variables = kind->variables;
      read_variables(fields, item.variables);
      if (kind != nullptr) add_copies(actor, std::move(item), entry);
    });
  }
}

void Placer::read_status(const Node& node, Entity& entity) const {
  spell_out(node, "status", [&](const Node& name, Fields& fields) {
    engine::StatusInstance status{.kind = name.reference("status", world_.pack().statuses),
                                  .by = id_in(fields.optional("by")),
                                  .turns = fields.optional("turns").number(1, rules::hp),
                                  .stacks = fields.optional("stacks").number(1, rules::stacks).value_or(1),
                                  .is_of_aura = flag_in(fields.optional("aura"))};
    const bool is_lasting = flag_in(fields.optional("lasting"));
    const std::optional<int> shield = count_in(fields.optional("shield"));
    if (status.kind == nullptr) return;
    std::vector<engine::StatusInstance>& statuses = entity.actor().statuses;
    const auto borne = std::ranges::find(statuses, status.kind, &engine::StatusInstance::kind);
    status.trait = borne != statuses.end() && borne->trait;
    if (borne != statuses.end() && !status.trait) return name.fail(R"(this status is given twice; give it "stacks")");
    if (!status.turns && status.kind->turns && !is_lasting && !status.is_of_aura)
      status.turns = std::max(*status.kind->turns, 1);
    if (status.trait) status.turns.reset();
    if (status.kind->shield)
      status.shield = shield ? *shield : estimating(world_).amount(*status.kind->shield, {entity, entity});
    (status.trait ? *borne : statuses.emplace_back()) = status;
  });
}

void Placer::read_prompt(const Node& node, Actor& actor) const {
  spell_out(node, "prompt", [&](const Node& name, Fields& fields) {
    engine::OpenPrompt open{name.reference("prompt", world_.pack().prompts)};
    const std::vector<Node> options = fields.optional("options").items(limits::script_count);
    if (open.prompt == nullptr) return;
    std::vector<std::string_view> titles;
    titles.reserve(open.prompt->options.size());
    for (const engine::Option& option : open.prompt->options) titles.emplace_back(name_for(option));
    for (const Node& option : options) {
      if (open.prompt->is_of_reserve) {
        open.candidates.push_back(actor_in(option));
      } else if (option.is_text()) {
        open.offered.push_back(static_cast<int>(option.one_of("option", titles).value_or(0)));
      } else {
        open.offered.push_back(option.number(0, static_cast<int>(titles.size()) - 1).value_or(0));
      }
    }
    if (open.prompt->is_of_reserve && options.empty())
      node.fail(R"(this prompt needs actors in reserve as its "options")");
    actor.prompts.push_back(std::move(open));
  });
}

void Placer::read_errand(const Node& node, const Entity& entity) {
  if (node && !entity.seat) return node.fail("only an actor with a seat runs errands");
  spell_out(node, "kind", [&](const Node& name, Fields& fields) {
    constexpr auto kinds = engine::name_list("travel", "rest", "explore", "follow");
    const std::optional<std::size_t> place = name.one_of("errand", kinds);
    const ActionKind kind = place ? engine::from_name<ActionKind>(kinds.at(*place)).value() : ActionKind::rest;
    engine::Errand errand{
        .actor = entity.id,
        .goal = cell_in(kind == ActionKind::travel ? fields.required("at") : fields.optional("at")),
        .turns = count_in(fields.optional("turns")).value_or(0),
        .hp = count_in(fields.optional("hp")).value_or(entity.actor().ledger.hp()),
        .foes_in_view = count_in(fields.optional("foes_in_view")).value_or(0),
        .prompts = count_in(fields.optional("prompts")).value_or(0),
        .was_recovered = flag_in(fields.optional("recovered")),
        .waited = count_in(fields.optional("waited")).value_or(0),
        .explores = kind == ActionKind::explore,
        .leader = kind == ActionKind::follow ? id_in(fields.required("target")) : engine::EntityId::none};
    for (const Node& cell : fields.optional("route").items(limits::script_count))
      errand.route.push_back(cell_in(cell).value_or(entity.at));
    std::ranges::reverse(errand.route);
    world_[*entity.seat].errands.push_back(std::move(errand));
  });
}

void Placer::read_variables(Fields& fields, engine::Variables& variables) const {
  for (const auto& [name, value] : fields.optional("undeclared").entries(rules::variables)) {
    const engine::VariableKind* kind = find_named(world_.pack().variables, name);
    engine::VariableValue read = any_value_in(value);
    if (kind != nullptr && kind->initial.index() != read.index())
      value.fail("the pack declares this with another type");
    set_value(variables, name, std::move(read));
  }
  content::read_variables(fields.optional("variables"), world_.pack(), content::Undeclared::refused, variables);
}

}  // namespace fray::replay
