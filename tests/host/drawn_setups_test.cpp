#include <gmock/gmock.h>

#include "fray/content/setup.hpp"
#include "fray/host/lobby/player_setup.hpp"
#include "fray/protocol/error.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::host {
namespace {

class DrawnSetups : public testing::Test {
 protected:
  std::shared_ptr<const engine::Scenario> adding(const std::string& fields) const {
    return content::apply_setup(*pack_->rules, pack_->rules->scenarios.at("s"),
                                R"({"spawns": [{"team": "red", "at": "exit", )" + fields + "}]}");
  }

  std::string refusal(const std::string& fields) const {
    try {
      check_setup_of_a_player({pack_, "s", "1"}, *adding(fields));
      return "none";
    } catch (const protocol::Error& error) {
      return error.what();
    }
  }

 private:
  std::shared_ptr<const content::Pack> pack_ = content::load_pack({{"pack.json", R"({
    "format": 1, "name": "game", "tables": {"slow": "slow.csv", "any": "any.csv"},
    "actors": {"hero": {"hp": 9}, "rat": {"hp": 1}, "wisp": {"hp": 1, "speed": 1000000}},
    "scenarios": {"s": {"victory": "none", "floors": [["...................>"], ["<..................."]],
                        "spawns": [{"actor": "hero", "team": "blue", "seat": 0, "at": "start"}]}}})"},
                                                                   {"slow.csv", "actor\nrat\n"},
                                                                   {"any.csv", "actor,weight\nrat,99\nwisp,1\n"}},
                                                                  "game");
};

TEST_F(DrawnSetups, APlayersLimitsCountTheWorstThatMayCome) {
  EXPECT_EQ(refusal(R"("table": "slow", "floors": [0, 1], "count": "d16", "skills": [])"), "none");
  EXPECT_EQ(refusal(R"("table": "slow", "floors": [0, 1], "count": "d16+1")"),
            "a player's setup may add 32 actors, and this one adds 34");
  EXPECT_THAT(refusal(R"("table": "any")"), testing::HasSubstr("bring the speeds closer"));
  EXPECT_EQ(refusal(R"("table": "any", "stats": {"speed": 100})"), "none");
}

TEST_F(DrawnSetups, WhatIsRolledIsSecretUntilTheStart) {
  EXPECT_FALSE(view::is_secret_until_start(*adding(R"("actor": "rat", "floors": [0, 1], "count": 2)")));
  EXPECT_TRUE(view::is_secret_until_start(*adding(R"("actor": "rat", "count": "d2")")));
  EXPECT_TRUE(view::is_secret_until_start(*adding(R"("table": "any")")));
}

}  // namespace
}  // namespace fray::host
