#include "fray/view/waiting_room.hpp"

#include "fray/view/teams.hpp"
#include "fray/view/view.hpp"

namespace fray::view {
namespace {

// A battle of its own, with no dice of the real one's, so that nothing can leak from it.
engine::Battle waiting_room(const engine::World& world) {
  const auto scenario = std::make_shared<engine::Scenario>(world.scenario());
  scenario->floors.clear();
  scenario->markers.clear();
  scenario->fog = false;
  std::erase_if(scenario->spawns, [](const engine::Spawn& spawn) { return !spawn.seat; });
  engine::Battle room({world.setup.pack, scenario, {}});
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const std::string& chosen = world.seats[number].actor_class;
    if (chosen.empty()) continue;
    engine::require(!room.apply(engine::Enter{static_cast<engine::Seat>(number), chosen}), "a class can be chosen");
  }
  return room;
}

}  // namespace

bool is_secret_until_start(const engine::Scenario& scenario) {
  const auto is_generated = [](const engine::FloorPlan& floor) {
    return std::holds_alternative<engine::Generator>(floor);
  };
  const auto shows_a_shuffle = [](const engine::ActorKind* kind) {
    return kind != nullptr && std::ranges::any_of(kind->zones, [](const engine::ZoneContents& own) {
             return own.zone != nullptr && own.zone->shuffled && own.zone->shown <= engine::Shown::team;
           });
  };
  const auto is_rolled = [&](const engine::Spawn& spawn) {
    if (shows_a_shuffle(spawn.kind)) return true;
    const auto* landmark = std::get_if<engine::Landmark>(&spawn.at);
    return spawn.table != nullptr || spawn.count_roll || spawn.scatter > 0 ||
           (landmark != nullptr && *landmark == engine::Landmark::random);
  };
  return scenario.fog || std::ranges::any_of(scenario.floors, is_generated) ||
         std::ranges::any_of(scenario.spawns, is_rolled) || std::ranges::any_of(scenario.classes, shows_a_shuffle);
}

// Under fog a rival's class is a secret, and a rival could sit down beside a player to learn it.
bool shows_in_waiting_room(const engine::World& world, Viewer viewer, engine::Seat seat) {
  return viewer.sees_all || viewer.seat == seat || !world.has_fog() || seated_teams(world).size() == 1;
}

void write_waiting_room(JsonWriter& out, const engine::Battle& battle, Viewer viewer, bool seeded) {
  write_part_of_state(out, waiting_room(battle.world()), viewer, seeded, [&](const engine::Entity& entity) {
    return shows_in_waiting_room(battle.world(), viewer, *entity.seat);
  });
}

}  // namespace fray::view
