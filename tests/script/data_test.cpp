#include "game.hpp"

// Lua can do what a pack's data can.
namespace fray::engine {
namespace {

using testing::HasSubstr;

constexpr const char* list_cards = R"(local function cards(who, zone)
  local names = {} for i, item in ipairs(fray.zone(who, zone)) do names[i] = item.kind .. (item.variables.charges or "") end
  return table.concat(names, ",") end )";

TEST(LuaEffects, SpendShieldAndTakeStacks) {
  EXPECT_EQ(
      output_after(
          R"(fray.apply(me, {spend = "mana", amount = 2})
                            fray.apply(foe, {status = "block", shield = 4}) fray.apply(foe, {damage = 10})
                            fray.apply(foe, {status = "mark", stacks = 3}) fray.apply(foe, {remove_status = "mark", stacks = 1}))",
          R"(print(fray.resource(me, "mana"), foe.hp, fray.stacks(foe, "mark"), fray.tagged(foe, "curse"), fray.tagged(me, "brute")))"),
      "3 94 2 true false");
  EXPECT_EQ(output_after("fray.apply(me, {forget = 'nap'})", "print(fray.can(me, {kind = 'cast', skill = 'nap'}))"),
            "false");
}

TEST(LuaEffects, DrawMoveCreateAndDestroy) {
  EXPECT_EQ(
      output_after(
          R"(fray.apply(me, {draw = 1, from = "deck", into = "hand"})
                            fray.apply(me, {destroy = "all", from = "hand", tag = "attack"})
                            fray.apply(me, {create = "wand", into = "hand", onto = "top", variables = {charges = 9}})
                            fray.apply(foe, {move = 1, from = "hand", into = "belt", steal = true})
                            fray.apply(me, {grant = {table = "loot"}, count = 2}) fray.apply(me, {shuffle = "deck"}))",
          std::string(list_cards) +
              R"(print(cards(me, "hand"), cards(me, "belt"), fray.count(me, "bag"), fray.count(me, "deck", "attack")))"),
      "wand9,wand3,wand3,gem jab 4 1");
}

TEST(LuaEffects, TakeOneParticularItem) {
  EXPECT_EQ(output_after(R"(local hand = fray.zone(me, "hand")
                            fray.set(hand[3], "charges", 1) assert(hand[3].variables.charges == 1 and fray.get(hand[2], "charges") == 3)
                            fray.apply(me, {move = hand[3], into = "belt"}) fray.apply(me, {destroy = hand[1]}))",
                         std::string(list_cards) + R"(print(cards(me, "hand"), cards(me, "belt")))"),
            "wand3 wand1");
  EXPECT_EQ(output_of("for key in pairs(fray.zone(me, 'hand')[2]) do print(key) end"), "count/holder/kind/tags/zone");
  EXPECT_EQ(output_of("print(fray.can(me, {kind = 'put', item = fray.zone(me, 'hand')[3], into = 'belt'}), "
                      "fray.can(me, {kind = 'use', item = 'jab', zone = 'hand'}), fray.can(me, {kind = 'use', item = "
                      "'jab', zone = 'belt'}))"),
            "true true false");
}

TEST(LuaEffects, SwitchWithTheReserveAndSummonFromATable) {
  EXPECT_EQ(output_after(R"(local squire = fray.reserves(me)[1] print(squire.reserve, me.reserve, #fray.entities())
                            fray.apply(squire, {deploy = true}) fray.apply(foe, {reserve = true}))",
                         "print(fray.entity(3).reserve, #fray.reserves(foe))"),
            "true false 3/false 1");
  Game game = Game::running("fray.apply({x = 3, y = 0}, {summon = {table = 'herd'}})");
  ASSERT_EQ(game.cast(), "accepted");
  ASSERT_EQ(game.answer_to(Action::wait()), "accepted");
  EXPECT_EQ(game.actor(EntityId{5}).kind->name, "squire");
}

TEST(LuaEffects, AreCreditedToWhomTheyAreBy) {
  Game game = Game::running("fray.apply(me, {damage = 5, by = foe}) fray.apply(me, {change_stat = 'might', by = 2})");
  ASSERT_EQ(game.cast(), "accepted");
  EXPECT_EQ(game.actor(Game::hero).ledger.factors().back().source.by, Game::orc);
  EXPECT_EQ(game.actor(Game::hero).stats.at(0).count, 2);
}

TEST(LuaEffects, OfAScenariosTriggerAreNobodys) {
  Game game(
      "it = function(effect) fray.apply(2, {damage = 5}) fray.apply({x = 2, y = 0}, {place = 'mine'}) "
      "fray.apply({x = 2, y = 0}, {teleport = true}) print(effect.user) end",
      R"("objects": {"mine": {}}, "scenarios": {"s": {"triggers": [{"when": "match_start", "effects": [{"script": "lua.it"}]}]}})");
  EXPECT_EQ(game.printed(), "nil");
  EXPECT_EQ(game.actor(Game::orc).ledger.hp(), 95);
  for (const auto& [event, audience] : game.battle.events()) {
    const auto* changed = std::get_if<event::HpChanged>(&event);
    EXPECT_TRUE(changed == nullptr || changed->factor.source.by == EntityId::none);
  }
}

TEST(LuaEffects, KnowTheirOccasion) {
  Game game(
      R"(it = function(effect) fray.apply(effect.target, {status = "mark"}) fray.apply(effect.target, {damage = 3, type = "fire"}) end,
               hurt = function(e) print(e.giver.kind, e.source.kind, e.type, e.cause, e.critical, e.dealt, e.item) end,
               played = function(e) print(e.item.kind, e.item.tags[1], e.args.word, e.args.list[2]) end)",
      R"("statuses": {"mark": {"triggers": [{"when": "hurt", "effects": [{"script": "lua.hurt"}]}]}},
               "items": {"jab": {"effects": [{"script": "lua.played", "args": {"word": "hi", "list": [1, "two"]}}]}})");
  ASSERT_EQ(game.cast(), "accepted");
  EXPECT_EQ(game.printed(), "hero it fire skill false 3 nil");
  ASSERT_EQ(game.answer_to({.kind = ActionKind::use, .item = "jab", .zone = "hand"}), "accepted");
  EXPECT_EQ(game.printed(), "jab attack hi two");
}

TEST(LuaVariables, HaveTheirDeclaredTypeAndDefault) {
  EXPECT_EQ(
      output_after(
          R"(print(fray.get(me, "mood"), #fray.get("seen"), fray.get("plot"), fray.get("other"))
                            fray.set(me, "mood", "wild") fray.set("seen", {1, "b"})
                            fray.apply(me, {add = "match.seen", value = "c"}) fray.apply(me, {remove = "match.seen", value = 1})
                            fray.apply(foe, {set = "mood", value = "sour"}) fray.apply(foe, {add = "charges", value = -2}))",
          R"(print(fray.get(me, "mood"), table.concat(fray.get("seen")), fray.get(foe, "mood"), fray.get(foe, "charges")))"),
      "calm 0 7 0/wild bc sour -2");
}

TEST(LuaEvents, TakeLists) {
  Game game = Game::running("fray.emit('everyone', 'shown', {cards = {1, 'two'}})");
  ASSERT_EQ(game.cast(), "accepted");
  std::vector<Scalar> sent;
  for (const auto& [event, audience] : game.battle.events()) {
    if (const auto* custom = std::get_if<event::Custom>(&event))
      sent = std::get<std::vector<Scalar>>(custom->data.at(0).value);
  }
  EXPECT_EQ(sent, (std::vector<Scalar>{1, "two"}));
}

TEST(LuaTables, GiveExactWholeNumbersAndText) {
  EXPECT_EQ(
      output_of(
          R"(print(fray.look_up("chart", "water", "fire", 100), fray.look_up("chart", 2, "fire"), fray.look_up("chart", "water", "note"))
                         print(fray.look_up("chart", "air", "fire", 100), table.concat(fray.column("chart", "fire", 10), ","))
                         print(table.concat(fray.rows("chart"), ","), table.concat(fray.columns("chart"), ",")))"),
      "150 -3 wet/100 15,-30/water,2 of,fire,note");
}

TEST(LuaMistakes, SayWhatIsWrong) {
  for (const auto& [body, why] : std::vector<std::pair<std::string, std::string>>{
           {"fray.set(me, 'mood', 3)", R"(the variable "mood" must be a string, not number)"},
           {"fray.set(me, 'mod', 'x')", R"(did you mean "mood"?)"},
           {"fray.set(me, 'mood', ('x'):rep(257))", "may have 256 bytes"},
           {"fray.set(me, 'mood', '\\27[2J')", "without control characters"},
           {"fray.set('seen', {1, nil, 3})", "without gaps"},
           {"fray.set('seen', {{}})", "a whole number or a string, not table"},
           {"local t = {} for i = 1, 257 do t[i] = i end fray.set('seen', t)", "may have 256 entries"},
           {"fray.set(fray.zone(me, 'bag')[1], 'charges', 1)", "no single item"},
           {"fray.apply(me, {destroy = fray.zone(me, 'bag')[1]})", "write {destroy = 1, item = NAME}"},
           {"fray.apply(me, {destroy = 1, tag = 'atack'})", R"(did you mean "attack"?)"},
           {"fray.apply(me, {grant = {table = 'herd'}})", R"(no item can be drawn from the table "herd")"},
           {"fray.apply(me, {draw = 1, from = 'bag', into = 'hand'})", "the bag has no order"},
           {"fray.apply(me, {change_stat = 'might', by = foe})", "by must be a whole number"},
           {"fray.apply(me, {create = 'wand', variables = {charge = 1}})", R"(did you mean "charges"?)"},
           {"fray.emit('everyone', 'e', {card = fray.zone(me, 'hand')[2]})", "must be a list"},
           {"fray.zone(me, 'hnad')", R"(did you mean "hand"?)"},
           {"fray.look_up('chart', 'water', 'fire')", "give a scale of 10"},
           {"fray.look_up('chart', 'water', 'fire', 3)", "must divide 1000000"},
           {"fray.column('chart', 'fir')", R"(did you mean "fire"?)"},
           {"fray.refuse(('x'):rep(201))", "may have 200 characters"}}) {
    EXPECT_THAT(output_of(body), AllOf(HasSubstr("lua.lua:2: "), HasSubstr(why))) << body;
  }
}

TEST(LuaSecrets, MakeACastFinalEvenWithoutFog) {
  for (const auto& [body, is_secret] :
       std::vector<std::pair<std::string, bool>>{{"fray.get('plot')", true},
                                                 {"fray.get(foe, 'mood')", true},
                                                 {"fray.zone(me, 'deck')", true},
                                                 {"fray.zone(foe, 'hand')", true},
                                                 {"fray.count(me, 'deck', 'attack')", true},
                                                 {"fray.items(me, 'jab')", true},
                                                 {"fray.reserves(foe)", true},
                                                 {"fray.get(me, 'mood')", false},
                                                 {"fray.get(foe, 'undeclared')", false},
                                                 {"fray.zone(me, 'hand')", false},
                                                 {"fray.count(me, 'deck')", false},
                                                 {"fray.entities()", false}}) {
    Game game = Game::running(body);
    ASSERT_EQ(game.cast(), "accepted");
    EXPECT_EQ(game.answer_to(Action::cancel(0)) != "accepted", is_secret) << body;
  }
}

}  // namespace
}  // namespace fray::engine
