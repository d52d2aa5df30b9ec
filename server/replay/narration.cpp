#include "fray/replay/narration.hpp"

#include <ranges>

#include <fmt/core.h>

#include "fray/replay/json_access.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

// `{field}` stands for its value, and a part in brackets is left out if the event lacks its field. An event that is not
// here is shown as JSON, and one with no words is left out of logs.
constexpr auto phrases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"started", ""},
    {"tick", ""},
    {"turn", ""},
    {"turn_ended", ""},
    {"settled", ""},
    {"changed", ""},
    {"revised", ""},
    {"orders", ""},
    {"moved", "{id} moves to {to}"},
    {"flew", "{id} turns at {at}"},
    {"door_opened", "the door at {at} opens"},
    {"attacked", "{id} strikes {target}"},
    {"missed", "{id} is missed[ by {by}]"},
    {"cast", "{id} casts {skill}[ on {target}][ at {at}][ to the {dir}]"},
    {"fired", "the {skill} of {id} takes effect"},
    {"cancelled", "{id} cancels {skill}"},
    {"interrupted", "the {skill} of {id} is interrupted"},
    {"dispelled", "[{skill} ]is dispelled from {id}"},
    {"used", "{id} uses {item}"},
    {"picked_up", "{id} picks up {count} {item}"},
    {"dropped", "{id} drops {count} {item}"},
    {"died", "{id} dies"},
    {"revived", "{id} is revived"},
    {"status_added", "{id} gains {status}"},
    {"status_ended", "{id} loses {status}"},
    {"level_up", "{id} reaches level {level}"},
    {"chose", "{id} chooses option {option} of {prompt}"},
    {"spawned", "{entity} appears"},
    {"removed", "{id} is gone"},
    {"wave", "wave {wave} comes"},
    {"seat", "seat {seat} is now: {control}"},
    {"timed_out", "seat {seat} runs out of time"},
    {"dequeued", "a queued command of seat {seat} is {fate}"},
    {"halted", "{id} halts: {reason}"},
    {"awaits_continue", "awaiting a continue: {awaits}"},
    {"custom", "a script says {name}[: {data}]"},
    {"script_failed", "the script {script} fails"},
    {"finished", "the match ends ({reason})[; {winner} wins]"},
});

std::string value_of(const json& event, std::string_view field, const Names& names) {
  const json& value = member(event, field);
  if (field == "id" || field == "target" || field == "by") return names.of(value);
  if (field == "entity") return names.of(member(value, "id"));
  return value.is_string() ? printable(value.get_ref<const std::string&>()) : shown(value);
}

std::string fill_in(std::string_view phrase, const json& event, const Names& names) {
  std::string text;
  for (std::size_t at = 0; at < phrase.size(); ++at) {
    if (phrase[at] != '{' && phrase[at] != '[') {
      if (phrase[at] != ']') text += phrase[at];
      continue;
    }
    const std::size_t open = phrase.find('{', at);
    const std::size_t close = phrase.find('}', at);
    const std::string_view field = phrase.substr(open + 1, close - open - 1);
    if (at == open) {
      text += value_of(event, field, names);
      at = close;
    } else if (member(event, field).is_null()) {
      at = phrase.find(']', at);
    }
  }
  return text;
}

std::optional<std::string_view> phrase_for(const json& event) {
  const json& name = member(event, "event");
  if (!name.is_string()) return {};
  const auto* found = std::ranges::find(phrases, std::string_view(name.get_ref<const std::string&>()),
                                        &decltype(phrases)::value_type::first);
  return found == phrases.end() ? std::nullopt : std::optional(found->second);
}

template <class... Kinds>
std::vector<std::string_view> names_in(std::type_identity<std::variant<Kinds...>> /*all*/) {
  return {Kinds::name...};
}

}  // namespace

void Names::learn(const engine::World& world) {
  // Choosing a class deploys the battle afresh, with the same ids.
  if (world.phase == engine::Phase::waiting) kinds_.clear();
  // Newcomers join at the end.
  for (const engine::Entity& entity : std::views::reverse(world.entities)) {
    const auto [place, is_new] = kinds_.try_emplace(number_of(entity.id));
    if (!is_new) break;
    if (entity.is_actor()) place->second = entity.actor().kind->name;
    if (const auto* object = std::get_if<engine::Object>(&entity.body)) place->second = object->kind->name;
    if (const auto* pickup = std::get_if<engine::Pickup>(&entity.body)) place->second = pickup->item->name;
  }
}

void Names::learn(const json& events) {
  for (const json& event : events) {
    const json& id = member(member(event, "entity"), "id");
    const json& kind = member(member(event, "entity"), "kind");
    if (id.is_number_integer() && kind.is_string()) kinds_[id] = kind;
  }
}

std::string Names::of(const json& id) const {
  const auto found = id.is_number_integer() ? kinds_.find(id) : kinds_.end();
  return found == kinds_.end() ? '#' + shown(id) : fmt::format("{} #{}", printable(found->second), found->first);
}

std::string narrate_factor(const json& factor, const Names& names) {
  std::string text = fill_in("{effect} {applied}[ {type}] from {source}[ {name}][ of {by}]", factor, names);
  if (member(factor, "asked") != member(factor, "applied")) text += fill_in(", {asked} asked", factor, names);
  text += fill_in("[, {absorbed} absorbed]", factor, names);
  for (const char* flag : {"critical", "blocked"}) {
    if (member(factor, flag) == true) text += fmt::format(", {}", flag);
  }
  return text + fill_in(" -> {hp} HP", factor, names);
}

std::string narrate_event(const json& event, const Names& names) {
  if (member(event, "event") == "hp") return value_of(event, "id", names) + ": " + narrate_factor(event, names);
  const std::string_view phrase = phrase_for(event).value_or("");
  return phrase.empty() ? shown(event) : fill_in(phrase, event, names);
}

std::vector<std::string> narrate_events(const json& events, const Names& names) {
  std::vector<std::string> lines;
  for (const json& event : events) {
    const std::optional<std::string_view> phrase = phrase_for(event);
    if (!phrase || !phrase->empty()) lines.push_back(narrate_event(event, names));
  }
  return lines;
}

std::vector<std::string_view> event_names() { return names_in(std::type_identity<engine::Event>()); }

}  // namespace fray::replay
