#include <random>
#include <string>

#include <gmock/gmock.h>

#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "fray/view/actions.hpp"
#include "fray/view/previews.hpp"
#include "random_inputs.hpp"
#include "wire.hpp"

namespace fray::view {
namespace {

using namespace engine;

std::vector<Viewer> all_but(const World& world, Seat chooser) {
  std::vector<Viewer> viewers{omniscient};
  if (!world.has_fog()) viewers.emplace_back();
  for (int seat = 0; seat < std::ssize(world.seats); ++seat) {
    if (static_cast<Seat>(seat) != chooser) viewers.push_back(player(world, static_cast<Seat>(seat)));
  }
  return viewers;
}

// What a seat can find out without acting: previews, threats, refusals and a bot's advice.
std::string all_answers(const Battle& battle, Seat seat) {
  std::string text;
  JsonWriter out(text);
  out.array([&] {
    out.object([&] { write_threats(out, battle.world(), seat, threats_to(battle.world(), seat)); });
    for (const Legal& legal : battle.legal(seat)) {
      const PreviewAnswer answer = battle.preview({seat, kit::spelled_out({legal}).front()});
      for (const Preview& preview : answer.previews) write_preview(out, battle.world(), seat, preview);
    }
    for (int id = 1; id < 8; ++id) {
      for (const ActionKind kind : {ActionKind::cancel, ActionKind::attack, ActionKind::choose}) {
        const PreviewAnswer answer =
            battle.preview({seat, {.kind = kind, .actor = EntityId{id}, .target = EntityId{id}}});
        out.value(answer.refusal ? answer.refusal->reason : "");
      }
    }
    if (const std::optional<Command> advice = battle.bot_command(seat)) write_action(out, advice->action);
  });
  return text;
}

// All that others get while the seat makes its choices at random. A word for each step that they hear of.
std::string what_others_get(Battle battle, Seat seat, std::mt19937& random) {
  const std::vector<Viewer> others = all_but(battle.world(), seat);
  std::string sent;
  while (battle.turn_of(seat) != nullptr) {
    const std::vector<Legal> legal = battle.legal(seat);
    const std::vector<Action> ways = kit::spelled_out({legal[random() % legal.size()]});
    EXPECT_FALSE(battle.apply(Command{seat, ways[random() % ways.size()], /*queue=*/random() % 4 == 0}));
    for (const Viewer& viewer : others) sent += events_text(battle, viewer);
  }
  for (const Viewer& viewer : others) {
    sent += state_text(battle, viewer);
    if (viewer.seat) sent += all_answers(battle, *viewer.seat);
  }
  return sent;
}

bool is_one_of_several(const World& world, Seat seat) {
  const OpenTurn* own = world.turn_of(seat);
  return world[seat].queue.empty() && std::ranges::any_of(world.open_turns, [&](const OpenTurn& other) {
           return other.seat != seat && other.is_required == own->is_required;
         });
}

TEST(SealedChoices, MatchesThatDifferOnlyInOneGiveEveryoneElseTheSameBytes) {
  const auto pack = content::load_pack(kit::source_path("tests/view/everything"))->rules;
  int rounds = 0;
  int answers = 0;
  for (const char* name : {"sealed", "sealed_dark"}) {
    for (unsigned seed = 0; seed < (name == std::string_view("sealed") ? 30 : 3); ++seed) {
      Battle battle({pack, {pack, &pack->scenarios.at(name)}, key_from_seed(std::to_string(seed))});
      std::mt19937 random(seed);
      for (int step = 0; step < 120 && !battle.world().outcome && !HasFailure(); ++step) {
        if (battle.apply(random_input(battle, random)) || battle.open_turns().empty()) continue;
        const OpenTurn& turn = battle.open_turns()[random() % battle.open_turns().size()];
        if (!is_one_of_several(battle.world(), turn.seat) || (!turn.is_required && step % 8 != 0)) continue;
        SCOPED_TRACE(testing::Message() << name << ", seed " << seed << ", step " << step);
        EXPECT_EQ(what_others_get(battle, turn.seat, random), what_others_get(battle, turn.seat, random));
        ++(turn.is_required ? answers : rounds);
      }
    }
  }
  EXPECT_GT(rounds, 50);
  EXPECT_GT(answers, 0);
}

TEST(SealedChoices, OnlyItsOwnSeatSeesOneAndTheOthersSeeThatItIsIn) {
  kit::Scene scene({.map = {"ABC"},
                    .actors = R"("A": {"skills": ["sting"]})",
                    .skills = R"("sting": {"target": "enemy", "range": 2, "effects": [{"damage": 1}]})",
                    .legend = R"("C": {"team": "red"})",
                    .scenario = R"("turns": {"mode": "simultaneous"})"});
  const Action sting = scene.aimed(Action::cast(0), 'C');
  ASSERT_EQ(scene.order('A', sting), "accepted");
  const auto state_of = [&](int seat) {
    return parse_state(state_text(scene.battle(), player(scene.world(), static_cast<Seat>(seat))));
  };
  ASSERT_EQ(state_of(0).orders.at(0).choices.size(), 1U);
  EXPECT_EQ(state_of(0).orders[0].choices[0].target, 3);
  EXPECT_TRUE(state_of(0).legal.empty());
  for (const int seat : {1, 2}) {
    const protocol::State state = state_of(seat);
    ASSERT_EQ(state.orders.size(), 1U);
    EXPECT_TRUE(state.orders[0].seat == seat && state.orders[0].choices.empty());
    EXPECT_EQ(std::pair(state.turns.size(), state.turn.value().seat), std::pair(std::size_t{2}, seat));
  }
}

TEST(Phases, ARivalUnderFogHearsNothingOfUnseenMarchesOrOfHowManyHaveActed) {
  kit::Scene scene({.map = {"AB.......C"},
                    .actors = R"("A": {"movement": 2}, "B": {"movement": 2})",
                    .legend = R"("B": {"seat": 0}, "C": {"team": "red"})",
                    .scenario = R"("turns": {"mode": "phases"}, "fog": true, "sight": 2)"});
  const Viewer rival = player(scene.world(), Seat{1});
  for (const Action& action : {Action{.kind = ActionKind::march, .at = Cell{2, 0}}, Action::wait()}) {
    ASSERT_EQ(scene.order('A', action), "accepted");
    EXPECT_EQ(events_text(scene.battle(), rival), "");
  }
}

}  // namespace
}  // namespace fray::view
