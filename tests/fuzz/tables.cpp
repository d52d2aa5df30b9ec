// A CSV file, tried as rows of definitions, as a look-up and as a table to spawn from.
#include <fmt/format.h>

#include "fray/fuzz/targets.hpp"

namespace fray::fuzz {
namespace {

bool runs_with_table(std::string_view use, std::string_view spawn, std::string_view csv) {
  constexpr std::string_view pack = R"({{
    "format": 1, "name": "game", "stats": {{"atk": 3}}, "resources": {{"mana": {{}}}}, {},
    "skills": {{"bite": {{"effects": [{{"heal": 1}}]}}}}, "items": {{"potion": {{"effects": [{{"heal": 1}}]}}}},
    "actors": {{"hero": {{"hp": 30}}, "rat": {{"hp": 5}}, "ogre": {{"hp": 50, "size": 2}}}},
    "scenarios": {{"s": {{"floors": [["......>", "......."], ["<......", "......."]], "victory": "none",
      "spawns": [{{"actor": "hero", "team": "a", "seat": 0, "at": "start"}}{}]}}}}}})";
  return run_pack(fmt::format(pack, use, spawn) + "\n@@a.csv\n" + std::string(csv));
}

}  // namespace

bool run_table(std::string_view input) {
  constexpr std::string_view table = R"("tables": {"t": "a.csv"})";
  constexpr std::string_view spawn =
      R"(, {"table": "t", "team": "b", "at": "random", "floors": [0, 1], "count": "d2"})";
  const bool as_rows = runs_with_table(R"("rows": {"actors": "a.csv"})", "", input);
  const bool as_look_up = runs_with_table(table, "", input);
  const bool as_spawns = runs_with_table(table, spawn, input);
  return as_rows || as_look_up || as_spawns;
}

Samples table_samples() {
  return {
      "Units\n\nName,HP,atk,skills,loot.0.item,loot.0.chance,size,counter,# note\n"
      "orc,\"1,200\",2.0,\"bite; bite\",potion,50%,\"[1, 2]\",TRUE,\"two\nlines\"\n",
      "sep=;\n;fire;water\nfire;0,5;1.000\nwater;2E+00;\n",
      "actor\tweight\tmin_floor\tmax_floor\nrat\t10\t\t1\nogre\t25%\t1\t\n"};
}

}  // namespace fray::fuzz
