#include "fray/replay/named_actions.hpp"

#include <nlohmann/json.hpp>

#include "fray/engine/model/effect.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/seat_turn.hpp"
#include "fray/protocol/request_reading.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/skill_names.hpp"
#include "fray/view/actions.hpp"

namespace fray::replay {
namespace {

using content::Node;
using engine::ActionKind;
using engine::EntityId;
using engine::Seat;
using nlohmann::json;
using nlohmann::ordered_json;

constexpr std::array action_fields{"dir",    "slot",  "skill",  "item", "actor", "target", "at",
                                   "option", "slots", "skills", "aim",  "zone",  "index",  "into"};

// The rules would only refuse a typing slip, and so let it pass where a refusal is expected.
void check_item_names(const Node& action, const engine::Pack& pack) {
  action["item"].reference("item", pack.items);
  for (const char* field : {"zone", "into"}) {
    const std::optional<std::string> name = action[field].raw_text();
    if (name && name != engine::bag_name) action[field].look_up("zone", *name, pack.zones);
  }
}

std::optional<int> slot_of(const Node& skill, const engine::Actor& caster) {
  const std::optional<std::string> name = skill.raw_text();
  return name ? slot_named(caster, skill, *name) : std::nullopt;
}

bool is_a_title(const Node& option) {
  return option.is_text() && option.raw_text()->find_first_not_of("0123456789") != std::string::npos;
}

int option_of(const Node& option, const engine::Actor& chooser, const engine::World& world, const Names& names) {
  if (chooser.prompts.empty()) return option.fail(chooser.kind->name + " has no prompt to answer"), 0;
  const engine::OpenPrompt& open = chooser.prompts.front();
  if (open.prompt->is_of_reserve) {
    const auto id = find_entity(option, world, names);
    const auto found = std::ranges::find(open.candidates, id.value_or(EntityId::none));
    if (id && found == open.candidates.end()) option.fail("that actor is not on offer");
    return static_cast<int>(found - open.candidates.begin());
  }
  std::vector<std::string_view> titles;
  titles.reserve(open.size());
  for (int place = 0; place < open.size(); ++place) titles.emplace_back(name_for(open[place]));
  return static_cast<int>(option.one_of("option", titles).value_or(0));
}

// For an action that names none.
EntityId usual_actor(const engine::World& world, Seat seat) {
  if (const engine::OpenTurn* turn = world.turn_of(seat)) return turn->actor;
  return world[seat].actors.empty() ? EntityId::none : world[seat].actors.front();
}

void translate(const Node& action, Seat seat, const engine::World& world, const Names& names, json& wire) {
  action.fields([](content::Fields& fields) {
    fields.required("kind");
    for (const char* name : action_fields) fields.optional(name);
  });
  check_item_names(action, world.pack());
  EntityId caster = usual_actor(world, seat);
  for (const std::string field : {"actor", "target"}) {
    const auto id = find_entity(action[field], world, names);
    if (!id) continue;
    if (field == "actor") caster = *id;
    wire[field] = id_known_to(seat, world, *id);
  }
  if (const auto id = action["at"].is_text() ? find_entity(action["at"], world, names) : std::nullopt) {
    const engine::Entity* there = world.find(*id);
    if (there == nullptr) return action["at"].fail("it has left the battle");
    wire["at"] = {there->at.x, there->at.y};
  }
  if (action.has("skill") && action.has("slot")) action.fail(R"(give a "skill" or a "slot", not both)");
  if (action.has("skills") && action.has("slots")) action.fail(R"(give "skills" or "slots", not both)");
  const engine::Entity* entity = world.find(caster);
  if (entity == nullptr || !entity->is_actor()) return;
  const engine::Actor& actor = entity->actor();
  if (const auto slot = slot_of(action["skill"], actor)) wire["slot"] = *slot;
  for (const Node& skill : action["skills"].items(engine::limits::skill_slots))
    wire["slots"].push_back(slot_of(skill, actor).value_or(0));
  if (is_a_title(action["option"])) wire["option"] = option_of(action["option"], actor, world, names);
}

// Whose action it is, in true ids.
EntityId actor_of(const engine::Command& command, const engine::World& world) {
  const engine::Action& action = command.action;
  if (action.actor != EntityId::none) return id_behind(world, world.team_of(command.seat), action.actor);
  const bool is_a_cancel_now =
      action.kind == ActionKind::cancel && !command.queue && world.turn_of(command.seat) != nullptr;
  return is_a_cancel_now ? actor_for(world, command.seat, action) : usual_actor(world, command.seat);
}

ordered_json option_chosen(int place, const engine::Entity* chooser, const Namer& name) {
  if (chooser == nullptr || !chooser->is_actor() || chooser->actor().prompts.empty()) return place;
  const engine::OpenPrompt& open = chooser->actor().prompts.front();
  if (place < 0 || place >= open.size()) return place;
  if (!open.prompt->is_of_reserve) return named_option(*open.prompt, open[place], place);
  const ordered_json candidate = name(open.candidate(place));
  return candidate.is_string() ? candidate : ordered_json(place);
}

}  // namespace

std::vector<std::string> slot_names(const engine::Actor& actor) {
  std::vector<std::string> names;
  for (auto slot = actor.slots.begin(); slot != actor.slots.end(); ++slot) {
    const auto earlier = std::ranges::count(actor.slots.begin(), slot, slot->skill, &engine::Slot::skill);
    names.push_back(slot->skill->name + (earlier > 0 ? " #" + std::to_string(earlier + 1) : ""));
  }
  return names;
}

std::optional<int> slot_named(const engine::Actor& actor, const Node& place, std::string_view name) {
  const std::vector<std::string> names = slot_names(actor);
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return static_cast<int>(found - names.begin());
  place.fail_unknown("skill of " + actor.kind->name, name, std::vector<std::string_view>(names.begin(), names.end()));
  return {};
}

std::optional<engine::Action> read_named_action(const Node& action, Seat seat, const engine::World& world,
                                                const Names& names) {
  json wire = action.is_text() ? json{{"kind", *action.value()}} : *action.value();
  if (!action.is_text() && !action.passes([&] { translate(action, seat, world, names, wire); })) return {};
  try {
    return view::read_action(protocol::parse_action(wire));
  } catch (const protocol::Error& fault) {
    action.fail(fault.what());
    return {};
  }
}

ordered_json named_action(const engine::Command& command, const engine::World& world, const Namer& name) {
  const engine::Action& action = command.action;
  std::string text;
  JsonWriter out(text);
  view::write_action(out, action);
  const ordered_json wire = ordered_json::parse(text);
  std::vector<std::string> skills = skills_in(command, world);
  const EntityId actor = actor_of(command, world);
  const engine::Entity* user = world.find(actor);
  const std::vector<std::string> slots =
      user != nullptr && user->is_actor() ? slot_names(user->actor()) : std::vector<std::string>();
  const std::vector<int> used = action.kind == ActionKind::hold ? action.slots : std::vector{action.slot};
  for (std::size_t index = 0; index < std::min(skills.size(), used.size()); ++index) {
    if (!skills[index].empty() && used[index] >= 0 && used[index] < std::ssize(slots))
      skills[index] = slots[used[index]];
  }
  const bool knows_skills = !skills.empty() && std::ranges::count(skills, "") == 0;

  ordered_json named;
  for (const auto& [field, value] : wire.items()) {
    if (field == "slot" && knows_skills) {
      named["skill"] = skills.front();
    } else if (field == "slots" && knows_skills) {
      named["skills"] = skills;
    } else if (field == "target") {
      const EntityId target = id_behind(world, world.team_of(command.seat), action.target);
      named[field] = target > EntityId::none ? name(target) : ordered_json(engine::limits::endless);
    } else if (field == "option" && !command.queue) {
      named[field] = option_chosen(action.option, world.find(actor), name);
    } else if (field != "actor") {
      named[field] = value;
    }
  }
  const bool is_said = action.actor != EntityId::none || actor != usual_actor(world, command.seat);
  if (is_said && actor > EntityId::none && world[command.seat].actors.size() > 1) named["actor"] = name(actor);
  return named.size() == 1 ? named["kind"] : named;
}

std::string_view name_for(const engine::Option& option) {
  const engine::Definition* gift = option.effects.empty() ? nullptr : option.effects.front().effect->gift();
  return option.title.empty() && gift != nullptr ? gift->name : option.title;
}

ordered_json named_option(const engine::Prompt& prompt, const engine::Option& option, int number) {
  const std::string_view name = name_for(option);
  const bool has_a_word = name.find_first_not_of("0123456789") != std::string::npos;
  if (!has_a_word || std::ranges::count(prompt.options, name, name_for) > 1) return number;
  return name;
}

}  // namespace fray::replay
