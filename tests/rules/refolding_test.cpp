#include <gtest/gtest.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {
namespace {

using kit::Scene;

Scene priest(Hp hp) {
  return Scene(
      {.map = {"Aa"},
       .actors = R"("A": {"attack": "power", "skills": ["mend", "bless", "hurt", "sap", "smite", "undo", "poke"]},
                                            "a": {"traits": ["spiky"]})",
       .skills = R"("mend": {"cancellable": true, "effects": [{"heal": "2 * power"}]},
                             "bless": {"cancellable": true, "effects": [{"status": "blessed"}]},
                             "hurt": {"cost": 0, "effects": [{"damage": 25}]},
                             "sap": {"cost": 0, "effects": [{"change_stat": "power", "by": -9}]},
                             "smite": {"cost": 0, "effects": [{"damage": "power"}]},
                             "undo": {"cost": 0, "effects": [{"dispel": "mend"}]},
                             "poke": {"cancellable": true, "target": "enemy", "effects": [{"damage": 1}]})",
       .legend = R"("A": {"hp": )" + std::to_string(hp) + "}",
       .pack = R"("stats": {"power": 10},
                           "statuses": {"blessed": {"turns": 0, "stats": {"power": 15}}, "spiky": {"on_hurt": [{"damage": "d4"}]}})"});
}

enum : std::uint8_t { mend, bless, hurt, sap, smite, undo, poke };

TEST(Refolding, AScaledFactorFollowsItsStatAndKeepsItsPlace) {
  Scene scene = priest(70);
  scene.cast(mend);
  scene.cast(hurt);
  EXPECT_EQ(scene.hp('A'), 65);
  scene.cast(bless);
  EXPECT_EQ(scene.hp('A'), 75);
  scene.cancel(bless);
  EXPECT_EQ(scene.hp('A'), 65);
}

TEST(Refolding, AnActionWhoseRefoldingWouldKillIsRefused) {
  Scene scene = priest(10);
  scene.cast(mend);
  scene.cast(hurt);
  EXPECT_EQ(scene.answer_to(Action::cast(sap)), "illegal_action: folding the ledger again would change who is alive");
  EXPECT_EQ(std::ranges::count(scene.legal(), Action::cast(sap)), 0);
}

TEST(Refolding, ASkillThatAFinalActionReliedOnCannotBeCancelled) {
  Scene scene = priest(100);
  scene.cast(bless);
  scene.cast(smite);
  EXPECT_EQ(scene.answer_to(Action::cancel(bless)), "cancel_refused: a later action relied on that skill");
}

TEST(Refolding, ACastThatDrewDiceThroughAReactionIsFinal) {
  Scene scene = priest(100);
  scene.cast(poke, 'a');
  EXPECT_EQ(
      scene.answer_to(Action::cancel(poke)),
      "cancel_refused: that cast rolled dice, used something hidden, changed what is seen or reached out of sight");
}

TEST(Refolding, ADispelRemovesTheFactorUnlessThatWouldKill) {
  for (const auto& [hp, left] : {std::pair(50, 25), {10, 5}}) {
    Scene scene = priest(hp);
    scene.cast(mend);
    scene.cast(hurt);
    scene.cast(undo);
    EXPECT_EQ(scene.hp('A'), left);
    EXPECT_TRUE(scene.entity('A').actor().slots[mend].active);
  }
}

}  // namespace

}  // namespace fray::engine
