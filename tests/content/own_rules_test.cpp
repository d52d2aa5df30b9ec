#include <string>

#include "drafts.hpp"

namespace fray::content {
namespace {

constexpr const char* sections =
    R"x("variables": {"mood": "calm", "seen": [], "combo": 0}, "formulas": {"double": "2 * strength"},
  "zones": {"hand": {"usable": true, "capacity": 1, "accepts": ["card"]}}, "items": {"ace": {"tags": ["card"]}, "rock": {}},)x";

std::string report_on_rules(const std::string& fields) { return report_of(draft(sections + fields)); }

std::string report_on_attack(const std::string& formula) {
  const std::string report = report_on_rules(R"("actors": {"hero": {"attack": ")" + formula + "\"}}");
  const std::size_t end_of_formula = report.find('"', report.find('"') + 1);
  return report == "valid" ? report : report.substr(end_of_formula + 1);
}

TEST(Formulas, AFaultHasItsColumnAndASuggestion) {
  for (const auto& [formula, message] : Faults{
           {"2 * strenght", R"( at column 5: unknown name "strenght"; did you mean "strength"?)"},
           {"1 + target.strenght", R"( at column 12: unknown name "strenght"; did you mean "strength"?)"},
           {"1 + taget.hp", R"( at column 5: unknown holder "taget"; did you mean "target"?)"},
           {"mx(1, 2)", R"( at column 1: unknown function "mx"; did you mean "max"?)"},
           {"max(1, 2", R"x( at column 9: expected ")")x"},
           {"1 +", " at column 4: expected something like"},
           {"1,5 * strength", " at column 2: decimals are written with a point"},
           {"hp > 1 && hp < 5", R"( at column 8: write "and", "or" and "not" as words)"},
           {"1 < hp < 5", R"( at column 3: join two comparisons with "and")"},
           {"3 + mood", " at column 3: this is a text"},
           {"mood == 1", " at column 6: a text and a number are never equal"},
           {"mood == angry", R"( at column 9: unknown name "angry"; declare it)"},
           {"cause == 'skil'", R"( at column 7: unknown text "skil"; did you mean "skill"?)"},
           {"seen", " at column 1: this is a list"},
           {"count(hnad)", R"( at column 7: unknown zone, item or list "hnad"; did you mean "hand"?)"},
           {"tagged(crad)", R"( at column 8: unknown tag "crad"; did you mean "card"?)"},
           {"(25% + 1) * 2", " at column 11: say what the percentage is of"},
           {"25% * 2", " at column 5: say what the percentage is of"},
           {"giver.hp", " at column 1: only a status has a giver"},
           {"amount", R"( at column 1: "amount" is known only in a modifier)"},
           {"if(hp < 50%, 2, 1)", " at column 7: say what the percentage is of"},
           {"hp % 3", " at column 4: for a remainder"},
           {"2 - 5", ": it is always below 0"},
       }) {
    EXPECT_THAT(report_on_attack(formula), StartsWith(message)) << formula;
  }
}

TEST(Formulas, PastTheirLimitsAreRefused) {
  EXPECT_EQ(report_on_attack("hp" + repeated(" * hp", 127)), "valid");
  EXPECT_THAT(report_on_attack("hp" + repeated(" * hp", 128)), HasSubstr("at most 256 parts"));
  EXPECT_THAT(report_on_attack(repeated("(", 100'000)), HasSubstr("nests at most 32 deep"));
  EXPECT_THAT(report_on_attack(repeated("not ", 100'000) + "1"), HasSubstr("nests at most 32 deep"));
  EXPECT_THAT(report_on_attack("7" + repeated(" * 999999937", 100'000)), HasSubstr("at most 256 parts"));

  std::string doubling = R"("f0": "1")";
  for (int level = 1; level < 30; ++level)
    doubling += ", \"f" + std::to_string(level) + "\": \"f" + std::to_string(level - 1) + " * f" +
                std::to_string(level - 1) + '"';
  EXPECT_THAT(report_of(draft(R"("formulas": {)" + doubling + "}")), HasSubstr("at most 256 times"));
  EXPECT_THAT(report_of(draft(R"("formulas": {"a": "b + 1", "b": "target.a"})")),
              HasSubstr("would use itself without end"));
}

TEST(OwnRules, EachFaultNamesItsPlace) {
  const auto within_hero = [](const std::string& fields) {
    return report_on_rules(R"("actors": {"hero": {)" + fields + "}}");
  };
  expect_faults(
      within_hero, "game/pack.json: /actors/hero",
      {{R"("triggers": [{"when": "turn_strat", "effects": []}])",
        R"(/triggers/0/when: unknown event "turn_strat"; did you mean "turn_start"?)"},
       {R"("triggers": [{"when": "expire", "effects": []}])", "/triggers/0/when: only a status expires"},
       {R"("triggers": [{"when": "hit", "if": "hp < 50%", "effects": []}])",
        R"(/triggers/0/if: bad formula "hp < 50%" at column 6: say what)"},
       {R"("modifiers": [{"when": "taking", "add": 1, "stop": true}])", "/modifiers/0: a modifier has one of"},
       {R"("modifiers": [{"when": "taking", "redirect": "giver"}])",
        "/modifiers/0/redirect: only a status has a giver"},
       {R"("restricts": [{"actions": ["cast"], "if": "d2 == 1"}])",
        R"(/restricts/0/if: bad formula "d2 == 1" at column 1: this one may not roll)"},
       {R"("modifiers": [{"when": "taking", "multiply": "+50%"}])", "/modifiers/0/multiply: a factor has no sign"},
       {R"("on_death": [])", R"(/on_death: write this as "triggers")"},
       {R"("on_start": [{"destroy": "item"}])", R"(/on_start/0/destroy: "item" is known only)"},
       {R"("actions": {"mvoe": false})", R"(/actions/mvoe: unknown action "mvoe"; did you mean "move"?)"},
       {R"("variables": {"modo": "sad"})", R"(/variables/modo: unknown variable "modo"; did you mean "mood"?)"},
       {R"("variables": {"combo": "sad"})", "/variables/combo: expected a whole number"},
       {R"("zones": {"hand": ["ace", "ace"]})", "/zones/hand: these are 2 items, and the zone has room for 1"},
       {R"("zones": {"hand": ["rock"]})", "/zones/hand/0: this zone takes only what is tagged card"},
       {R"("on_start": [{"draw": 1, "from": "bag", "into": "hand"}])", "/on_start/0/from: the bag has no order"},
       {R"("on_start": [{"add": "mood", "value": 1}])", "/on_start/0/add: this variable is a text"},
       {R"("on_start": [{"set": "item.combo", "value": 1}])", R"(/on_start/0/set: "item" is known only)"}});
  EXPECT_THAT(report_of(draft(R"("variables": {"strength": 0})")), HasSubstr("is used twice"));
  EXPECT_THAT(report_of(draft(R"("variables": {"level": 0})")), HasSubstr("formulas already mean something"));
  EXPECT_THAT(report_of(draft(R"("zones": {"pile": {"usable": true, "shown": "count"}})")), HasSubstr("must see into"));
}

}  // namespace
}  // namespace fray::content
