#include "drafts.hpp"

namespace fray::content {
namespace {

using engine::Side;

std::string report_on(const std::string& fields) { return report_of(draft(fields)); }

// Reports on the definition "x" of a section.
auto within(const std::string& section, const std::string& given = "") {
  return [=](const std::string& fields) { return report_on('"' + section + R"(": {"x": {)" + given + fields + "}}"); };
}

TEST(Stats, AreANumberOrAnObjectAndTwoAreBuiltIn) {
  const auto pack = rules_of(draft(R"("stats": {"luck": {"default": "-2", "title": "Luck"}, "力": 1})"));
  EXPECT_EQ(pack->stats.at("strength").base, 3);
  EXPECT_EQ(pack->stats.at("luck").base, -2);
  EXPECT_EQ(pack->stats.at("luck").title, "Luck");
  EXPECT_EQ(pack->stats.at("max_hp").role, engine::StatRole::max_hp);
  EXPECT_EQ(pack->stats.at("speed").role, engine::StatRole::speed);
}

TEST(Stats, NeedANameThatAFormulaCanHold) {
  for (const std::string name : {"fire power", "2nd", "d6", "D", "dealt", "target", "a-b"}) {
    EXPECT_THAT(report_on(R"("stats": {")" + name + R"(": 1})"), HasSubstr("formulas could not name")) << name;
  }
  EXPECT_THAT(report_on(R"("stats": {"speed": 1})"), EndsWith("none may define it again"));
}

TEST(Amounts, OnlyAReactionKnowsTheDamageDealt) {
  EXPECT_EQ(within("statuses")(R"("on_hit": [{"heal": "50% dealt", "to": "self"}])"), "valid");
  EXPECT_THAT(within("statuses")(R"("each_turn": [{"heal": "50% dealt"}])"), HasSubstr("is known only in"));
}

TEST(Amounts, SomeMayNotRollDice) {
  for (const auto& [section, field] : Faults{{"resources", "max"}, {"resources", "regen"}, {"statuses", "shield"}}) {
    EXPECT_THAT(within(section)('"' + field + R"(": "2d6")"), EndsWith("may not roll dice")) << field;
  }
}

TEST(Actors, HaveEveryFieldRead) {
  const auto pack = rules_of(draft(R"("damage_types": {"cut": {"armor": "strength"}}, "statuses": {"tough": {}},
    "actors": {"hero": {"size": [2, 1], "stats": {"strength": -1}, "resources": {"mana": 0}, "attack_type": "cut",
      "traits": ["tough"], "levels": [{"experience": 10, "effects": [{"heal": 1}]}, {"experience": 25}],
      "sight": 5, "keep_range": 3, "flee_below": "30%", "experience": 7, "corpse": false,
      "loot": [{"item": "potion", "count": 2, "chance": "40%"}], "meta": {"model": ["hero.glb", 1.5]}}})"));
  const engine::ActorKind& hero = pack->actors.at("hero");
  EXPECT_EQ(hero.size, (engine::Size{2, 1}));
  EXPECT_EQ(hero.stats, (engine::Tally<engine::Stat>{{&pack->stats.at("strength"), -1}}));
  EXPECT_EQ(hero.resources, (engine::Tally<engine::Resource>{{&pack->resources.at("mana"), 0}}));
  EXPECT_EQ(hero.attack.type->passives.modifiers.at(0).credited, &pack->stats.at("strength"));
  EXPECT_THAT(hero.traits, ElementsAre(&pack->statuses.at("tough")));
  EXPECT_EQ(hero.levels.at(0).effects.size(), 1U);
  EXPECT_EQ(hero.levels.at(1).experience, 25);
  EXPECT_EQ(std::tuple(hero.sight, hero.keep_range, hero.flee_below, hero.experience), std::tuple(5, 3, 30, 7));
  EXPECT_FALSE(hero.leaves_corpse);
  EXPECT_EQ(std::pair(hero.loot.at(0).count, hero.loot.at(0).chance), std::pair(2, 40));
  EXPECT_EQ(hero.meta, R"({"model":["hero.glb",1.5]})");
}

TEST(Actors, FaultsAreNamed) {
  expect_faults(within("actors", R"("hp": 5, )"), "game/pack.json: /actors/x/",
                {{R"("attack": "strenght")",
                  R"(attack: bad amount "strenght": unknown stat "strenght"; did you mean "strength"?)"},
                 {R"("attack": "2dexterity")", "attack: bad amount"},
                 {R"("attack": "1.001*strength")", "attack: bad amount"},
                 {R"("attack": ")" + repeated("strength+", 9) + "1\"", "attack: bad amount"},
                 {R"("hit": "d100")", "hit: bad amount"},
                 {R"("stats": {"max_hp": 5})", R"(stats/max_hp: give this as the actor's "hp")"},
                 {R"("size": 9)", "size: expected a whole number from 1 to 8"},
                 {R"("size": [1, 2, 3])", "size: expected [width, height], but this list has 3"},
                 {R"("levels": [{"experience": 5}, {"experience": 5}])", "levels/1/experience: this is the total"},
                 {R"("loot": [{"item": "potion", "chance": 0.5}])", "loot/0/chance: expected a whole percentage"},
                 {R"("meta": ")" + repeated("x", 4095) + '"', "meta: this has 4097 bytes"}});
}

TEST(Skills, HaveEveryFieldRead) {
  const auto pack = rules_of(draft(R"("skills": {"x": {"target": "cell", "range": 6, "line_of_sight": false,
    "area": {"cone": 3}, "price": {"mana": 4}, "cooldown": 2, "windup": 15, "fragile": true, "hit": 90,
    "effects": [{"damage": "d6", "to": "self", "radius": 2, "affects": "all", "chance": "30%"}]}})"));
  const engine::Ability& skill = pack->skills.at("x");
  EXPECT_EQ(std::tuple(skill.target, skill.range, skill.line_of_sight), std::tuple(engine::Targeting::cell, 6, false));
  EXPECT_EQ(std::pair(skill.area->shape, skill.area->size), std::pair(engine::Shape::cone, 3));
  EXPECT_EQ(engine::count_of(skill.price, pack->resources.at("mana")), 4);
  EXPECT_EQ(std::tuple(skill.cooldown, skill.timing, skill.windup_ticks, skill.fragile),
            std::tuple(2, engine::Timing::windup, 15, true));
  const engine::Clause& clause = skill.effects.at(0);
  EXPECT_EQ(std::tuple(clause.to, clause.radius, clause.affects, clause.chance),
            std::tuple(engine::Recipient::self, 2, Side::all, 30));
}

TEST(Skills, AffectTheSideThatTheyAreAimedAt) {
  for (const auto& [target, side] :
       {std::pair("ally", Side::allies), {"corpse", Side::allies}, {"cell", Side::enemies}}) {
    const auto pack = rules_of(draft(std::string(R"("skills": {"mend": {"target": ")") + target + "\"}}"));
    EXPECT_EQ(pack->skills.at("mend").affects, side) << target;
  }
}

TEST(Skills, OnlyOneThatWaitsMayBeCancellableAndRollDice) {
  const auto report = within("skills", R"("cancellable": true, )");
  for (const std::string dice : {R"("effects": [{"heal": "d6"}])", R"("effects": [{"heal": 1, "chance": 50}])",
                                 R"("hit": 90, "effects": [])", R"("critical": 5, "effects": [])"}) {
    EXPECT_THAT(report(dice), EndsWith("cancelling would be a reroll"));
    EXPECT_EQ(report(dice + R"(, "timing": "after_action")"), "valid");
    EXPECT_EQ(report(dice + R"(, "windup": 5)"), "valid");
  }
}

TEST(Skills, FaultsAreNamed) {
  expect_faults([](const std::string& fields) { return report_on(R"("skills": {"mend": {)" + fields + "}}"); },
                "game/pack.json: /skills/mend/",
                {{R"("area": {"radius": 1, "line": 2})", "area: an area has one of"},
                 {R"("area": {"line": 2})", "area: a line or a cone must be aimed"},
                 {R"("timing": "windup")", "timing: say how long"},
                 {R"("timing": "after_action", "windup": 3)", "timing: a skill with a"},
                 {R"("fragile": true)", "fragile: only a skill with"},
                 {R"("instant": true)", "instant: unknown field"},
                 {R"("price": {"manna": 1})", R"(price/manna: unknown resource "manna"; did you mean "mana"?)"},
                 {R"("effects": [{"chance": 5, "damge": 1}])", R"(effects/0: unknown effect "damge")"},
                 {R"("effects": [{"heal": 1, "affects": "all"}])", "effects/0/affects: this chooses"},
                 {R"("effects": [{"heal": 1, "to": "allies", "radius": 1}])", "effects/0/radius: a radius lies"},
                 {R"("effects": [{"place": "ball", "radius": 1}])", "effects/0: this effect acts once"},
                 {R"("effects": [{"status": "hast"}])", R"(effects/0/status: unknown status "hast")"}});
}

TEST(Items, AnInstantOneIsNeverCarried) {
  EXPECT_THAT(report_on(R"("items": {"potion": {"instant": true}}, "actors": {"hero": {"items": {"potion": 1}}})"),
              StartsWith("game/pack.json: /actors/hero/items/potion: an instant item"));
  EXPECT_THAT(
      report_on(R"("items": {"potion": {"instant": true}}, "skills": {"mend": {"effects": [{"grant": "potion"}]}})"),
      StartsWith("game/pack.json: /skills/mend/effects/0/grant: an instant item"));
}

TEST(Statuses, ModifiersAreFlatOrAPercentage) {
  const auto pack = rules_of(draft(R"("statuses": {"x": {"turns": 0, "stacking": "stack", "max_stacks": 3,
    "stats": {"strength": "+2", "speed": "-50%"}, "shield": "2*strength", "on_death": [{"damage": 1}]}})"));
  const engine::StatusKind& status = pack->statuses.at("x");
  EXPECT_EQ(std::tuple(status.turns, status.stacking, status.max_stacks), std::tuple(0, engine::Stacking::stack, 3));
  const auto parts = [&](int index) {
    const engine::StatChange& modifier = status.passives.stats.at(index);
    return std::tuple(modifier.stat->name, modifier.flat, modifier.percent);
  };
  EXPECT_EQ(parts(0), std::tuple("speed", 0, -50));
  EXPECT_EQ(parts(1), std::tuple("strength", 2, 0));
  EXPECT_TRUE(status.shield->reads(engine::Property::stat));
  EXPECT_EQ(status.passives.triggers.at(0).when, engine::When::death);
}

TEST(Objects, SpeedIsExactToAThousandth) {
  for (const auto& [text, speed] : {std::pair("0.001", 1), {"1.005", 1005}, {"\"0.29\"", 290}, {"64", 64'000}}) {
    const auto pack = rules_of(draft(std::string(R"("objects": {"ball": {"speed": )") + text + "}}"));
    EXPECT_EQ(pack->objects.at("ball").speed, speed);
  }
  for (const std::string text : {"0.0005", "64.001", "-1", "1e300", "\"fast\""}) {
    EXPECT_THAT(within("objects")(R"("speed": )" + text), HasSubstr("from 0 to 64 with at most three decimals"));
  }
}

TEST(Objects, PierceAndBounceAreACountOrTrue) {
  const auto pack =
      rules_of(draft(R"("objects": {"ball": {"pierce": 2, "bounce": true, "lifetime": 9, "repeat": 4}})"));
  const engine::ObjectKind& ball = pack->objects.at("ball");
  EXPECT_EQ(std::tuple(ball.pierce, ball.bounce, ball.lifetime_ticks, ball.repeat_ticks),
            std::tuple(2, engine::limits::endless, 9, 4));
}

TEST(Prompts, HaveOptionsWithLabelsAndPrices) {
  const auto pack = rules_of(draft(R"("prompts": {"x": {"shop": true,
    "options": [{"title": "Rest", "meta": 7, "price": {"mana": 2}, "effects": [{"heal": 5}]}]}})"));
  const engine::Option& option = pack->prompts.at("x").options.at(0);
  EXPECT_TRUE(pack->prompts.at("x").shop);
  EXPECT_EQ(std::tuple(option.title, option.meta, option.price.at(0).count), std::tuple("Rest", "7", 2));
  EXPECT_THAT(within("prompts")(R"("options": [])"), EndsWith("at least one option"));
}

}  // namespace
}  // namespace fray::content
