#include "fray/script/detail/environment.hpp"

#include <fmt/format.h>

#include "fray/script/detail/api.hpp"
#include "fray/script/detail/sandbox.hpp"
#include "fray/script/detail/tables.hpp"
#include "fray/script/detail/text.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

// Lua's own functions, looked up once: opening whole libraries for every call would cost more than most scripts do.
class Originals {
 public:
  Originals() {
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
    luaL_openlibs(lua.get());
    const auto take = [&](const char* library, std::initializer_list<const char*> names) {
      std::vector<luaL_Reg> functions;
      lua_getglobal(lua.get(), library);
      for (const char* name : names) {
        lua_getfield(lua.get(), -1, name);
        functions.push_back({name, lua_tocfunction(lua.get(), -1)});
        lua_pop(lua.get(), 1);
      }
      functions.push_back({});
      return functions;
    };
    base = take("_G", {"assert", "error", "ipairs", "select", "type"});
    math = take("math", {"abs", "max", "min", "type"});
    wider_math = take("math", {"floor"});
    string = take("string", {"len", "lower", "sub", "upper"});
  }

  std::vector<luaL_Reg> base;
  std::vector<luaL_Reg> math;
  std::vector<luaL_Reg> wider_math;
  std::vector<luaL_Reg> string;
};

int repeat(lua_State* lua) {
  const std::string_view piece = text_at(lua, 1, "the text");
  const int times = number_at(lua, 2, "the count", 0, limits::string_bytes);
  std::string text;
  for (int done = 0; done < times && text.size() <= 2 * limits::string_bytes; ++done) text += piece;
  Sandbox::of(lua).charge(times / 4);
  push(lua, text);
  return 1;
}

int require_module(lua_State* lua) {
  Sandbox::of(lua).push_module(text_at(lua, 1, "the file's name"));
  return 1;
}

int assign_global(lua_State* lua) {
  Sandbox::of(lua).fail(fmt::format("'{}' would be a global; declare it local, or keep a lasting value with fray.set",
                                    lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "?"));
}

}  // namespace

void open_environment(lua_State* lua) {
  static const Originals originals;
  const bool is_wider = Sandbox::of(lua).is_wider();
  lua_createtable(lua, 0, 16);
  luaL_setfuncs(lua, originals.base.data(), 0);
  set(lua, "pairs", ordered_pairs);
  set(lua, "tostring", to_text);
  set(lua, "require", require_module);
  if (is_wider) set(lua, "print", print_line);

  lua_createtable(lua, 0, 4);
  luaL_setfuncs(lua, originals.math.data(), 0);
  if (is_wider) luaL_setfuncs(lua, originals.wider_math.data(), 0);
  lua_setfield(lua, -2, "math");
  push_table_library(lua);
  lua_setfield(lua, -2, "table");
  push_api(lua);
  lua_setfield(lua, -2, "fray");

  lua_createtable(lua, 0, 8);
  luaL_setfuncs(lua, originals.string.data(), 0);
  set(lua, "rep", repeat);
  if (is_wider) set(lua, "format", format_text);
  // Strings' methods are these and no others.
  lua_pushliteral(lua, "");
  lua_createtable(lua, 0, 1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  lua_setfield(lua, -2, "string");

  // The globals' table stays empty, so that every assignment is caught.
  lua_pushglobaltable(lua);
  lua_createtable(lua, 0, 2);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  set(lua, "__newindex", assign_global);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 2);
}

}  // namespace fray::script
