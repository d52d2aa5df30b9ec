#pragma once

#include <gmock/gmock.h>

#include "fray/kit/scene.hpp"

namespace fray::engine {

// A hero whose first skill runs `body` as a function of `effect`, at the enemy beside it. `body` is on line 2.
inline kit::Scene with_script(const std::string& body, const std::string& top = "",
                              const std::string& skill = R"("cost": 0)") {
  return kit::Scene(
      {.map = {"Aa"},
       .actors = R"("A": {"skills": ["it"]}, "a": {"stats": {"armor": 2}})",
       .skills = R"("it": {"target": "enemy", "effects": [{"script": "lua.it"}], )" + skill + "}",
       .pack = R"("stats": {"armor": 0}, "damage_types": {"steel": {"armor": "armor"}}, "statuses": {"burning": {}})",
       .lua = top + " return {it = function(effect)\n" + body + "\nend}"});
}

// The script's error, or else the text that it passes to `say`.
inline std::string result_of(const std::string& body, const std::string& top = "") {
  kit::Scene scene =
      with_script(body, "local function say(text) fray.emit('everyone', 'said', {text = tostring(text)}) end " + top);
  if (scene.attempt(scene.aimed(Action::cast(0), 'a'))) return scene.battle().script_errors().at(0);
  return std::get<std::string>(scene.events<event::Custom>().at(0).data.at(0).value);
}

}  // namespace fray::engine
