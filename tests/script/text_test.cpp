#include "game.hpp"

namespace fray::engine {
namespace {

using testing::HasSubstr;

TEST(Print, GivesItsPlaceAndOnlyPrintableText) {
  Game game = Game::running(R"(print("a\27[2J\n\255", 1, nil, {}, print))");
  ASSERT_EQ(game.cast(), "accepted");
  ASSERT_EQ(game.battle.printed().size(), 1U);
  EXPECT_THAT(game.battle.printed().front(), testing::MatchesRegex("lua.lua:2: a[ -~]+ 1 nil table function"));
}

TEST(Print, IsBounded) {
  Game game = Game::running("for i = 1, 500 do print(('x'):rep(2000)) end");
  ASSERT_EQ(game.cast(), "accepted");
  EXPECT_EQ(game.battle.printed().size(), 65U);
  EXPECT_EQ(game.battle.printed().front(), "lua.lua:2: " + std::string(256, 'x') + "...");
}

TEST(Print, IsNotRepeatedByTriesPreviewsOrACancel) {
  Game game = Game::running("print('once') if false then fray.refuse() end");
  ASSERT_EQ(game.answer_to(Action::cast(1)), "accepted");
  ASSERT_TRUE(game.is_legal(ActionKind::cast));
  ASSERT_FALSE(game.battle.preview({Seat{}, Game::strike()}).refusal);
  EXPECT_EQ(game.printed(), "");
  ASSERT_EQ(game.cast(), "accepted");
  EXPECT_EQ(game.printed(), "once");
  ASSERT_NE(game.answer_to(Action::cast(9)), "accepted");
  EXPECT_EQ(game.printed(), "");
  ASSERT_EQ(game.answer_to(Action::cancel(1)), "accepted");
  EXPECT_EQ(game.printed(), "");
}

TEST(Print, ShowsWhatLedToAFailure) {
  Game game = Game::running("print('so far') error('no further')");
  EXPECT_THAT(game.cast(), HasSubstr("no further"));
  EXPECT_EQ(game.printed(), "so far");
}

TEST(Print, WorksInAGenerator) {
  const Game game(
      "it = function() end, map = function(w, h) print(w, h) local rows = {} for y = 1, h do rows[y] = ('.'):rep(w) "
      "end return rows end",
      R"("scenarios": {"s": {"map": {"generate": {"script": "lua.map", "size": [16, 16]}},
                                         "spawns": [{"actor": "hero", "team": "us", "seat": 0, "at": "start"}]}})");
  EXPECT_EQ(game.printed(), "16 16");
}

TEST(Print, MovesNoDigest) {
  Game quiet = Game::running("fray.apply(foe, {damage = 1})");
  Game loud = Game::running("print('hello') fray.apply(foe, {damage = 1})");
  ASSERT_EQ(quiet.cast(), loud.cast());
  EXPECT_EQ(quiet.battle.digest(), loud.battle.digest());
}

TEST(Format, WritesAsLuaDoesButShowsNoAddress) {
  EXPECT_EQ(output_of("print(string.format('%d|%5d|%-4i|%+04d|%05d|%.3d|%x|%X|%.2f|%3s|%.2s|%s|%d%%', "
                      "7, -42, 1, 5, -3, -5, 255, 255, 2 / 3, 'a', 'abc', {}, 4 / 2), math.floor(-7 / 2), "
                      "math.type(math.floor(2.5)))"),
            "7|  -42|1   |+005|-0003|-005|ff|FF|0.67|  a|ab|table|2% -4 integer");
  for (const auto& [arguments, why] : std::vector<std::pair<std::string, std::string>>{
           {"'%p', {}", "knows %d"},
           {"'%100d', 1", "knows %d"},
           {"'%'", "knows %d"},
           {"'%d'", "value expected"},
           {"'%d', 1.5", "no integer representation"},
           {"'%f', 0 / 0", "finite"},
           {"'%s%s', ('x'):rep(2000), ('x'):rep(2000)", "may have 2048 bytes"}}) {
    EXPECT_THAT(output_of("string.format(" + arguments + ")"), AllOf(HasSubstr("lua.lua:2: "), HasSubstr(why)))
        << arguments;
  }
}

}  // namespace
}  // namespace fray::engine
