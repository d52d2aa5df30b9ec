#include "fray/replay/difference.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "fray/replay/reader.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

const json nothing;

const json& member(const json& object, std::string_view name) {
  const auto found = object.find(name);
  return found == object.end() ? nothing : *found;
}

const json& item(const json& list, std::size_t index) {
  return list.is_array() && index < list.size() ? list[index] : nothing;
}

std::string shown(const json& value) {
  constexpr std::size_t longest_bytes = 160;
  const std::string text = value.is_null() ? "nothing" : value.dump();
  return printable(text.substr(0, longest_bytes)) + (text.size() > longest_bytes ? "..." : "");
}

std::string change(std::string_view what, const json& was, const json& now) {
  return fmt::format("{} was {}, is now {}", printable(what), shown(was), shown(now));
}

// Goes down to the field that differs. Lists of numbers, such as cells, read better whole.
std::string first_change(const std::string& path, const json& was, const json& now) {
  const auto under = [&](const std::string& key) { return path.empty() ? key : path + '.' + key; };
  if (was.is_object() && now.is_object()) {
    for (const json* side : {&was, &now}) {
      for (const auto& field : side->items()) {
        const std::string& key = field.key();
        if (member(was, key) != member(now, key)) return first_change(under(key), member(was, key), member(now, key));
      }
    }
  }
  if (item(was, 0).is_object() && item(now, 0).is_object()) {
    for (std::size_t i = 0; i < std::max(was.size(), now.size()); ++i) {
      if (item(was, i) != item(now, i)) return first_change(under(std::to_string(i)), item(was, i), item(now, i));
    }
  }
  return change(path, was, now);
}

std::string subject(const json& event, const engine::World& world) {
  std::string name = event.at("event");
  const json& id = member(event.contains("entity") ? event["entity"] : event, "id");
  const engine::Entity* entity = id.is_number_integer() ? world.find(id.get<engine::EntityId>()) : nullptr;
  if (entity == nullptr) return name;
  return fmt::format("{} of {} #{}", name, entity->actor().kind->name, id.dump());
}

}  // namespace

std::optional<Difference> first_difference(std::string_view was_line, std::string_view now_line,
                                           const engine::World& world) {
  const json was = parse_untrusted(was_line);
  const json now = json::parse(now_line);
  const json& old_events = member(was, "events");
  const json& new_events = member(now, "events");
  for (std::size_t i = 0; i < std::max(old_events.size(), new_events.size()); ++i) {
    const json& old_event = item(old_events, i);
    const json& new_event = item(new_events, i);
    if (old_event == new_event) continue;
    if (new_event.is_null() || member(old_event, "event") != member(new_event, "event")) {
      return Difference{change(fmt::format("event {}", i + 1), old_event, new_event)};
    }
    return Difference{
        fmt::format("event {}, {}: {}", i + 1, subject(new_event, world), first_change("", old_event, new_event))};
  }
  if (member(was, "tick") != now["tick"]) return Difference{change("the tick", member(was, "tick"), now["tick"])};
  if (member(was, "digest") == now["digest"]) return {};
  return Difference{"the events agree, but " + change("the state's digest", member(was, "digest"), now["digest"]),
                    true};
}

}  // namespace fray::replay
