#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "fray/engine/model/ruleset.hpp"
#include "fray/engine/model/script.hpp"
#include "fray/script/detail/limits.hpp"
#include "fray/script/detail/lua.hpp"
#include "fray/script/detail/workspace.hpp"

namespace fray::script {

struct Module {
  std::string path;
  // Made here from the pack's text, and never read from outside.
  std::string bytecode;
  // Prepared states go by this, since another module may come to have this one's address.
  std::uint64_t serial = ++last_serial;

  static inline std::atomic<std::uint64_t> last_serial = 0;
};

// A pack's Lua files, by name.
struct Program {
  std::map<std::string, Module, std::less<>> modules;
  engine::Ruleset ruleset;
};

// A Lua state for one call, with the collector off. It is, byte for byte, one that has just loaded the file, so nothing
// that an earlier call did can reach it: not a value, and not the cost of an allocation. A match holds no Lua memory.
class Sandbox {
 public:
  using Body = std::function<void(lua_State*)>;

  // Without a call, it can only load files.
  Sandbox(const Program& program, const engine::ScriptCall* call, std::int64_t budget, engine::ScriptResult& result);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua);

  // Runs `body` with the file's table on top of the stack. Puts an error in the result. Throws if a backstop was
  // reached: that might not happen again, so it must never be recorded as what the script did.
  void run(const std::string& module, const Body& body);

  // The table that a file returns. The file runs the first time.
  void push_module(std::string_view name);
  // The function to call is on top of the stack.
  void begin_call();
  // Calls it, with the arguments that were pushed since, and leaves its answer in their place.
  void finish_call(int arguments);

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
  bool load(const std::string& module);
  bool prepare(const std::string& module, const Prepared::Key& key);
  void resume(const Prepared& prepared);
  bool protect(const Body& body);
  std::string home() const;

  const Program& program_;
  const engine::ScriptCall* call_;
  engine::ScriptResult& result_;
  std::int64_t budget_;
  bool is_calling_ = false;
  // For an error outside any Lua function: the file, and later the line on which the called function begins.
  std::string_view home_file_;
  int home_line_ = 0;
  std::map<const void*, engine::Reference> references_;
  std::size_t bytes_ = 0;
  std::optional<std::chrono::nanoseconds> first_checked_;
  const char* backstop_ = nullptr;
  Workspace::Loan workspace_ = Workspace::borrow();
  // It is never closed: all that it has is in the workspace's arena.
  lua_State* lua_ = nullptr;
  ChangeGuard own_guard_;
  const ChangeGuard* guard_ = &own_guard_;
};

inline constexpr const char* modules_key = "modules";

}  // namespace fray::script
