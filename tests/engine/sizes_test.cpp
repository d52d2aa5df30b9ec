#include <fmt/format.h>
#include <gtest/gtest.h>

#include "allocations.hpp"
#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

double bytes_allocated_by(auto&& work) {
  const std::int64_t before = bytes_allocated();
  work();
  return static_cast<double>(bytes_allocated() - before);
}

// How many times as much ten times the size costs.
double growth(int size, auto&& cost_at) { return cost_at(10 * size) / cost_at(size); }

// A list doubles its room, so ten times the items can take twenty times the bytes. The square would be a hundred.
constexpr double linear = 21;
constexpr double constant = 1.2;

constexpr const char* scaled_heal = R"("mend": {"cancellable": true, "effects": [{"heal": "4 + power"}]})";
constexpr const char* power = R"("stats": {"power": 3})";

std::vector<std::string> field(int side, const std::string& first_row) {
  std::vector<std::string> rows(side, std::string(side, '.'));
  rows[0].replace(0, first_row.size(), first_row);
  return rows;
}

TEST(Sizes, APooledLedgerCostsAsMuchAsItsFactors) {
  const auto cost_at = [](int laurels) {
    Scene scene({.map = {"ABi"},
                 .items = R"("laurel": {"instant": true, "effects": [{"heal": 1}]})",
                 .legend = fmt::format(R"("A": {{"pool": "p", "hp": 1}}, "B": {{"pool": "p", "hp": 1, "seat": 0}},
                                          "i": {{"actor": null, "team": null, "item": "laurel", "at": [0, 0], "count": {}}})",
                                       laurels)});
    const double cost = bytes_allocated_by([&] { scene.act(ActionKind::end_turn); });
    EXPECT_EQ(scene.hp('B'), std::min(2 + laurels, 200));
    return cost;
  };
  EXPECT_LT(growth(100, cost_at), linear);
}

TEST(Sizes, AStatusOnAPoolCostsAsMuchAsItsMembers) {
  const auto cost_at = [](int members) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"skills": ["hex"]}, "a": {"speed": 0})",
                 .skills = R"("hex": {"effects": [{"status": "frail", "to": "enemies"}]})",
                 .legend = fmt::format(R"("a": {{"pool": "p", "count": {}}})", members),
                 .scenario = R"("map": null)",
                 .pack = R"("statuses": {"frail": {"stats": {"max_hp": -1}}})"});
    const double cost = bytes_allocated_by([&] { scene.cast(0); });
    EXPECT_EQ(scene.world().entities.back().actor().ledger.max_hp(), 99 * members);
    return cost;
  };
  EXPECT_LT(growth(50, cost_at), linear);
}

TEST(Sizes, TheLegalListAfterAScaledCastCostsAsMuchAsItsTargets) {
  const auto cost_at = [](int enemies) {
    Scene scene({.map = {"Aa"},
                 .actors = R"("A": {"skills": ["mend"]})",
                 .skills = scaled_heal,
                 .legend = fmt::format(R"("a": {{"count": {}}})", enemies),
                 .scenario = R"("map": null)",
                 .pack = power});
    scene.cast(0);
    // An attack on each, a wait, the cancel and the end of the turn.
    return bytes_allocated_by([&] { EXPECT_EQ(std::ssize(kit::all_legal(scene.battle())), enemies + 3); });
  };
  EXPECT_LT(growth(50, cost_at), linear);
}

TEST(Sizes, ListingAPartysCancelsCostsAsMuchAsItsCasts) {
  const auto cost_at = [](int members) {
    Scene scene({.map = {std::string(members, 'A')},
                 .actors = R"("A": {"skills": ["mend", "mend"]})",
                 .skills = scaled_heal,
                 .legend = R"("A": {"seat": 0})",
                 .pack = power});
    for (const EntityId id : std::vector(scene.world().acting.members)) {
      for (const int slot : {0, 1}) scene.act({.kind = ActionKind::cast, .slot = slot, .actor = id});
    }
    std::vector<Legal> legal;
    const double cost = bytes_allocated_by([&] { legal = kit::all_legal(scene.battle()); });
    const auto is_cancel = [](const Legal& one) { return one.action.kind == ActionKind::cancel; };
    EXPECT_EQ(std::ranges::count_if(legal, is_cancel), 2 * members);
    return cost;
  };
  EXPECT_LT(growth(10, cost_at), linear);
}

TEST(Sizes, ACrowdThatWantsOnePlaceCostsAsMuchAsItsActors) {
  const auto cost_at = [](int actors) {
    const engine::Setup setup = kit::setup_of(
        {.map = field(60, "Aa"), .legend = fmt::format(R"("a": {{"at": [30, 30], "count": {}}})", actors)});
    return bytes_allocated_by([&] { EXPECT_EQ(std::ssize(Battle(setup).world().entities), actors + 1); });
  };
  EXPECT_LT(growth(200, cost_at), linear);
}

TEST(Sizes, OnlyTheFirstDoorCostsAsMuchAsTheMap) {
  const auto cost_at = [](int side) {
    Scene scene({.map = field(side, "+A+")});
    scene.move(Direction::w);
    const double cost = bytes_allocated_by([&] { scene.move(Direction::e); });
    EXPECT_TRUE(scene.drawn().starts_with("'A'"));
    return cost;
  };
  EXPECT_LT(growth(20, cost_at), constant);
}

TEST(Sizes, AHeldCancellableSkillCostsTheSameInAnyBattle) {
  const auto cost_at = [](int side) {
    Scene scene({.map = field(side, "A"),
                 .actors = R"("A": {"skills": ["mend"]})",
                 .skills = scaled_heal,
                 .legend = R"("A": {"hp": 1})",
                 .scenario = R"("tick_rate": 20)",
                 .pack = power});
    scene.apply(Command{.action = {.kind = ActionKind::hold, .direction = Direction::e, .slots = {0}}});
    const double cost = bytes_allocated_by([&] { scene.apply(Advance{100}); });
    EXPECT_EQ(scene.hp('A'), 71);
    return cost;
  };
  EXPECT_LT(growth(20, cost_at), constant);
}

TEST(Sizes, ASaveUnderFogFollowsWhatTheTeamsKnowAndNotTheMap) {
  const auto cost_at = [](int side) {
    Scene scene({.map = field(side, "AB"), .legend = R"("B": {"team": "red"})", .scenario = R"("fog": true)"});
    const std::string saved = scene.battle().save();
    EXPECT_TRUE(Battle::restore(scene.setup(), saved).save() == saved);
    return static_cast<double>(saved.size());
  };
  EXPECT_LT(growth(30, cost_at), constant);
}

}  // namespace
}  // namespace fray::engine
