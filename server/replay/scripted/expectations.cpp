#include "fray/replay/scripted/expectations.hpp"

#include <fmt/format.h>

#include "fray/protocol/shapes.hpp"
#include "fray/replay/authors_state.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/scripted/pattern.hpp"
#include "fray/view/field_writer.hpp"
#include "fray/view/previews.hpp"
#include "fray/view/view.hpp"

namespace fray::replay {
namespace {

using content::Node;
using nlohmann::json;

void report(const Node& pattern, const std::vector<Mismatch>& mismatches) {
  for (const Mismatch& mismatch : mismatches)
    pattern.fail(mismatch.field.empty() ? mismatch.text : mismatch.field + ": " + mismatch.text);
}

// The wire lacks the variables that only scripts know. This compares those that the holder has, and gives the rest of
// the pattern.
json after_undeclared(const Node& pattern, const engine::Variables& variables, const engine::Pack& pack) {
  json rest = *pattern.value();
  for (const auto& [name, value] : variables) {
    const Node wanted = pattern["variables"][name];
    if (!wanted || pack.variables.contains(name)) continue;
    report(wanted, mismatches(*wanted.value(), json_of(value), pack));
    rest["variables"].erase(name);
  }
  return rest;
}

void expect_fit(const Node& place, const json& pattern, const json& shape, const std::string& written,
                const engine::Pack& pack) {
  const std::vector<Mismatch> unknown = unknown_fields(pattern, shape, pack);
  report(place, unknown.empty() ? mismatches(pattern, json::parse(written), pack) : unknown);
}

// How the closest event of that name differs, if there is one.
std::string nearest(const json& pattern, const json& events, const engine::Pack& pack) {
  std::vector<Mismatch> fewest;
  for (const json& event : events) {
    if (event.at("event") != pattern.at("event")) continue;
    std::vector<Mismatch> found = mismatches(pattern, event, pack);
    if (fewest.empty() || found.size() < fewest.size()) fewest = std::move(found);
  }
  return fewest.empty() ? "" : fmt::format("; in the nearest, {}: {}", fewest.front().field, fewest.front().text);
}

}  // namespace

void Expectations::check_actors(const Node& actors) const {
  const engine::World& world = battle_.world();
  for (const auto& [name, pattern] : actors.entries(limits::script_count)) {
    const auto id = find_named_entity(name, pattern, world, names_);
    if (!id) continue;
    if (!pattern.is_object())
      return actors.fail(fmt::format(R"({} needs an object, such as {{"hp": 5}})", quote(name)));
    // One that left no corpse.
    std::string written = R"({"alive":false,"hp":0})";
    json wanted = *pattern.value();
    if (const engine::Entity* entity = world.find(*id)) {
      wanted = after_undeclared(pattern, entity->variables(), world.pack());
      written.clear();
      JsonWriter out(written);
      view::FieldWriter(out, world, view::omniscient).write(*entity);
    }
    expect_fit(pattern, wanted, protocol::shape_of_entity(), written, world.pack());
  }
}

void Expectations::check_state(const Node& state) const {
  if (!state) return;
  const std::string written = authors_state(battle_, /*seeded=*/true);
  const engine::World& world = battle_.world();
  expect_fit(state, after_undeclared(state, world.variables, world.pack()), protocol::shape_of_state(), written,
             world.pack());
}

void Expectations::check_preview(const Node& pattern, engine::Seat seat, const engine::Preview& preview) const {
  if (!pattern.is_object()) return pattern.fail_expecting(R"(an object, such as {"blows": [{"least": 2, "most": 7}]})");
  const engine::World& world = battle_.world();
  json wanted = *pattern.value();
  const bool names_actors = pattern.passes([&] {
    for (const char* list : {"recipients", "blows"}) {
      for (std::size_t index = 0; const Node& entry : pattern[list].items(limits::script_count)) {
        for (const char* field : {"id", "by", "target"}) {
          if (const auto id = find_entity(entry[field], world, names_))
            wanted[list][index][field] = id_known_to(seat, world, *id);
        }
        ++index;
      }
    }
  });
  if (!names_actors) return;
  std::string written;
  JsonWriter out(written);
  view::write_preview(out, world, seat, preview);
  expect_fit(pattern, wanted, protocol::shape_of_preview(), written, world.pack());
}

void Expectations::check_events(const Node& patterns, const json& events) const {
  auto next = events.begin();
  for (const Node& node : patterns.items(limits::script_count)) {
    const std::optional<json> pattern = event_pattern(node);
    if (!pattern) return;
    const auto fits = [&](const json& event) { return mismatches(*pattern, event, battle_.world().pack()).empty(); };
    next = std::find_if(next, events.end(), fits);
    if (next == events.end()) {
      return node.fail(std::ranges::any_of(events, fits)
                           ? "this event came, but not after the one before it"
                           : "no such event came" + nearest(*pattern, events, battle_.world().pack()));
    }
    ++next;
  }
}

void Expectations::check_no_events(const Node& patterns, const json& events) const {
  for (const Node& node : patterns.items(limits::script_count)) {
    const std::optional<json> pattern = event_pattern(node);
    if (!pattern) continue;
    const auto fits = [&](const json& event) { return mismatches(*pattern, event, battle_.world().pack()).empty(); };
    if (const auto found = std::ranges::find_if(events, fits); found != events.end()) {
      node.fail("this event came: " + narrate_event(*found, names_));
    }
  }
}

std::optional<json> Expectations::event_pattern(const Node& pattern) const {
  json fields = pattern.is_text() ? json{{"event", *pattern.value()}} : *pattern.value();
  const bool is_sound = pattern.passes([&] {
    if (!pattern.is_text() && !pattern.has("event"))
      return pattern.fail_expecting(R"(an event's name, or an object with "event")");
    if (!(pattern.is_text() ? pattern : pattern["event"]).one_of("event", event_names())) return;
    const json shape = protocol::shape_of_event(fields["event"].get_ref<const std::string&>());
    report(pattern, unknown_fields(fields, shape, battle_.world().pack()));
    for (const char* name : {"id", "target", "by"}) {
      if (const auto id = find_entity(pattern[name], battle_.world(), names_)) fields[name] = number_of(*id);
    }
  });
  return is_sound ? std::optional<json>(std::in_place, std::move(fields)) : std::nullopt;
}

}  // namespace fray::replay
