#include "fray/script/library.hpp"

#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "fray/script/detail/compiler.hpp"
#include "fray/script/detail/roles.hpp"
#include "fray/script/detail/sandbox.hpp"
#include "fray/script/detail/tokens.hpp"
#include "fray/script/detail/values.hpp"

namespace fray::script {
namespace {

using engine::ScriptCall;
using engine::ScriptResult;

std::string module_name(const Source& source) {
  return std::filesystem::path(source.path).replace_extension().generic_string();
}

// Outside its comments.
bool mentions(const Source& source, std::string_view name) {
  Tokens tokens(source.text);
  for (Token token = tokens.next(); token.kind != Token::Kind::end; token = tokens.next()) {
    const bool is_quoted = token.kind == Token::Kind::string && token.text.substr(1, token.text.size() - 2) == name;
    if (is_quoted || token.text == name) return true;
  }
  return false;
}

// A file that requires any other is taken to reach them all.
std::set<std::string> modules_that_may_refuse(const std::vector<Source>& sources) {
  std::set<std::string> modules;
  for (const Source& source : sources) {
    if (mentions(source, "refuse")) modules.insert(module_name(source));
  }
  for (const Source& source : sources) {
    if (!modules.empty() && mentions(source, "require")) modules.insert(module_name(source));
  }
  return modules;
}

ScriptResult run_function(const Program& program, const std::string& module, const std::string& function,
                          const ScriptCall& call) {
  ScriptResult result;
  Sandbox sandbox(program, &call, call.budget, result);
  sandbox.run(module, [&](lua_State* lua) {
    lua_getfield(lua, -1, function.c_str());
    sandbox.begin_call();
    sandbox.finish_call(push_arguments(lua, call));
    read_answer(lua, call, result);
  });
  return result;
}

// Empty if it has a fault.
std::vector<std::string> functions_of(const Program& program, const std::string& module, std::int64_t budget,
                                      std::vector<Fault>& faults) {
  ScriptResult result;
  Sandbox sandbox(program, nullptr, budget, result);
  std::vector<std::string> names;
  sandbox.run(module, [&](lua_State* lua) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (lua_type(lua, -2) == LUA_TSTRING && lua_isfunction(lua, -1)) names.emplace_back(text_at(lua, -2, "a name"));
    }
  });
  if (result.error) faults.push_back({program.modules.at(module).path, *result.error});
  return names;
}

}  // namespace

engine::Catalog<engine::Script> load_scripts(const std::vector<Source>& sources, const engine::Ruleset& ruleset,
                                             std::int64_t budget, std::vector<Fault>& faults) {
  const auto program = std::make_shared<Program>(Program{.ruleset = ruleset});
  // A pack that has a larger budget, since it loaded once before, has more time too.
  const Compiler compiler(ruleset, limits::compile_time * budget / engine::limits::script_work);
  for (const Source& source : sources) {
    if (auto module = compiler.compile(source, faults))
      program->modules.emplace(module_name(source), std::move(*module));
  }
  engine::Catalog<engine::Script> scripts;
  if (!faults.empty()) return scripts;
  const std::set<std::string> refusing =
      ruleset.has_wider_scripts ? modules_that_may_refuse(sources) : std::set<std::string>();
  for (const auto& entry : program->modules) {
    for (const std::string& function : functions_of(*program, entry.first, budget, faults)) {
      const std::string name = entry.first + '.' + function;
      scripts[name] = {{name, name},
                       [program, module = entry.first, function](const ScriptCall& call) {
                         return run_function(*program, module, function, call);
                       },
                       refusing.contains(entry.first)};
    }
  }
  return scripts;
}

}  // namespace fray::script
