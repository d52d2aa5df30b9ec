#include <clocale>
#include <cstring>
#include <limits>

#include "fray/content/pack.hpp"
#include "fray/content/problems.hpp"
#include "fray/engine/model/script.hpp"
#include "fray/kit/paths.hpp"
#include "fray/kit/process.hpp"
#include "fray/script/detail/lua.hpp"
#include "fray/script/library.hpp"
#include "scripted.hpp"

namespace fray::engine {
namespace {

using testing::HasSubstr;

TEST(Sandbox, PairsGivesNumbersThenStringsInOrder) {
  EXPECT_EQ(result_of(R"(local keys = {}
                         for key in pairs({z = 1, [7] = 1, b = 1, Z = 1, [-1] = 1, aa = 1, 1}) do keys[#keys + 1] = key end
                         say(table.concat(keys, " ")))"),
            "-1 1 7 Z aa b z");
  EXPECT_THAT(result_of("for key in pairs({[{}] = 1}) do end"), HasSubstr("only whole numbers and strings"));
}

TEST(Sandbox, SortIsStableOnALargeListAndSurvivesABadComparison) {
  EXPECT_EQ(result_of(R"(local list = {}
                         for i = 1, 600 do list[i] = {rank = i * 7 % 5, place = i} end
                         table.sort(list, function(a, b) return a.rank < b.rank end)
                         for i = 2, 600 do assert(list[i - 1].rank * 1000 + list[i - 1].place < list[i].rank * 1000 + list[i].place) end
                         table.sort(list, function() return true end)
                         say(#list))"),
            "600");
}

TEST(Sandbox, ListsInsertRemoveAndUnpack) {
  EXPECT_EQ(result_of(R"(local list = {"b"}
                         table.insert(list, "d") table.insert(list, 1, "a") table.insert(list, 3, "c")
                         say(table.remove(list, 2) .. table.remove(list) .. table.concat({table.unpack(list)}, "+")))"),
            "bda+c");
}

TEST(Sandbox, OffersOnlyTheAllowedFunctionsEvenThroughAString) {
  for (const std::string name :
       {"io",           "os",        "debug",          "package",  "coroutine",   "load",
        "dofile",       "loadfile",  "next",           "pcall",    "xpcall",      "setmetatable",
        "getmetatable", "rawset",    "collectgarbage", "_G",       "math.random", "table.move",
        "string.dump",  "('').find", "('').gsub",      "('').dump"}) {
    EXPECT_EQ(result_of("say(" + name + ")"), "nil") << name;
  }
  EXPECT_EQ(result_of("say(('ab'):rep(2):upper():sub(2))"), "BAB");
}

TEST(Sandbox, ShowsNoAddress) { EXPECT_EQ(result_of("say(tostring({}) .. tostring(say))"), "tablefunction"); }

TEST(Sandbox, StringsCompareByTheirBytesInAnyLocale) {
  const kit::TempFolder folder;
  const std::filesystem::path locales = std::filesystem::path(folder.write("empty", "")).parent_path();
  ASSERT_EQ(kit::run({"localedef", "-i", "en_US", "-f", "ISO-8859-1", locales / "english"}).status, 0);
  setenv("LOCPATH", locales.c_str(), 1);
  ASSERT_NE(std::setlocale(LC_COLLATE, "english"), nullptr);
  EXPECT_GT(std::strcoll("Z", "a"), 0);
  EXPECT_EQ(result_of("say('Z' < 'a')"), "true");
  std::setlocale(LC_COLLATE, "C");
}

TEST(Sandbox, TheBoundaryTakesNoFloat) {
  EXPECT_EQ(result_of("fray.apply(effect.target, {damage = 4 / 2})"),
            "lua.lua:2: damage must be a whole number; / and ^ give floats, so divide with //");
  EXPECT_THAT(result_of("fray.set('x', 2 ^ 3)"), HasSubstr("must be a whole number"));
  EXPECT_THAT(result_of("fray.emit('everyone', 'e', {n = 0.5})"), HasSubstr("must be a whole number"));
}

TEST(Sandbox, StopsEndlessWorkOfEveryKindAndNamesTheLine) {
  for (const auto& [body, why] : std::vector<std::pair<std::string, std::string>>{
           {"while true do end", "budget"},
           {"local function f() return f() end f()", "budget"},
           {"local function f() return 1 + f() end f()", "calls nest more than 200 deep"},
           {"local function f(...) return f(1, ...) end f()", "may take 250 arguments"},
           {"local s = 'x' while true do s = s .. s end", "a string may have 2048 bytes"},
           {"local t = {} while true do t[#t + 1] = {} end", "budget"},
           {"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(2000) end", "budget"},
           {"local s = (''):rep(1000000000000)", "the count must be from 0 to 2048"},
           {"local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end while true do table.insert(t, 1, 0) end", "budget"},
           {"while true do fray.apply(effect.target, {heal = 1}) end", "256 things"}}) {
    EXPECT_THAT(result_of(body), AllOf(HasSubstr("lua.lua:2: "), HasSubstr(why))) << body;
  }
}

TEST(Sandbox, CallsNestExactlyAsDeepAsTheLimit) {
  const std::string nest = "local function nest(depth) return depth == 1 and 1 or 1 + nest(depth - 1) end";
  // The script's own function is the first.
  EXPECT_EQ(result_of("say(nest(199))", nest), "199");
  EXPECT_THAT(result_of("say(nest(200))", nest), HasSubstr("calls nest more than 200 deep"));
}

TEST(Sandbox, HidingStateIsAnErrorThatSaysWhatToUse) {
  EXPECT_EQ(result_of("count = 1"),
            "lua.lua:2: 'count' would be a global; declare it local, or keep a lasting value with fray.set");
  EXPECT_EQ(result_of("count = count + 1", "local count = 0"),
            "lua.lua:1: this function changed 'count', which belongs to the file and would not last; keep values with "
            "fray.set");
  EXPECT_THAT(result_of("memo.inner[1] = true", "local memo = {inner = {}}"), HasSubstr("changed 'inner'"));
  EXPECT_THAT(result_of("fray.mine = 1"), HasSubstr("changed 'fray'"));
  EXPECT_THAT(result_of("bump()", "local bump do local n = 0 bump = function() n = n + 1 end end"),
              HasSubstr("changed 'n'"));
  EXPECT_EQ(result_of("say(limits.most)", "local limits = {most = 3}"), "3");
}

TEST(Sandbox, AnErrorsTextStaysText) {
  EXPECT_THAT(result_of(R"(error("\27[2J{}%s"))"), AllOf(HasSubstr("[2J{}%s"), Not(HasSubstr("\x1b"))));
}

TEST(Sandbox, TheLinkedLuaRunsDestructorsOnAnError) {
  static std::weak_ptr<int> watched;
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  lua_pushcfunction(lua.get(), [](lua_State* state) {
    const auto held = std::make_shared<int>();
    watched = held;
    return luaL_error(state, "leaving");
  });
  ASSERT_EQ(lua_pcall(lua.get(), 0, 0, 0), LUA_ERRRUN);
  EXPECT_TRUE(watched.expired());
}

// Any real budget runs out long before a backstop is reached.
void run_without_budget(const std::string& body) {
  std::vector<script::Fault> faults;
  const auto scripts = script::load_scripts({{"lua.lua", "return {it = function() " + body + " end}"}}, latest_rules,
                                            limits::script_work, faults);
  const DiceKey key{};
  std::int64_t draws = 0;
  scripts.at("lua.it").run({.role = Role::generator,
                            .roller = Roller(key, EntityId::none, draws),
                            .budget = std::numeric_limits<std::int64_t>::max() / 2});
}

TEST(Sandbox, ABackstopThrowsSoThatItIsNeverRecorded) {
  using testing::ThrowsMessage;
  EXPECT_THAT([] { run_without_budget("while true do end"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("lua.lua:1: the script reached the time backstop")));
  EXPECT_THAT([] { run_without_budget("local text = ('x'):rep(2000) while true do local longer = text .. 'x' end"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("lua.lua:1: the script reached the memory backstop")));
}

std::string problem_with(const std::string& lua, const std::string& name = "lua.it") {
  try {
    kit::setup_of({.map = {"A"}, .actors = R"("A": {"on_start": [{"script": ")" + name + R"("}]})", .lua = lua});
  } catch (const content::InvalidPack& invalid) {
    return invalid.what();
  }
  return "none";
}

TEST(Sandbox, ThePackCheckCompilesAndLoadsScriptsAndChecksNames) {
  const std::string good = "return {it = function() end}";
  EXPECT_EQ(problem_with(good), "none");
  EXPECT_THAT(problem_with(good, "lua.ti"), HasSubstr(R"(unknown script "lua.ti"; did you mean "lua.it"?)"));
  EXPECT_THAT(problem_with("\nlocal = 1"), HasSubstr("lua.lua: line 2: <name> expected"));
  EXPECT_THAT(problem_with("function it() end"), HasSubstr("'it' would be a global"));
  EXPECT_THAT(problem_with("local x = 1"), HasSubstr("must return a table"));
  EXPECT_THAT(problem_with("while true do end"), HasSubstr("budget"));
  EXPECT_THAT(problem_with("local x = fray.roll(6)"), HasSubstr("only inside a function"));
  EXPECT_THAT(problem_with("return require 'lua'"), HasSubstr("requires itself"));
  EXPECT_THAT(problem_with("\x1bLuaT"), HasSubstr("binary chunk"));
}

}  // namespace

}  // namespace fray::engine
