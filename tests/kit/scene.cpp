#include "fray/kit/scene.hpp"

#include <cctype>
#include <map>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/pack.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/engine/model/stats.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/kit/paths.hpp"

namespace fray::kit {
namespace {

using engine::Cell;
using nlohmann::json;

json object_of(const std::string& fields) { return json::parse("{" + fields + "}"); }

std::multimap<char, Cell> letters_on(const std::vector<std::string>& map) {
  std::multimap<char, Cell> letters;
  for (int y = 0; y < std::ssize(map); ++y) {
    for (int x = 0; x < std::ssize(map[y]); ++x) {
      if (std::isalpha(static_cast<unsigned char>(map[y][x])) != 0) letters.emplace(map[y][x], Cell{x, y});
    }
  }
  return letters;
}

std::string spawn_order(const Script& script) {
  std::string order;
  for (const auto& [letter, cell] : letters_on(script.map)) order += letter;
  return order;
}

json scenario_of(const Script& script) {
  const json legend = object_of(script.legend);
  std::vector<std::string> terrain = script.map;
  json spawns = json::array();
  int seats = 0;
  for (const auto& [letter, cell] : letters_on(script.map)) {
    terrain[cell.y][cell.x] = '.';
    const std::string name(1, letter);
    json spawn = {{"actor", name}, {"team", "red"}, {"at", {cell.x, cell.y}}};
    if (letter <= 'Z') spawn.update({{"team", "blue"}, {"seat", seats}});
    spawn.merge_patch(legend.value(name, json::object()));
    seats = std::max(seats, spawn.value("seat", -1) + 1);
    spawns.push_back(std::move(spawn));
  }
  json scenario = {{"map", terrain}, {"victory", "none"}, {"spawns", spawns}};
  scenario.merge_patch(object_of(script.scenario));
  if (!scenario.contains("map") && !scenario.contains("floors")) {
    for (json& spawn : scenario["spawns"]) spawn.erase("at");
  }
  return scenario;
}

json pack_of(const Script& script) {
  json pack = {{"format", 1},
               {"name", "scene"},
               {"actors", object_of(script.actors)},
               {"skills", object_of(script.skills)},
               {"items", object_of(script.items)}};
  pack["scenarios"]["scene"] = scenario_of(script);
  for (const json& spawn : pack["scenarios"]["scene"]["spawns"]) {
    // A longer name that is not defined is a typing mistake, which the loader should report.
    if (const std::string name = spawn.value("actor", ""); name.size() == 1)
      pack["actors"].emplace(name, json::object());
  }
  for (json& actor : pack["actors"]) {
    actor.emplace("hp", 100);
    actor.emplace("attack", 10);
  }
  if (!script.lua.empty()) pack["scripts"] = {"lua.lua"};
  pack.merge_patch(object_of(script.pack));
  return pack;
}

engine::Setup setup_from(const content::Pack& pack, std::string_view name, std::string_view seed) {
  const engine::Scenario* scenario = engine::find_named(pack.rules->scenarios, name);
  if (scenario == nullptr) throw std::invalid_argument(fmt::format("the pack has no scenario {}", name));
  return {.pack = pack.rules, .scenario = {pack.rules, scenario}, .key = engine::key_from_seed(seed)};
}

std::string text_of(const engine::Verdict& verdict) {
  return verdict ? fmt::format("{}: {}", name_of(verdict->code), verdict->reason) : "accepted";
}

}  // namespace

engine::Setup setup_of(const Script& script) {
  const content::Files files{{"pack.json", pack_of(script).dump()}, {"lua.lua", script.lua}};
  return setup_from(*content::load_pack(files, "scene"), "scene", script.seed);
}

Scene::Scene(const Script& script) : Scene(setup_of(script), spawn_order(script)) {}

Scene::Scene(const engine::Setup& setup, std::string letters) : battle_(setup), letters_(std::move(letters)) {
  if (const auto refusal = play(engine::Start{})) throw std::runtime_error(text_of(refusal));
}

Scene Scene::shipped(std::string_view pack, std::string_view scenario, std::string_view seed) {
  return {setup_from(*content::load_pack(source_path("server/packs") / pack), scenario, seed), ""};
}

engine::Verdict Scene::play(const engine::Input& input) {
  if (const auto refusal = battle_.apply(input)) return refusal;
  events_.clear();
  while (true) {
    events_.insert(events_.end(), battle_.events().begin(), battle_.events().end());
    if (!battle_.needs_advance()) return {};
    if (const auto refusal = battle_.apply(engine::Advance{})) throw std::runtime_error(text_of(refusal));
  }
}

void Scene::apply(const engine::Input& input) {
  if (const auto refusal = play(input)) throw std::runtime_error(text_of(refusal));
}

engine::Action Scene::aimed(engine::Action action, char target) const {
  action.target = alias_of(world(), world().team_of(world().open_turns.at(0).seat), entity(target).id);
  return action;
}

std::vector<engine::Legal> all_legal(const engine::Battle& battle) {
  std::vector<engine::Legal> all;
  for (const engine::OpenTurn& turn : battle.open_turns())
    std::ranges::move(battle.legal(turn.seat), std::back_inserter(all));
  return all;
}

std::vector<engine::Action> spelled_out(const std::vector<engine::Legal>& legal) {
  std::vector<engine::Action> actions;
  for (auto [action, cells] : legal) {
    if (cells.empty()) actions.push_back(action);
    for (const engine::Run run : cells) {
      for (int x = 0; x < run.length; ++x) {
        action.at = run.first + Cell{x, 0};
        actions.push_back(action);
      }
    }
  }
  return actions;
}

std::vector<engine::Action> Scene::legal() const { return spelled_out(all_legal(battle_)); }

std::string Scene::statuses(char letter) const {
  std::string text;
  for (const engine::StatusInstance& status : entity(letter).actor().statuses) {
    text += (text.empty() ? "" : ", ") + status.kind->name;
    if (status.turns) text += fmt::format(" {}", *status.turns);
    if (status.stacks > 1) text += fmt::format(" x{}", status.stacks);
  }
  return text;
}

int Scene::amount(char letter, std::string_view name) const {
  const engine::Pack& pack = world().pack();
  const engine::Entity& holder = entity(letter);
  if (const auto* stat = find_named(pack.stats, name)) return stat_of(holder, *stat);
  if (const auto* resource = find_named(pack.resources, name)) return count_of(holder.actor().resources, *resource);
  if (const auto* kind = find_named(pack.variables, name)) {
    const engine::VariableValue* value = find_value(holder.variables(), name);
    return std::get<int>(value != nullptr ? *value : kind->initial);
  }
  return count_carried(holder.actor(), pack.items.at(std::string(name)));
}

std::string Scene::zone(char letter, std::string_view name) const {
  const engine::Actor& actor = entity(letter).actor();
  std::string text;
  for (const engine::Item& item : items_in(actor, find_zone(actor, name).value())) {
    text += (text.empty() ? "" : " ") + item.what->name;
    if (item.count > 1) text += fmt::format("*{}", item.count);
    for (const engine::Variable& variable : item.variables) text += fmt::format("({})", std::get<int>(variable.value));
  }
  return text;
}

engine::Verdict Scene::attempt(const engine::Action& action) {
  return play(engine::Command{.seat = !world().open_turns.empty() ? world().open_turns.at(0).seat : engine::Seat{},
                              .action = action});
}

std::string Scene::answer_to(const engine::Action& action) { return text_of(attempt(action)); }

engine::Command Scene::command(char letter, engine::Action action) const {
  const engine::Entity& actor = entity(letter);
  action.actor = alias_of(world(), actor.team, actor.id);
  return {actor.seat.value(), std::move(action)};
}

std::string Scene::order(char letter, const engine::Action& action) { return text_of(play(command(letter, action))); }

void Scene::act(const engine::Action& action) {
  if (const auto refusal = attempt(action)) {
    throw std::runtime_error(fmt::format("{} was refused in {}: {}", name_of(action.kind), drawn(), text_of(refusal)));
  }
}

char Scene::letter_of(const engine::Entity& entity) const {
  const int place = number_of(entity.id) - 1;
  if (place < std::ssize(letters_)) return letters_[place];
  if (const auto* pickup = std::get_if<engine::Pickup>(&entity.body)) return pickup->item->look.glyph.front();
  if (const auto* object = std::get_if<engine::Object>(&entity.body)) return object->kind->look.glyph.front();
  return entity.actor().kind->look.glyph.front();
}

const engine::Entity& Scene::entity(char letter, int nth) const {
  for (const engine::Entity& candidate : world().entities) {
    if (letter_of(candidate) == letter && nth-- == 0) return candidate;
  }
  throw std::invalid_argument(fmt::format("there is no such {} in {}", letter, drawn()));
}

char Scene::turn() const {
  return !world().open_turns.empty() ? letter_of(world().get(world().open_turns.at(0).actor)) : '-';
}

std::string Scene::turns() const {
  std::string letters;
  for (const engine::OpenTurn& turn : world().open_turns) letters += letter_of(world().get(turn.actor));
  return letters;
}

std::string Scene::outcome() const {
  const auto& ending = world().outcome;
  if (!ending) return "running";
  std::string text(name_of(ending->reason));
  if (ending->winner) text += " " + world().scenario().teams.at(number_of(*ending->winner));
  return text;
}

std::string Scene::drawn() const {
  if (!world().has_map()) return "no map";
  const auto& map = *world().terrain.tiles;
  std::string text;
  for (int y = 0; y < map.size().height; ++y) {
    if (y > 0) text += '/';
    for (int x = 0; x < map.size().width; ++x) text += world().pack().tiles.glyph_of(map[{x, y}]);
  }
  const auto cell = [&](Cell at) -> char& { return text.at((at.y * (map.size().width + 1)) + at.x); };
  for (const engine::Entity& one : world().entities) {
    if (!one.alive()) cell(one.at) = one.is_actor() ? 'X' : letter_of(one);
  }
  for (const engine::Entity& one : world().entities) {
    if (one.alive()) one.box().each_cell([&](Cell at) { cell(at) = letter_of(one); });
  }
  return text;
}

std::string Scene::story() const {
  std::string names;
  for (const auto& [event, audience] : events_) {
    if (!names.empty()) names += ' ';
    names += std::visit([](const auto& which) { return which.name; }, event);
  }
  return names;
}

}  // namespace fray::kit

namespace fray::engine {

void PrintTo(Cell cell, std::ostream* out) { *out << '[' << cell.x << ',' << cell.y << ']'; }

}  // namespace fray::engine
