#include "fray/replay/cut/draft.hpp"

#include "fray/replay/cut/expecting.hpp"
#include "fray/replay/position/position.hpp"
#include "fray/replay/scripted/test_run.hpp"
#include "fray/support/files.hpp"
#include "fray/support/json_reading.hpp"

namespace fray::replay {
namespace {

using engine::Entity;
using engine::EntityId;
using nlohmann::json;
using nlohmann::ordered_json;

// These stay even if they did nothing, since a mended pack may make them part of it.
constexpr std::size_t most_bystanders = 8;
constexpr int bystanders_reach = 8;

// What a match keeps that no player would call a part of the position. Those that fill most lines come first.
constexpr std::array bookkeeping{"explored",     "route",       "met",      "remembers", "rolls",
                                 "last_id",      "came_from",   "kills",    "index",     "swapped_in",
                                 "saw_enemy_at", "turns_taken", "contacts", "control"};

// Only where the format has such a field: a variable may have any name.
void erase_fields(ordered_json& position, const std::set<std::string>& fields) {
  const auto erase_from = [&](ordered_json& holder) {
    for (const std::string& field : fields) holder.erase(field);
  };
  erase_from(position);
  for (const char* section : {"actors", "objects", "pickups", "seats", "teams"}) {
    if (!position.contains(section)) continue;
    for (ordered_json& holder : position[section]) {
      erase_from(holder);
      if (holder.contains("errand")) erase_from(holder["errand"]);
    }
  }
  for (const char* section : {"seats", "teams"}) {
    ordered_json kept;
    const ordered_json all = position.value(section, ordered_json::object());
    for (const auto& [key, holder] : all.items()) {
      if (!holder.empty()) kept[key] = holder;
    }
    position.erase(section);
    if (!kept.empty()) position[section] = std::move(kept);
  }
}

int distance_to_seats(const engine::World& world, const Entity& entity) {
  int nearest = std::numeric_limits<int>::max();
  for (const engine::SeatState& seat : world.seats) {
    for (const EntityId id : seat.actors) {
      const Entity& actor = world.get(id);
      if (world.terrain.floor_of(actor.at) == world.terrain.floor_of(entity.at))
        nearest = std::min(nearest, steps(gap(actor.box(), entity.box())));
    }
  }
  return nearest;
}

// Those that the test might do without, the nearest first.
std::vector<EntityId> strangers_in(const engine::World& world) {
  std::vector<std::pair<int, EntityId>> by_distance;
  for (const Entity& entity : world.entities) {
    const bool belongs = entity.seat || (entity.is_actor() && entity.actor().pool != EntityId::none);
    if (!belongs) by_distance.emplace_back(distance_to_seats(world, entity), entity.id);
  }
  std::ranges::sort(by_distance);

  std::vector<EntityId> strangers;
  std::size_t bystanders = 0;
  // Without one of each team, a death could end the match.
  std::set<engine::Team> teams;
  for (const auto& [distance, id] : by_distance) {
    const Entity& entity = world.get(id);
    const bool is_corpse = entity.is_actor() && !entity.actor().ledger.alive();
    const bool is_near = distance <= (is_corpse ? 1 : bystanders_reach) && entity.seen_by != 0;
    const bool is_bystander = is_near && bystanders++ < most_bystanders;
    const bool stands_for_team =
        entity.alive() && teams.insert(entity.team).second && world.scenario().victory == engine::Victory::last_team;
    if (!is_bystander && !stands_for_team) strangers.push_back(id);
  }
  return strangers;
}

// A test that did not expect these would fail.
ordered_json failed_scripts_in(const ordered_json& expected) {
  ordered_json kept = ordered_json::object();
  for (const ordered_json& event : expected.value("events", ordered_json::array())) {
    if (event.at("event") == "script_failed") kept["events"].push_back(event);
  }
  return kept;
}

}  // namespace

Draft::Draft(const Cursor& start, std::vector<CutStep> steps, std::shared_ptr<const content::Pack> pack)
    : world_(start.battle().world()), steps_(std::move(steps)), origin_(start.timeline()->origin()) {
  origin_.pack = std::move(pack);
  origin_.facts.reset();
  changes_ = origin_.changes;
}

bool Draft::make_faithful() {
  origin_.changes.clear();
  if (is_faithful()) return true;
  origin_.changes = changes_;
  return (!changes_.empty() && is_faithful()) || (position().contains("floors") && try_without("floors"));
}

void Draft::leave_out_entities() { leave_out_among(strangers_in(world_)); }

void Draft::leave_out_among(std::span<const EntityId> ids) {
  if (ids.empty() || trials_ >= limits::trials_of_a_cut) return;
  left_out_.insert(ids.begin(), ids.end());
  if (is_faithful()) return;
  for (const EntityId id : ids) left_out_.erase(id);
  if (ids.size() == 1) return;
  leave_out_among(ids.subspan(ids.size() / 2));
  leave_out_among(ids.first(ids.size() / 2));
}

void Draft::leave_out_fields() {
  ordered_json test;
  write(test, 0);
  const std::string text = test.dump();
  for (const std::string field : bookkeeping) {
    if (text.find('"' + field + "\":") != std::string::npos) try_without(field);
  }
}

bool Draft::try_without(const std::string& field) {
  fields_left_out_.insert(field);
  if (is_faithful()) return true;
  fields_left_out_.erase(field);
  return false;
}

ordered_json Draft::position() const {
  const engine::Scenario& bare = world_.pack().scenarios.at(origin_.scenario);
  ordered_json position = describe_position(world_, origin_.changes.empty() ? bare : world_.scenario(), left_out_);
  erase_fields(position, fields_left_out_);
  return position;
}

ordered_json Draft::deed(const CutStep& step) const {
  ordered_json deed = step.deed;
  if (fields_left_out_.contains("index") && deed.contains("do") && deed["do"].is_object()) deed["do"].erase("index");
  return deed;
}

bool Draft::is_faithful() {
  ++trials_;
  content::Problems problems;
  try {
    const json described = position();
    std::optional<engine::Battle> battle = read_position({&described, "", "", problems}, origin_.setup());
    if (!battle) return false;
    TestRun run(std::move(*battle));
    return std::ranges::all_of(steps_, [&](const CutStep& step) {
      const engine::World before = run.world();
      json written = deed(step);
      written.update(json(step.expected));
      run.perform({&written, "", "", problems});
      return problems.count() == 0 && expectations_of(before, run.world(), run.events(), run.names()) == step.expected;
    });
  } catch (const content::InvalidPack&) {
    return false;
  }
}

void Draft::write(ordered_json& test, std::int64_t at) const {
  test["scenario"] = origin_.scenario;
  test["seed"] = origin_.seed;
  if (!origin_.changes.empty()) {
    const std::string text = without_trailing_commas(without_byte_order_mark(origin_.changes));
    test["setup"] = json::parse(text, nullptr, true, /*ignore_comments=*/true);
  }
  test["position"] = position();
  ordered_json steps = ordered_json::array();
  for (const CutStep& step : steps_) {
    steps.push_back(deed(step));
    steps.back().update(step.last > at ? step.expected : failed_scripts_in(step.expected));
  }
  test["steps"] = std::move(steps);
}

}  // namespace fray::replay
