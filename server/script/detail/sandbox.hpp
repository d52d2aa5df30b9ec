#pragma once

#include <functional>
#include <map>

#include "fray/engine/model/ruleset.hpp"
#include "fray/engine/model/script.hpp"
#include "fray/script/detail/limits.hpp"
#include "fray/script/detail/lua.hpp"

namespace fray::script {

struct Module {
  std::string path;
  // Made here from the pack's text, and never read from outside.
  std::string bytecode;
};

// A pack's Lua files, by name.
struct Program {
  std::map<std::string, Module, std::less<>> modules;
  engine::Ruleset ruleset;
};

// A Lua state for one call. Each call gets a fresh one, with the collector off, so nothing that an earlier call did can
// reach it: not a value, and not the cost of an allocation. A match holds no Lua memory at all.
class Sandbox {
 public:
  // Without a call, it can only load files.
  Sandbox(const Program& program, const engine::ScriptCall* call, std::int64_t budget, engine::ScriptResult& result);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua);

  // Puts an error in the result. Throws if a backstop was reached: that might not happen again, so it must never be
  // recorded as what the script did.
  void protect(const std::string& path, const std::function<void(lua_State*)>& body);

  // The table that a file returns. The file runs the first time.
  void push_module(std::string_view name);
  // The files are loaded, and the function to call is on top of the stack.
  void begin_call();

  // These raise a Lua error.
  [[noreturn]] void fail(std::string_view message);
  void charge(std::int64_t work);
  const engine::ScriptCall& call();
  const engine::World& world();
  void submit(engine::Request request);
  void forbid_in_condition(std::string_view function);
  // Ends the script, which has not failed.
  [[noreturn]] void refuse(std::string sentence);

  const engine::Ruleset& ruleset() const { return program_.ruleset; }
  bool is_wider() const { return program_.ruleset.has_wider_scripts; }
  // The scenario's. It has all eight directions while the pack is only being loaded.
  engine::Compass compass() const;
  bool is_calling() const { return is_calling_; }
  engine::ScriptResult& result() { return result_; }
  // The file and line that is running.
  std::string place() const;
  // What each item's table stands for. Nothing is collected, so an address stands for its table.
  std::map<const void*, engine::Reference>& references() { return references_; }

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void hook(lua_State* lua, lua_Debug* where);
  void check_depth();
  void check_backstops();

  const Program& program_;
  const engine::ScriptCall* call_;
  engine::ScriptResult& result_;
  std::int64_t budget_;
  bool is_calling_ = false;
  // For an error outside any Lua function: the file, and later the line on which the called function begins.
  std::string home_;
  std::map<const void*, engine::Reference> references_;
  std::size_t bytes_ = 0;
  std::optional<std::chrono::nanoseconds> first_checked_;
  const char* backstop_ = nullptr;
  lua_State* lua_ = nullptr;
};

inline constexpr const char* modules_key = "modules";

}  // namespace fray::script
