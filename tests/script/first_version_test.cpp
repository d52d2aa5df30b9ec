#include <gmock/gmock.h>

#include "fray/content/pack.hpp"
#include "fray/engine/battle.hpp"

namespace fray::engine {
namespace {

bool fails_under(int version, const std::string& body) {
  const std::string text = R"({"format": 1, "name": "old", "scripts": ["lua.lua"], "resources": {"mana": {}},
    "statuses": {"block": {"shield": 3}}, "items": {"gem": {"effects": [{"heal": 1}]}},
    "skills": {"it": {"effects": [{"script": "lua.it"}]}}, "actors": {"hero": {"hp": 9, "skills": ["it"]}},
    "scenarios": {"s": {"victory": "none", "spawns": [{"actor": "hero", "team": "us", "seat": 0}]}}})";
  const std::string lua = "return {it = function(effect) local me = effect.user " + body + " end}";
  const auto pack =
      content::load_pack({{"pack.json", text}, {"lua.lua", lua}}, "old", rules_of_version(version))->rules;
  Battle battle({pack, {pack, &pack->scenarios.at("s")}, {}});
  EXPECT_FALSE(battle.apply(Start{}));
  std::ignore = battle.apply(Command{Seat{}, Action::cast(0)});
  return !battle.script_errors().empty();
}

TEST(FirstVersion, ScriptsStillFailOnAllThatCameLater) {
  for (const std::string body :
       {"print(1)", "string.format('%d', 1)", "math.floor(1)", "fray.refuse('no')", "fray.zone(me, 'bag')",
        "fray.reserves(me)", "assert(fray.look_up)", "assert(me.reserve == false)", "assert(effect.cause)",
        "fray.apply(me, {spend = 'mana', amount = 1})", "fray.apply(me, {forget = 'it'})",
        "fray.apply(me, {create = 'gem'})", "fray.apply(me, {heal = 1, by = me})",
        "fray.apply(me, {status = 'block', shield = 1})", "fray.apply(me, {remove_status = 'block', stacks = 1})",
        "fray.apply(me, {grant = 'gem', into = 'bag'})", "fray.emit('everyone', 'e', {list = {1}})",
        "fray.can(me, {kind = 'give', item = 'gem', target = me})",
        "fray.can(me, {kind = 'use', item = 'gem', zone = 'bag'})"}) {
    EXPECT_TRUE(fails_under(1, body)) << body;
    EXPECT_FALSE(fails_under(2, body)) << body;
  }
  EXPECT_FALSE(fails_under(
      1, "fray.apply(me, {status = 'block', stacks = 1, turns = 2}) fray.apply(me, {grant = 'gem', count = 2})"));
}

}  // namespace
}  // namespace fray::engine
