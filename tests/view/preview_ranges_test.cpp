#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <tuple>

#include <gmock/gmock.h>

#include "fray/content/pack.hpp"
#include "fray/engine/rules/actions/actions.hpp"
#include "fray/engine/space/fog.hpp"
#include "fray/engine/turns/orders.hpp"
#include "fray/engine/turns/seat_turn.hpp"
#include "fray/engine/turns/trial.hpp"
#include "fray/engine/turns/turns.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/scene.hpp"
#include "random_inputs.hpp"

namespace fray::view {
namespace {

using namespace engine;

constexpr int seeds_to_try = 1000;

void expect_within(const Preview& preview, const World& before, const World& after, Team team) {
  std::map<std::tuple<EntityId, EntityId, Change, Cause>, Hp> sums;
  for (const auto& [event, audience] : after.step.events) {
    const auto* hp = std::get_if<event::HpChanged>(&event);
    if (hp == nullptr || hp->factor.change == Change::max_hp) continue;
    sums[{hp->factor.source.by, hp->id, hp->factor.change, hp->factor.source.cause}] +=
        hp->factor.blocked ? 0 : hp->factor.asked - hp->factor.absorbed;
  }
  for (const Blow& blow : preview.blows) {
    const auto sum = sums.extract({blow.by, blow.target, blow.change, blow.cause});
    EXPECT_TRUE(sum ? sum.mapped() >= blow.amount.least && sum.mapped() <= blow.amount.most : !blow.is_certain);
  }
  EXPECT_TRUE(sums.empty());

  for (const Entity& entity : before.entities) {
    if (!entity.is_actor() || !is_seen_by(before, team, entity)) continue;
    const auto reached = std::ranges::find(preview.recipients, entity.id, &Reached::id);
    const Hp old = entity.actor().ledger.hp();
    const Range range = reached != preview.recipients.end() ? reached->hp : Range{old, old};
    const Hp hp = after.get(entity.id).actor().ledger.hp();
    EXPECT_TRUE(hp >= range.least && hp <= range.most)
        << number_of(entity.id) << " has " << hp << ", not " << range.least << "-" << range.most;
  }
}

struct Counts {
  int previews = 0;
  int with_dice = 0;
};

// One legal action of each sort that has not been tried yet, under other keys than the match's.
void check_previews(const Battle& battle, std::mt19937& random, std::map<std::string, int>& tried, Counts& counts) {
  const World& world = battle.world();
  const Seat seat = world.open_turns.front().seat;
  for (const Legal& legal : battle.legal(seat)) {
    const std::vector<Action> ways = kit::spelled_out({legal});
    const Action& told = ways[random() % ways.size()];
    if (told.kind == ActionKind::cancel || told.kind == ActionKind::end_turn) continue;
    const PreviewAnswer answer = battle.preview({seat, told});
    if (answer.refusal) {
      EXPECT_TRUE(Battle(battle).apply(Command{seat, told}).has_value()) << answer.refusal->reason;
      continue;
    }
    const Preview& preview = answer.previews.at(0);
    if (preview.is_uncertain || preview.is_delayed) continue;

    const Action action = with_actor(world, seat, in_true_ids(world, seat, told));
    const Ability* ability = ability_of(world.get(action.actor), action);
    const std::string sort = world.get(action.actor).actor().kind->name + " " +
                             (ability != nullptr ? ability->name : std::string(name_of(action.kind)));
    SCOPED_TRACE(sort);
    const bool varies = std::ranges::any_of(
        preview.blows, [](const Blow& it) { return !it.is_certain || it.amount.least < it.amount.most; });
    const bool is_thorough = varies && tried[sort]++ == 0;
    Trial trial(world, seat);
    for (int seed = 0; seed < (is_thorough ? seeds_to_try : 2) && !testing::Test::HasFailure(); ++seed) {
      World& after = trial.start({});
      after.setup.key = key_from_seed(std::to_string(seed));
      take_action(after, after.get(action.actor), action);
      expect_within(preview, world, after, world.team_of(seat));
    }
    ++counts.previews;
    counts.with_dice += is_thorough ? 1 : 0;
  }
}

Counts check_pack(const std::filesystem::path& folder, int steps) {
  Counts counts;
  std::map<std::string, int> tried;
  const auto pack = content::load_pack(folder)->rules;
  for (const auto& [name, scenario] : pack->scenarios) {
    if (scenario.tick_rate > 0) continue;
    Battle battle({pack, {pack, &scenario}, key_from_seed(name)});
    std::mt19937 random(1);
    for (int step = 0; step < steps && !battle.world().outcome && !testing::Test::HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << pack->name << '/' << name << ", step " << step);
      if (!battle.apply(random_input(battle, random)) && !battle.open_turns().empty() && step % 3 == 0)
        check_previews(battle, random, tried, counts);
    }
  }
  return counts;
}

TEST(PreviewRanges, HoldEveryResultOfAThousandSeedsInThePackOfEveryMechanic) {
  const Counts counts = check_pack(kit::source_path("tests/view/everything"), 90);
  EXPECT_GT(counts.previews, 500);
  EXPECT_GT(counts.with_dice, 5);
}

TEST(PreviewRanges, AndInTheShippedGames) {
  int with_dice = 0;
  for (const auto& folder : std::filesystem::directory_iterator(kit::source_path("server/packs")))
    with_dice += check_pack(folder, 45).with_dice;
  EXPECT_GT(with_dice, 5);
}

}  // namespace
}  // namespace fray::view
