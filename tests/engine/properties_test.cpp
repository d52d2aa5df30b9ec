#include <functional>
#include <random>

#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

constexpr int slot_count = 6;

// Most actors share a speed, so that their energies are often tied.
kit::Script brawl(unsigned seed) {
  return {
      .map = {"A.r.#", "B#.rC", ".s..."},
      .actors = R"("hero": {"attack": "2d6", "counter": true, "advance": true, "move_cost": 500,
                                "skills": ["mend", "pact", "scald", "mend", "rage", "pray"],
                                "items": {"potion": 4, "brew": 4}},
                       "r": {"hp": 20, "attack": "d8", "ai": "wander", "counter": true},
                       "s": {"hp": 30, "speed": 170, "ai": "wander", "advance": true})",
      .skills = R"("mend": {"cancellable": true, "effects": [{"heal": 30}]},
                       "pact": {"cancellable": true, "effects": [{"drain": 40}]},
                       "rage": {"cancellable": true, "effects": [{"damage": "10%"}, {"heal": 5}]},
                       "scald": {"cost": 0, "effects": [{"damage": "4d8"}]},
                       "pray": {"cost": 1700, "effects": [{"heal": "3d20"}]})",
      .items = R"("potion": {"cost": 0, "effects": [{"heal": "d20"}]}, "brew": {"effects": [{"heal": 50}]})",
      .legend = R"("A": {"actor": "hero"}, "B": {"actor": "hero", "seat": 0}, "C": {"actor": "hero", "team": "green"})",
      .scenario = R"("victory": "last_team")",
      .pack = seed % 2 == 0 ? R"("death": "at_once")" : R"("death": "at_turn_end")",
      .seed = std::to_string(seed)};
}

Action any_of(const std::vector<Action>& actions, std::mt19937& random) {
  return actions.at(random() % actions.size());
}

// As the legal list spells them: only a party's turn names actors.
std::vector<Action> every_action(const World& world) {
  std::vector<Action> actions{Action::wait(), Action::use("potion"), Action::use("brew"), Action::use("nothing")};
  for (const Direction direction : directions) actions.push_back(Action::move(direction));
  for (int slot = -1; slot <= slot_count; ++slot)
    actions.insert(actions.end(), {Action::cast(slot), Action::cancel(slot)});
  for (const char* item : {"potion", "brew"}) actions.push_back({.kind = ActionKind::drop, .item = item});
  for (int id = 0; id <= number_of(world.last_id) + 1; ++id) actions.push_back(Action::attack(EntityId{id}));
  actions.insert(actions.end(), {{.kind = ActionKind::pick_up}, {.kind = ActionKind::stairs}, Action::choose(0)});

  std::vector<Action> named{{.kind = ActionKind::end_turn}};
  for (const EntityId member : world.acting.members) {
    for (Action action : actions) {
      if (world.acting.members.size() > 1) action.actor = member;
      named.push_back(action);
    }
  }
  return named;
}

// Plays seeded games at random, and checks a copy of the scene at every choice.
void at_every_choice(unsigned games, const std::function<void(Scene, std::mt19937&)>& check) {
  for (unsigned seed = 0; seed < games; ++seed) {
    std::mt19937 random(seed);
    Scene scene(brawl(seed));
    for (int step = 0; step < 60 && !scene.world().open_turns.empty(); ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step << ": " << scene.drawn());
      EXPECT_NO_THROW(check(scene, random));
      EXPECT_NO_THROW(scene.act(any_of(scene.legal(), random)));
      if (testing::Test::HasFailure()) return;
    }
  }
}

TEST(Properties, ExactlyTheListedActionsAreAccepted) {
  at_every_choice(10, [](const Scene& scene, std::mt19937& /*random*/) {
    const auto legal = scene.legal();
    std::size_t accepted = 0;
    for (const Action& action : every_action(scene.world())) {
      const bool taken = !Scene(scene).attempt(action);
      EXPECT_EQ(taken, std::ranges::count(legal, action) == 1) << name_of(action.kind) << ' ' << action.slot;
      accepted += taken ? 1 : 0;
    }
    EXPECT_EQ(accepted, legal.size());
  });
}

TEST(Properties, ARefusedInputChangesNothing) {
  at_every_choice(10, [](Scene scene, std::mt19937& random) {
    Scene untouched = scene;
    const auto legal = scene.legal();
    const Seat seat = scene.world().open_turns.at(0).seat;
    std::vector<Input> inputs{Start{}, Advance{}, Command{.seat = static_cast<Seat>(1 - number_of(seat))}};
    for (const Action& action : every_action(scene.world())) {
      if (std::ranges::count(legal, action) == 0) inputs.emplace_back(Command{.seat = seat, .action = action});
    }
    for (const Input& input : inputs) ASSERT_TRUE(scene.battle().apply(input));
    EXPECT_EQ(scene.battle().save(), untouched.battle().save());
    EXPECT_EQ(scene.battle().digest(), untouched.battle().digest());

    const Action next = any_of(legal, random);
    scene.act(next);
    untouched.act(next);
    EXPECT_EQ(scene.battle().digest(), untouched.battle().digest());
  });
}

void expect_the_same_future_once_restored(Scene scene, int steps, std::mt19937& random) {
  Scene restored = scene;
  restored.battle() = Battle::restore(scene.setup(), scene.battle().save());
  ASSERT_EQ(restored.battle().save(), scene.battle().save());
  for (int step = 0; step < steps && !scene.world().open_turns.empty(); ++step) {
    const auto legal = scene.legal();
    ASSERT_EQ(restored.legal(), legal);
    const Action action = any_of(legal, random);
    scene.act(action);
    restored.act(action);
    ASSERT_EQ(restored.battle().digest(), scene.battle().digest());
  }
  EXPECT_EQ(Battle::restore(scene.setup(), scene.battle().save()).save(), scene.battle().save());
}

TEST(Properties, SavingAndRestoringChangesNothingEvenInAnOpenTurn) {
  at_every_choice(
      8, [](Scene scene, std::mt19937& random) { expect_the_same_future_once_restored(std::move(scene), 6, random); });
}

TEST(Properties, SavingWhileEnergiesAreTiedLeavesTheNextHundredTurnsUnchanged) {
  std::mt19937 random(1);
  Scene scene({.map = {"A.r.B", "r...r", "C.r.D"}, .actors = R"("r": {"ai": "wander", "attack": "d2"})"});
  scene.wait();
  expect_the_same_future_once_restored(scene, 100, random);
}

TEST(Properties, CancellingEqualsNeverCasting) {
  const std::vector<Action> free_actions{Action::cast(0), Action::cast(1), Action::cast(2),
                                         Action::cast(3), Action::cast(4), Action::use("potion")};
  int compared = 0;
  at_every_choice(20, [&](Scene scene, std::mt19937& random) {
    Scene never = scene;
    const char caster = scene.turn();
    const auto turn_is_open = [&] { return scene.entity(caster).alive(); };
    const int slot = std::array{0, 1, 3, 4}[random() % 4];
    Action cancel = Action::cancel(slot);
    cancel.actor = scene.entity(caster).id;
    if (scene.attempt(Action::cast(slot))) return;
    std::vector<Action> between;
    for (auto tries = random() % 6; tries > 0 && turn_is_open(); --tries) {
      const Action action = any_of(free_actions, random);
      if (!scene.attempt(action)) between.push_back(action);
    }
    if (!turn_is_open()) return;

    for (const Action& action : between) {
      if (never.entity(caster).alive()) never.act(action);
    }
    const bool refused = scene.attempt(cancel).has_value();
    ASSERT_EQ(refused, !never.entity(caster).alive());
    if (refused) return;
    EXPECT_TRUE(scene.world().entities == never.world().entities);
    scene.act(ActionKind::end_turn);
    never.act(ActionKind::end_turn);
    EXPECT_EQ(scene.battle().digest(), never.battle().digest());
    ++compared;
  });
  EXPECT_GT(compared, 300);
}

}  // namespace
}  // namespace fray::engine
