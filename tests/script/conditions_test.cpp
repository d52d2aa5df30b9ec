#include "fray/kit/scene.hpp"
#include "game.hpp"

namespace fray::engine {
namespace {

using testing::HasSubstr;

Game requiring(const std::string& body, const std::string& scenario = "") {
  return Game::running(
      body, R"("skills": {"it": {"effects": [{"damage": 1}], "requires": [{"script": "lua.it", "else": "not now"}]}},
                               "actors": {"hero": {"skills": ["it"]}}, "scenarios": {"s": {)" +
                scenario + "}}");
}

Game refusing(const std::string& body) { return Game::running(body, R"("actors": {"hero": {"skills": ["it"]}})"); }

TEST(LuaConditions, DecideBothTheLegalListAndTheRefusal) {
  for (const auto& [body, answer] : std::vector<std::pair<std::string, std::string>>{
           {"", "accepted"},
           {"return foe.hp == 100 and effect.source.kind == 'it'", "accepted"},
           {"return false", "not now"},
           {"fray.refuse()", "not now"},
           {"fray.refuse('too ' .. fray.get(me, 'mood')) error('unreached')", "too calm"},
           {"return fray.can(me, {kind = 'move', dir = 'w'})", "not now"}}) {
    Game game = requiring(body);
    EXPECT_EQ(game.is_legal(ActionKind::cast), answer == "accepted") << body;
    EXPECT_EQ(game.cast(), answer) << body;
  }
}

TEST(LuaConditions, OnlyAnswer) {
  for (const auto& [body, why] : std::vector<std::pair<std::string, std::string>>{
           {"fray.roll(6)", "cannot call fray.roll"},
           {"fray.set('x', 1)", "cannot call fray.set"},
           {"fray.apply(foe, {damage = 1})", "cannot call fray.apply"},
           {"fray.emit('everyone', 'e')", "cannot call fray.emit"},
           {"return 'no'", "returns true, false or nothing"},
           {"while true do end", "a budget of 20000"},
           {"fray.can(foe, {kind = 'wait'})", "another team's actor"},
           {"return fray.can(me, {kind = 'cast', skill = 'it', target = foe})", "cannot call fray.can itself"}}) {
    Game game = requiring(body);
    EXPECT_FALSE(game.is_legal(ActionKind::cast)) << body;
    EXPECT_THAT(game.cast(), AllOf(HasSubstr("lua.lua:2: "), HasSubstr(why))) << body;
  }
}

TEST(LuaConditions, SeeOnlyWhatTheirTeamSees) {
  const std::string look = R"(local far = {x = 7, y = 0}
      print(#fray.actors(), #fray.entities(), fray.entity(4) ~= nil, fray.actor_at(far) ~= nil, '<' .. fray.tile(far) .. '>') return false)";
  Game open = requiring(look);
  Game foggy = requiring(look, R"("fog": true)");
  ASSERT_EQ(open.cast(), "not now");
  ASSERT_EQ(
      foggy.answer_to({.kind = ActionKind::cast, .target = foggy.battle.bot_command(Seat{}).value().action.target}),
      "not now");
  EXPECT_EQ(open.printed(), "3 3 true true <.>");
  EXPECT_EQ(foggy.printed(), "2 2 false false < >");
}

TEST(LuaConditions, ReadTheirOwnClockWhileALooseTurnIsSetAside) {
  kit::Scene scene({.map = {"A.....#.....B"},
                    .actors = R"("A": {"skills": ["it"]})",
                    .skills = R"("it": {"requires": [{"script": "lua.it"}], "effects": [{"heal": 1}]})",
                    .scenario = R"("turns": {"mode": "loose", "contact": 3})",
                    .lua = "return {it = function() fray.refuse(tostring(fray.tick())) end}"});
  const auto clock_of_a = [&] { return std::string(scene.play(Command{Seat{}, Action::cast(0)}).value().reason); };
  const std::string before = clock_of_a();
  for (int turn = 0; turn < 3; ++turn) scene.act('B', Action::wait());
  EXPECT_EQ(clock_of_a(), before);
  scene.act('A', Action::wait());
  EXPECT_NE(clock_of_a(), before);
}

TEST(LuaRefusals, OfAnEffectAreKnownBeforehand) {
  Game game =
      refusing("fray.apply(foe, {damage = 5}) if fray.count(me, 'deck') < 3 then fray.refuse('too few cards') end");
  EXPECT_FALSE(game.is_legal(ActionKind::cast));
  EXPECT_EQ(game.cast(), "too few cards");
  EXPECT_EQ(game.actor(Game::orc).ledger.hp(), 100);
}

TEST(LuaRefusals, ThatRestOnDiceOrSecretsComeOnlyAfterwards) {
  for (const std::string reason : {"fray.roll(6)", "fray.get('plot')", "fray.zone(me, 'deck')"}) {
    Game game = refusing("fray.apply(foe, {damage = 5}) " + reason + " fray.refuse('no luck')");
    EXPECT_TRUE(game.is_legal(ActionKind::cast)) << reason;
    EXPECT_EQ(game.cast(), "accepted") << reason;
    EXPECT_EQ(game.actor(Game::orc).ledger.hp(), 100);
    EXPECT_TRUE(std::ranges::any_of(game.battle.events(), [](const AddressedEvent& told) {
      return std::holds_alternative<event::Custom>(told.event);
    }));
  }
}

TEST(LuaRefusals, DoNotForbidARayForWantOfATarget) {
  Game game = Game::running("if not foe then fray.refuse('nobody there') end fray.apply(foe, {damage = 5})",
                            R"("skills": {"it": {"target": "direction", "range": 3}})");
  EXPECT_EQ(game.answer_to({.kind = ActionKind::cast, .direction = Direction::e}), "accepted");
  EXPECT_EQ(game.actor(Game::orc).ledger.hp(), 95);
}

TEST(LuaRefusals, CostNothingInAPackThatNeverMentionsThem) {
  const auto may_refuse = [](const std::string& body) {
    return refusing(body).battle.world().pack().scripts.at("lua.it").may_refuse;
  };
  EXPECT_FALSE(may_refuse("--[[ fray.refuse() ]] print('I refuse')"));
  EXPECT_TRUE(may_refuse("fray['refuse']()"));
}

}  // namespace
}  // namespace fray::engine
