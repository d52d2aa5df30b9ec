#include "fray/engine/model/script.hpp"
#include "work.hpp"

namespace fray::bench {
namespace {

// As an AI, which is given its actor.
void one_line_of_lua(benchmark::State& state) {
  const content::Files files{
      {"pack.json", R"({"format": 1, "name": "line", "scripts": ["line.lua"], "actors": {"hero": {"hp": 9}},
        "scenarios": {"line": {"map": [".."], "victory": "none",
                               "spawns": [{"actor": "hero", "team": "blue", "at": [0, 0], "seat": 0}]}}})"},
      {"line.lua", R"(return {act = function(me) return me.hp > 5 and "chase" or "guard" end})"}};
  const engine::Battle battle(replay::Origin{content::load_pack(files, "line"), "line", "1"}.setup());
  const engine::World& world = battle.world();
  const engine::Script& script = world.pack().scripts.at("line.act");
  engine::Effort effort = 0;
  std::int64_t draws = 0;
  const engine::ScriptCall call{.role = engine::Role::ai,
                                .world = &world,
                                .effort = &effort,
                                .self = &world.entities.front(),
                                .roller = {world.setup.key, engine::EntityId::none, draws},
                                .budget = engine::limits::script_work};
  std::int64_t work = 0;
  while (state.KeepRunning()) work += script.run(call).work;
  state.SetItemsProcessed(state.iterations());
  show_checksum(state, work);
}

// NOLINTNEXTLINE: the library's macros register each case in a global.
BENCHMARK(one_line_of_lua)->Iterations(20'000);

}  // namespace
}  // namespace fray::bench
