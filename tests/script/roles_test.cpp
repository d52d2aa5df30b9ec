#include <regex>
#include <set>

#include "fray/content/pack.hpp"
#include "fray/kit/paths.hpp"
#include "scripted.hpp"

namespace fray::engine {
namespace {

using kit::Scene;
using testing::HasSubstr;

TEST(Scripts, ActThroughEffectsSoArmourAndTheLedgerApply) {
  Scene scene = with_script(
      "fray.apply(effect.target, {damage = 10, type = 'steel'}) fray.apply(effect.user, {status = 'burning', turns = "
      "1})");
  scene.cast(0, 'a');
  EXPECT_EQ(scene.hp('a'), 92);
  EXPECT_EQ(scene.entity('a').actor().ledger.factors()[0].source.what->name, "it");
  EXPECT_EQ(scene.statuses('A'), "burning 2");
}

TEST(Scripts, ReadTheBattle) {
  EXPECT_EQ(result_of(R"(local me, foe = effect.user, fray.enemies(effect.user)[1]
                         say(table.concat({fray.tick(), foe.kind, foe.team, fray.stat(foe, "armor"), fray.distance(me, foe),
                           fray.direction(foe, me), fray.actor_at(effect.at).id, fray.tile(me), #fray.actors(), #fray.allies(me),
                           fray.stacks(me, "burning"), tostring(fray.can(me, {kind = "move", dir = "w"}))}, " ")))"),
            "1 a red 2 1 w 2 . 2 1 0 false");
}

TEST(Scripts, AMistakeNamesItsCause) {
  EXPECT_EQ(result_of("fray.apply(effect.target, {status = 'burnin'})"),
            R"(lua.lua:2: unknown status "burnin"; did you mean "burning"?)");
  EXPECT_THAT(result_of("fray.apply(effect.target, {damgae = 1})"), HasSubstr(R"(did you mean "damage"?)"));
  EXPECT_THAT(result_of("fray.apply(effect.target, {damage = 1, heal = 1})"), HasSubstr(R"(unknown field "heal")"));
  EXPECT_THAT(result_of("fray.apply({x = 9, y = 9}, {teleport = true})"), HasSubstr("outside the map"));
  EXPECT_THAT(result_of("fray.emit(nil, 'e')"), HasSubstr("say who hears it"));
  EXPECT_THAT(result_of("local x = effect.nothing.x"), HasSubstr("lua.lua:2: attempt to index"));
}

TEST(Scripts, VariablesLastAreSavedAndAreDigested) {
  const auto after_two_casts = [](const std::string& step) {
    Scene scene = with_script("fray.set('n', fray.get('n') + " + step + ") fray.set(effect.user, 'n', fray.get('n'))",
                              "", R"("cost": 1000)");
    scene.cast(0, 'a');
    scene.battle() = Battle::restore(scene.setup(), scene.battle().save());
    scene.cast(0, 'a');
    return scene;
  };
  EXPECT_EQ(after_two_casts("3").entity('A').actor().variables.at(0).value, VariableValue(6));
  EXPECT_NE(after_two_casts("3").battle().digest(), after_two_casts("4").battle().digest());
  EXPECT_EQ(after_two_casts("3").battle().digest(), after_two_casts("#({1, 2, 3})").battle().digest());
}

TEST(Scripts, ACommandWhoseOwnScriptFailsIsRefusedAndChangesNothing) {
  Scene scene = with_script("fray.apply(effect.target, {damage = fray.roll(6)}) fray.set('x', 1) error('no')");
  const std::string before = scene.battle().save();
  EXPECT_THAT(scene.answer_to(scene.aimed(Action::cast(0), 'a')),
              HasSubstr("illegal_action: that action's script failed"));
  EXPECT_EQ(scene.battle().save(), before);
}

TEST(Scripts, AShotAimedFarAwayKeepsItsSpeed) {
  Scene scene({.map = {"A" + std::string(1000, '.')},
               .actors = R"("A": {"speed": 1000, "on_start": [{"script": "lua.fire"}]})",
               .pack = R"("objects": {"o": {"speed": 0.1}})",
               .lua = "return {fire = function() fray.apply({x = 1000, y = 0}, {fire = 'o'}) end}"});
  scene.act({.kind = ActionKind::end_turn, .actor = EntityId{99}});
  EXPECT_EQ(std::get<Object>(scene.entity('o').body).velocity.x, 100);
}

TEST(Scripts, AnyOtherFailureIsAnEventAndPlayGoesOn) {
  Scene scene({.map = {"Aa"},
               .actors = R"("a": {"traits": ["odd"], "ai": {"script": "lua.fail"}})",
               .pack = R"("statuses": {"odd": {"on_hurt": [{"script": "lua.fail"}]}})",
               .lua = "return {fail = function() fray.apply(1, {damage = fray.roll(6)}) while true do end end}"});
  scene.move(Direction::e);
  EXPECT_EQ(scene.events<event::ScriptFailed>().size(), 2);
  EXPECT_EQ(std::tuple(scene.hp('A'), scene.hp('a'), scene.entity('a').draws, scene.tick()),
            std::tuple(100, 90, 0, 11));
}

TEST(Scripts, ManyRunawayMonstersAreSpreadOverBoundedSteps) {
  Battle battle(kit::setup_of({.map = {"Aaaaaaaa"},
                               .actors = R"("a": {"ai": {"script": "lua.spin"}})",
                               .lua = "return {spin = function() while true do end end}"}));
  ASSERT_FALSE(battle.apply(Start{}));
  EXPECT_TRUE(battle.needs_advance());
  EXPECT_EQ(std::ranges::count_if(battle.events(),
                                  [](const AddressedEvent& addressed) {
                                    return std::holds_alternative<event::ScriptFailed>(addressed.event);
                                  }),
            1);
}

TEST(Scripts, ACancelUndoesAScriptUnlessItRolled) {
  Scene plain = with_script("fray.apply(effect.target, {damage = 5}) fray.set('x', 1)", "", R"("cancellable": true)");
  plain.cast(0, 'a');
  plain.cancel(0);
  EXPECT_EQ(plain.hp('a'), 100);
  EXPECT_TRUE(plain.world().variables.empty());
  Scene rolled = with_script("fray.roll(6)", "", R"("cancellable": true)");
  rolled.cast(0, 'a');
  EXPECT_THAT(rolled.answer_to(Action::cancel(0)), HasSubstr("rolled dice"));
}

TEST(Scripts, ACancelIsNoFreeLookAndEventsKeepToTheirAudience) {
  Scene scene({.map = {"A#a"},
               .actors = R"("A": {"skills": ["peek"]})",
               .skills = R"("peek": {"cancellable": true, "effects": [{"script": "lua.peek"}]})",
               .scenario = R"("fog": true)",
               .lua = "return {peek = function() fray.emit(fray.actor_at({x = 2, y = 0}), 'growl') end}"});
  scene.cast(0);
  for (const auto& [event, audience] : scene.battle().events())
    EXPECT_EQ(audience == 0, std::holds_alternative<event::Custom>(event));
  EXPECT_THAT(scene.answer_to(Action::cancel(0)), HasSubstr("reached out of sight"));
}

TEST(Scripts, HooksRunAtTheStartOnEachTurnAndAtTheEnd) {
  Scene scene(
      {.map = {"Aa"},
       .actors = R"("a": {"hp": 20, "on_start": [{"script": "lua.note", "args": {"digit": 1}}],
                                  "on_update": [{"script": "lua.note", "args": {"digit": 2}}],
                                  "on_finish": [{"script": "lua.note", "args": {"digit": 3}}]})",
       .lua = "return {note = function(effect) fray.set('log', fray.get('log') * 10 + effect.args.digit) end}"});
  scene.move(Direction::e);
  scene.move(Direction::e);
  EXPECT_EQ(scene.world().variables.at(0).value, VariableValue(1223));
}

TEST(Scripts, AGeneratorDrawsTheFloorAndAFailedOneLeavesItToTheBuiltIn) {
  kit::Script script{.map = {"A"},
                     .legend = R"("A": {"at": "start"})",
                     .scenario = R"("map": {"generate": {"size": [16, 16], "script": "lua.draw"}}, "victory": "goal")",
                     .lua = R"(return {draw = function(width, height)
                                 local rows = {}
                                 for y = 1, height do rows[y] = (y == 2 and "." or "~"):rep(width) end
                                 return rows
                               end})"};
  EXPECT_THAT(Scene(script).drawn(), HasSubstr("~/A..............*/~"));
  script.lua = "return {draw = function() return {} end}";
  const Scene fallback(script);
  EXPECT_EQ(fallback.events<event::ScriptFailed>().size(), 1);
  EXPECT_THAT(fallback.drawn(), HasSubstr("*"));
}

TEST(Scripts, TheHillIsWonByHoldingItAlone) {
  Scene scene = Scene::shipped("arena", "hill");
  scene.act({.kind = ActionKind::travel, .at = Cell{8, 4}});
  for (int turn = 0; turn < 100 && !scene.world().outcome; ++turn) scene.wait();
  EXPECT_EQ(scene.outcome(), "script blue");
}

TEST(Scripts, TheBoneKingGoesThroughItsPhases) {
  const auto pack = content::load_pack(kit::source_path("server/packs/dungeon"))->rules;
  const Outfit giant{.stats = {{&pack->stats.at("max_hp"), 100'000}, {&pack->stats.at("power"), 12}}};
  const Scenario throne{.floors = {std::make_shared<Grid<Tile>>(Size{7, 7}, Tile::floor)},
                        .teams = {"heroes", "dead"},
                        .spawns = {{.kind = &pack->actors.at("bone_king"),
                                    .team = Team{0},
                                    .at = Cell{0, 0},
                                    .seat = Seat{},
                                    .outfit = {.stats = giant.stats, .skills = std::vector<const Ability*>()}},
                                   {.kind = &pack->actors.at("bone_king"), .team = Team{1}, .at = Cell{3, 3}}},
                        .seats = 1};
  Battle battle({pack, std::make_shared<Scenario>(throne), {}});
  std::string story;
  for (Input input = Start{}; !battle.apply(input) && !battle.world().open_turns.empty();
       input = battle.bot_command(Seat{}).value()) {
    EXPECT_THAT(battle.script_errors(), testing::IsEmpty());
    for (const AddressedEvent& addressed : battle.events()) {
      if (const auto* custom = std::get_if<event::Custom>(&addressed.event)) story += custom->kind + ' ';
    }
  }
  EXPECT_EQ(story, "phase exposed phase ");
}

std::string block_of(const std::string& page, const std::string& opening) {
  const std::size_t start = page.find('\n', page.find(opening));
  return page.substr(start, page.find("```", start) - start);
}

TEST(Scripts, TheManualsExampleDoesWhatItSays) {
  const std::string page = kit::read_whole(kit::source_path("docs/scripting.md"));
  const auto pack =
      content::load_pack({{"pack.json", block_of(page, "```jsonc")}, {"spite.lua", block_of(page, "```lua")}}, "grudge")
          ->rules;
  Battle battle({pack, {pack, &pack->scenarios.at("bridge")}, {}});
  ASSERT_FALSE(battle.apply(Start{}));
  for (int turn = 0; turn < 3; ++turn)
    ASSERT_FALSE(battle.apply(Command{Seat{}, {.kind = ActionKind::cast, .target = EntityId{2}}}));
  EXPECT_EQ(battle.world().get(EntityId{2}).actor().ledger.hp(), 50 - 4 - 8 - 12);
}

TEST(Scripts, TheManualsConditionDoesWhatItSays) {
  std::string page = kit::read_whole(kit::source_path("docs/scripting.md"));
  page.erase(0, page.find("## Conditions"));
  const std::string text =
      R"({"format": 1, "name": "duel", "scripts": ["duel.lua"], "skills": {)" + block_of(page, "```jsonc") + R"(},
      "actors": {"hero": {"hp": 9, "attack": 10, "skills": ["finish"]}, "troll": {"hp": 45, "ai": "idle"}},
      "scenarios": {"s": {"spawns": [{"actor": "hero", "team": "us", "seat": 0}, {"actor": "troll", "team": "them"}]}}})";
  const auto pack = content::load_pack({{"pack.json", text}, {"duel.lua", block_of(page, "```lua")}}, "duel")->rules;
  Battle battle({pack, {pack, &pack->scenarios.at("s")}, {}});
  const Command finish{Seat{}, {.kind = ActionKind::cast, .target = EntityId{2}}};
  ASSERT_FALSE(battle.apply(Start{}));
  EXPECT_EQ(battle.apply(finish).value().reason, "bring it below 40 HP first");
  ASSERT_FALSE(battle.apply(Command{Seat{}, Action::attack(EntityId{2})}));
  EXPECT_FALSE(battle.apply(finish));
}

TEST(Scripts, TheAnnotationsCoverExactlyTheApi) {
  const std::string text = kit::read_whole(kit::source_path("docs/lua/fray.lua"));
  const std::regex declaration(R"(function fray\.(\w+))");
  std::set<std::string> names;
  for (std::sregex_iterator found(text.begin(), text.end(), declaration); found != std::sregex_iterator(); ++found)
    names.insert((*found)[1]);
  std::string annotated;
  for (const std::string& name : names) annotated += name + ' ';
  EXPECT_EQ(result_of("local all = '' for name in pairs(fray) do all = all .. name .. ' ' end say(all)"), annotated);
}

}  // namespace

}  // namespace fray::engine
