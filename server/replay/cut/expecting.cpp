#include "fray/replay/cut/expecting.hpp"

#include <set>

#include "fray/replay/entity_names.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/replay/limits.hpp"
#include "fray/replay/scripted/pattern.hpp"

namespace fray::replay {
namespace {

using engine::Entity;
using engine::EntityId;
using nlohmann::json;
using nlohmann::ordered_json;

// The others only keep a client up to date, or show in what is expected of the actors.
constexpr auto told_of_actors =
    engine::name_list("hp", "missed", "cast", "cancelled", "interrupted", "dispelled", "used", "picked_up", "dropped",
                      "item_moved", "chose", "level_up", "died", "revived", "reserved", "deployed", "status_added",
                      "status_ended", "no_room", "halted", "choice_dropped", "march_cancelled");
constexpr auto told_of_the_match = engine::name_list("wave", "custom", "timed_out");
constexpr std::size_t most_items_moved = 3;
// Once each, however many came before.
constexpr auto always_told = engine::name_list("finished", "script_failed");
constexpr auto fields_told = engine::name_list("skill", "item", "status", "prompt", "script", "name", "how", "level",
                                               "wave", "effect", "applied", "winner", "reason");

bool is_among(const json& event, std::span<const std::string_view> kinds) {
  return std::ranges::count(kinds, event.at("event").get_ref<const std::string&>()) > 0;
}

EntityId id_in(const json& event, const char* field) { return EntityId{event.value(field, 0)}; }

void add_variables(ordered_json& out, const engine::Variables& was, const engine::Variables& now,
                   const engine::Pack& pack) {
  for (const auto& [name, value] : now) {
    const engine::VariableValue* old = find_value(was, name);
    if (pack.variables.contains(name) && (old == nullptr || *old != value)) out["variables"][name] = json_of(value);
  }
}

class Witness {
 public:
  Witness(const engine::World& before, const engine::World& after, const Names& names)
      : before_(before), after_(after), names_(names) {
    for (const engine::World* world : {&before, &after}) {
      for (const engine::SeatState& seat : world->seats) seated_.insert(seat.actors.begin(), seat.actors.end());
    }
    touched_ = seated_;
  }

  ordered_json expectations(const json& events) {
    ordered_json out = ordered_json::object();
    std::size_t count = 0;
    std::size_t items_moved = 0;
    std::set<json> told;
    for (const json& event : events) {
      // A turn's discards and draws would crowd out the rest.
      const bool counts = (concerns_a_seat(event) || is_among(event, told_of_the_match)) &&
                          (event.at("event") != "item_moved" || items_moved++ < most_items_moved);
      const bool is_news = is_among(event, always_told) && told.insert(event).second;
      if (is_news || (counts && count++ < limits::events_in_a_cut_step)) out["events"].push_back(pattern_of(event));
    }
    for (const EntityId id : touched_) {
      const Entity* was = before_.find(id);
      const Entity* now = after_.find(id);
      if (was == nullptr || now == nullptr || !now->is_actor()) continue;
      const bool has_room = now->seat || !out.contains("actors") || out["actors"].size() < limits::events_in_a_cut_step;
      if (ordered_json changes = changes_of(*was, *now); !changes.empty() && has_room)
        out["actors"][label_of(*now)] = changes;
    }
    add_new_allies(out);
    ordered_json state;
    add_variables(state, before_.variables, after_.variables, after_.pack());
    if (!state.empty()) out["state"] = std::move(state);
    return out;
  }

 private:
  // Such as a summons or a recruit.
  void add_new_allies(ordered_json& out) const {
    std::size_t count = 0;
    for (const Entity& entity : after_.entities) {
      if (before_.find(entity.id) != nullptr || !entity.is_actor() || entity.seat) continue;
      if (std::ranges::count(after_.indexes.spawn_teams.of_seat, entity.team) == 0) continue;
      if (count++ == limits::events_in_a_cut_step) return;
      out["actors"][label_of(entity)] = {{"team", after_.scenario().teams.at(number_of(entity.team))},
                                         {"hp", entity.actor().ledger.hp()}};
    }
  }

  bool concerns_a_seat(const json& event) {
    if (!is_among(event, told_of_actors)) return false;
    const EntityId id = id_in(event, "id");
    if (seated_.contains(id_in(event, "by")) || is_status_from_a_seat(event)) touched_.insert(id);
    if (seated_.contains(id) || seated_.contains(id_in(event, "by")) || seated_.contains(id_in(event, "target")))
      return true;
    constexpr auto consequences = engine::name_list("died", "revived", "status_added", "status_ended", "interrupted");
    return touched_.contains(id) && is_among(event, consequences);
  }

  bool is_status_from_a_seat(const json& event) const {
    const Entity* bearer = event.at("event") == "status_added" ? after_.find(id_in(event, "id")) : nullptr;
    return bearer != nullptr &&
           std::ranges::any_of(bearer->actor().statuses, [&](const engine::StatusInstance& status) {
             return event.at("status") == status.kind->name && seated_.contains(status.by);
           });
  }

  ordered_json pattern_of(const json& event) const {
    ordered_json pattern{{"event", event.at("event")}};
    for (const char* field : {"id", "by", "target"}) {
      const auto kind = names_.kinds().find(number_of(id_in(event, field)));
      if (kind != names_.kinds().end()) pattern[field] = kind->second + " #" + std::to_string(kind->first);
    }
    for (const std::string_view field : fields_told) {
      if (event.contains(field)) pattern[std::string(field)] = member(event, field);
    }
    return pattern;
  }

  ordered_json changes_of(const Entity& was, const Entity& now) const {
    ordered_json out;
    if (now.at != was.at && !now.in_reserve()) out["at"] = {now.at.x, now.at.y};
    if (now.actor().ledger.hp() != was.actor().ledger.hp()) out["hp"] = now.actor().ledger.hp();
    if (!now.seat) return out;
    for (const auto& [resource, count] : now.actor().resources) {
      if (count < count_of(was.actor().resources, *resource)) out["resources"][resource->name] = count;
    }
    add_variables(out, was.variables(), now.variables(), after_.pack());
    return out;
  }

  const engine::World& before_;
  const engine::World& after_;
  const Names& names_;
  std::set<EntityId> seated_;
  // With those whom they have hit, missed or given a status.
  std::set<EntityId> touched_;
};

}  // namespace

ordered_json expectations_of(const engine::World& before, const engine::World& after, const json& events,
                             const Names& names) {
  return Witness(before, after, names).expectations(events);
}

}  // namespace fray::replay
