#include <future>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "fray/engine/model/script.hpp"
#include "fray/script/detail/limits.hpp"
#include "fray/script/detail/workspace.hpp"
#include "fray/script/library.hpp"

namespace fray::engine {
namespace {

using testing::HasSubstr;

Catalog<Script> scripts_of(const std::string& lua) {
  std::vector<script::Fault> faults;
  Catalog<Script> scripts = script::load_scripts({{"lua.lua", lua}}, latest_rules, limits::script_work, faults);
  for (const script::Fault& fault : faults) ADD_FAILURE() << fault.message;
  return scripts;
}

// All that the engine could learn from a call.
std::string told_by(const Script& script, std::int64_t budget = limits::script_work, Compass compass = {}) {
  const DiceKey key{};
  std::int64_t draws = 0;
  const ScriptResult result =
      script.run({.role = Role::victory, .compass = compass, .roller = {key, EntityId::none, draws}, .budget = budget});
  return fmt::format("{} work, {} requests, [{}] {}", result.work, result.requests.size(),
                     fmt::join(result.printed, "/"), result.error.value_or("fine"));
}

// A new thread has nothing prepared, as after a restart.
std::string first_told_by(const Script& script, std::int64_t budget = limits::script_work) {
  return std::async(std::launch::async, [&] { return told_by(script, budget); }).get();
}

// `spoil` is on line 2. `probe` looks at all that it might have left, and makes the strings that it made.
Catalog<Script> spoiler_and_probe(const std::string& spoil) {
  return scripts_of(R"(local count, memo, list = 0, {a = 1, inner = {}}, {1, 2, 3} local M = {}
    function M.spoil() )" +
                    spoil + R"( end
    function M.probe()
      local keys = {}
      for key in pairs(memo) do keys[#keys + 1] = key end
      for i = 1, 300 do local text = "text" .. i end
      print(count, table.concat(keys, " "), memo.a, memo.inner.x, #list, list[2], M.extra, leaked, fray.mine)
      print(math.max(1, 2), ("a"):upper(), string.mine, table.mine, type(fray.roll))
    end
    return M)");
}

TEST(PreparedStates, NoRouteCarriesAnythingToALaterCall) {
  for (const auto& [spoil, end] : std::vector<std::pair<std::string, std::string>>{
           {"leaked = 1", "would be a global"},
           {"_ENV = {}", "changed '_ENV'"},
           {"count = count + 1", "changed 'count'"},
           {"memo.a = 2", "changed 'memo'"},
           {"memo.a = nil", "changed 'memo'"},
           {"memo.inner.x = 1", "changed 'inner'"},
           {"list[2] = 7", "changed 'list'"},
           {"table.insert(list, 4)", "changed 'list'"},
           {"M.extra = 1", "changed 'lua'"},
           {"fray.roll = nil", "changed 'fray'"},
           {"math.max = math.min", "changed 'math'"},
           {"table.mine = 1", "changed 'table'"},
           {"string.upper = string.lower", "changed '"},
           {"count = 5 memo.a = 5 error('before the guard looks')", "before the guard looks"},
           {"count = 5 while true do end", "budget"},
           {"for i = 1, 99 do memo['k' .. i] = 1 end for i = 1, 99 do memo['k' .. i] = nil end", "fine"},
           {"count = 1 count = 0", "fine"},
           {"for i = 1, 300 do local text = 'text' .. i end", "fine"},
           {"for i = 1, 333 do end", "fine"},
           {"local t = {} for i = 1, 1500 do t[i] = ('x'):rep(20) .. ('y'):rep(50):rep(20) end", "fine"},
           {"local function f() return 1 + f() end f()", "calls nest"},
           // Lua collects its garbage before it gives up on a block.
           {"memo, list = nil local s = 'x' while true do s = s .. s end", "a string may have"}}) {
    const Catalog<Script> scripts = spoiler_and_probe(spoil);
    const std::string untouched = first_told_by(scripts.at("lua.probe"));
    ASSERT_THAT(untouched, HasSubstr("0 a inner 1 nil 3 2 nil nil nil/lua.lua:8: 2 A nil nil function] fine"));
    const std::string spoiled = first_told_by(scripts.at("lua.spoil"));
    EXPECT_THAT(spoiled, HasSubstr(end)) << spoil;
    for (int round = 0; round < 3; ++round) {
      EXPECT_EQ(told_by(scripts.at("lua.spoil")), spoiled) << spoil;
      EXPECT_EQ(told_by(scripts.at("lua.probe")), untouched) << spoil;
    }
  }
}

TEST(PreparedStates, MemoryThatEarlierCallsTookCountsTowardsNoLimit) {
  const Catalog<Script> scripts = scripts_of(
      "return {it = function() local text = ('x'):rep(2000) for i = 1, 2500 do local more = text .. 'x' end end}");
  for (std::size_t taken = 0; taken < 2 * script::limits::memory_bytes; taken += std::size_t{2500} * 2000)
    ASSERT_THAT(told_by(scripts.at("lua.it")), HasSubstr("fine"));
}

TEST(PreparedStates, ASmallBudgetRunsOutOnTheSameLineAsInANewState) {
  const Catalog<Script> scripts =
      scripts_of("for i = 1, 900 do end\nfor i = 1, 900 do end\nreturn {it = function()\nfor i = 1, 900 do end end}");
  const Script& script = scripts.at("lua.it");
  ASSERT_THAT(told_by(script), HasSubstr("fine"));
  std::set<std::string> ends;
  for (int budget = 900; budget < 4200; budget += 7) {
    const std::string told = told_by(script, budget);
    EXPECT_EQ(told, first_told_by(script, budget));
    ends.insert(told.substr(told.find("] ") + 2, 9));
  }
  EXPECT_THAT(ends, testing::IsSupersetOf({"lua.lua:1", "lua.lua:2", "lua.lua:4", "fine"}));
}

TEST(PreparedStates, AFileLoadsByTheCompassOfEachCall) {
  const Catalog<Script> scripts =
      scripts_of("local far = fray.distance({x = 0, y = 0}, {x = 3, y = 4}) return {it = function() print(far) end}");
  EXPECT_THAT(told_by(scripts.at("lua.it")), HasSubstr(": 4]"));
  EXPECT_THAT(told_by(scripts.at("lua.it"), limits::script_work, {.has_diagonals = false}), HasSubstr(": 7]"));
}

TEST(PreparedStates, WhatAFileEmitsAsItLoadsComesWithEveryCall) {
  const Catalog<Script> scripts = scripts_of("fray.emit('everyone', 'loaded') return {it = function() end}");
  for (int call = 0; call < 2; ++call) EXPECT_THAT(told_by(scripts.at("lua.it")), HasSubstr("1 requests"));
}

TEST(PreparedStates, AFileThatOutgrowsTheArenaIsGuardedToo) {
  const Catalog<Script> scripts = scripts_of(R"(local rows = {} for i = 1, 20000 do rows[i] = {i} end
    return {read = function() print(rows[20000][1]) end, write = function() rows[20000][1] = 0 end})");
  for (int round = 0; round < 2; ++round) {
    EXPECT_THAT(told_by(scripts.at("lua.write")), HasSubstr("this function changed"));
    EXPECT_THAT(told_by(scripts.at("lua.read")), HasSubstr(": 20000] fine"));
  }
}

TEST(PreparedStates, ManyVersionsOfAPackStayApartAndWithinTheLimit) {
  const auto version = [](int number) {
    return scripts_of(fmt::format(
        "local rows = {{}} for i = 1, 10000 do rows[i] = {} end return {{it = function() print(rows[9]) end}}",
        number));
  };
  const Catalog<Script> first = version(0);
  const std::string of_first = told_by(first.at("lua.it"));
  for (int number = 1; number < 40; ++number)
    EXPECT_THAT(told_by(version(number).at("lua.it")), HasSubstr(fmt::format(": {}]", number)));
  const std::size_t kept = script::Workspace::borrow()->kept_bytes();
  EXPECT_LE(kept, script::limits::prepared_bytes);
  EXPECT_GT(kept, script::limits::prepared_bytes - script::limits::arena_bytes);
  EXPECT_EQ(told_by(first.at("lua.it")), of_first);
}

}  // namespace
}  // namespace fray::engine
