#include "fray/script/detail/sandbox.hpp"

#include <clocale>
#include <cstdlib>

#include <fmt/format.h>

#include "fray/engine/world/world.hpp"
#include "fray/script/detail/environment.hpp"
#include "fray/script/detail/thread_time.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

constexpr int instructions_per_hook = 500;
// What Lua adds to a string, and a few bytes to spare. The longest text is then the same on every processor.
constexpr std::size_t string_header_bytes = (2 * sizeof(void*)) + 16;

// Comparing strings and writing numbers follow the thread's locale.
class PlainLocale {
 public:
  PlainLocale() : before_(uselocale(plain())) {}
  ~PlainLocale() { uselocale(before_); }
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;

 private:
  static locale_t plain() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t before_;
};

}  // namespace

Sandbox::Sandbox(const Program& program, const engine::ScriptCall* call, std::int64_t budget,
                 engine::ScriptResult& result)
    : program_(program), call_(call), result_(result), budget_(budget) {}

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

// Lua says which new blocks are objects. Those are the same on every run, so they count as work. When a table grows can
// depend on the state's random hash seed, so that counts only towards the backstop.
void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  Arena& arena = sandbox.workspace_->arena();
  const std::size_t held = block != nullptr ? old_size : 0;
  if (size == 0) {
    sandbox.bytes_ -= held;
    arena.release(block);
    return nullptr;
  }
  if (block == nullptr && old_size != 0) {
    if (old_size == LUA_TSTRING && size > limits::string_bytes + string_header_bytes) {
      if (!sandbox.result_.error)
        sandbox.result_.error = fmt::format("{}: a string may have {} bytes", sandbox.place(), limits::string_bytes);
      return nullptr;
    }
    sandbox.result_.work += static_cast<std::int64_t>(size / limits::bytes_per_work);
  }
  void* moved = sandbox.bytes_ - held + size <= limits::memory_bytes ? arena.resize(block, held, size) : nullptr;
  if (moved == nullptr) {
    sandbox.backstop_ = "memory";
  } else {
    sandbox.bytes_ += size - held;
  }
  return moved;
}

void Sandbox::hook(lua_State* lua, lua_Debug* where) {
  Sandbox& sandbox = of(lua);
  const bool checks_each_call = sandbox.program_.ruleset.checks_depth_at_each_call;
  if (where->event == LUA_HOOKCOUNT) {
    if (!checks_each_call) sandbox.check_depth();
    sandbox.charge(instructions_per_hook);
    sandbox.check_backstops();
    return;
  }

  if (checks_each_call) sandbox.check_depth();
  // One instruction passes on all of `...`, however many values that is.
  if (lua_getlocal(lua, where, -limits::values_at_once - 1) != nullptr)
    sandbox.fail(fmt::format("a function may take {} arguments", limits::values_at_once));
}

void Sandbox::check_depth() {
  // The lowest level is the sandbox's own call.
  const int level = limits::call_depth + (program_.ruleset.checks_depth_at_each_call ? 1 : 0);
  lua_Debug deep;
  if (lua_getstack(lua_, level, &deep) != 0) fail(fmt::format("calls nest more than {} deep", limits::call_depth));
}

void Sandbox::check_backstops() {
  const std::chrono::nanoseconds now = thread_time();
  if (!first_checked_) first_checked_ = now;
  if (now - *first_checked_ > limits::cpu_time) backstop_ = "time";
  if (backstop_ != nullptr) fail("stopped");
}

void Sandbox::run(const std::string& module, const Body& body) {
  const Module& code = program_.modules.at(module);
  home_file_ = code.path;
  result_.work = limits::work_per_call;
  if (result_.work > budget_) {
    result_.error = code.path + ": this turn's scripts have used up their budget";
    return;
  }

  const PlainLocale locale;
  const Prepared::Key key{code.serial, compass().has_diagonals};
  const Prepared* prepared = workspace_->find(key);
  if (prepared == nullptr) {
    if (!prepare(module, key)) return;
  } else if (prepared->work <= budget_) {
    resume(*prepared);
  } else if (!load(module)) {
    // Only loading shows on which line so small a budget runs out.
    return;
  }
  protect([&](lua_State* lua) {
    body(lua);
    charge(0);
    // A condition that answers no has not been stopped.
    if (result_.refusal) result_.requests.clear();
  });
}

// Makes a new state, with the file's table on its stack.
bool Sandbox::load(const std::string& module) {
  lua_ = lua_newstate(allocate, this);
  if (lua_ == nullptr) throw std::bad_alloc();
  lua_gc(lua_, LUA_GCSTOP);
  lua_sethook(lua_, hook, LUA_MASKCOUNT | LUA_MASKCALL, instructions_per_hook);
  return protect([&](lua_State* lua) {
    open_environment(lua);
    push_module(module);
    if (call_ != nullptr) own_guard_ = ChangeGuard(lua, workspace_->arena());
  });
}

// Loads the file, and keeps the state for later calls if it can.
bool Sandbox::prepare(const std::string& module, const Prepared::Key& key) {
  if (!load(module)) return false;
  const Arena& arena = workspace_->arena();
  // A prepared state holds no requests, so a file that emits as it loads is loaded each time.
  if (call_ == nullptr || arena.has_spilled() || !result_.requests.empty()) return true;
  const Arena::Bytes image = arena.image();
  resume(workspace_->keep(key, {lua_, {image.begin(), image.end()}, result_.work, bytes_, std::move(own_guard_)}));
  return true;
}

void Sandbox::resume(const Prepared& prepared) {
  workspace_->arena().restore(prepared.image);
  lua_ = prepared.lua;
  lua_setallocf(lua_, allocate, this);
  result_.work = prepared.work;
  bytes_ = prepared.lua_bytes;
  guard_ = &prepared.guard;
}

// `body` gets what is on the stack, and what it leaves on top stays there. Returns whether it ran to its end.
bool Sandbox::protect(const Body& body) {
  lua_pushcfunction(lua_, [](lua_State* lua) {
    const Body& inside = *static_cast<const Body*>(lua_touserdata(lua, 1));
    inside(lua);
    return 1;
  });
  lua_pushlightuserdata(lua_, const_cast<Body*>(&body));
  lua_rotate(lua_, 1, 2);
  const int status = lua_pcall(lua_, lua_gettop(lua_) - 1, 1, 0);
  if (backstop_ != nullptr)
    throw std::runtime_error(fmt::format("{}: the script reached the {} backstop", home(), backstop_));
  if (status == LUA_OK) return true;
  result_.requests.clear();
  if (result_.refusal) return false;
  if (!result_.error) {
    const std::string message = lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "it failed";
    result_.error = message.find(".lua:") != std::string::npos ? message : home() + ": " + message;
  }
  result_.error = printable(*result_.error);
  return false;
}

void Sandbox::push_module(std::string_view name) {
  const auto module = program_.modules.find(name);
  if (module == program_.modules.end())
    fail(fmt::format("the pack's \"scripts\" have no file {}", quote(std::string(name) + ".lua")));
  const auto& [key, code] = *module;
  luaL_getsubtable(lua_, LUA_REGISTRYINDEX, modules_key);
  if (lua_getfield(lua_, -1, key.c_str()) == LUA_TBOOLEAN) fail(fmt::format("{} requires itself", code.path));
  if (lua_isnil(lua_, -1)) {
    if (is_calling_) fail("require belongs at the top of the file, outside any function");
    lua_pop(lua_, 1);
    lua_pushboolean(lua_, 0);
    lua_setfield(lua_, -2, key.c_str());
    charge(static_cast<std::int64_t>(code.bytecode.size() / limits::bytes_per_work));
    if (luaL_loadbufferx(lua_, code.bytecode.data(), code.bytecode.size(), "", "b") != LUA_OK) lua_error(lua_);
    lua_call(lua_, 0, 1);
    if (!lua_istable(lua_, -1)) fail(fmt::format("{} must return a table of its functions", code.path));
    lua_pushvalue(lua_, -1);
    lua_setfield(lua_, -3, key.c_str());
  }
  lua_remove(lua_, -2);
}

void Sandbox::begin_call() {
  is_calling_ = true;
  lua_Debug function;
  lua_pushvalue(lua_, -1);
  lua_getinfo(lua_, ">S", &function);
  if (function.linedefined <= 0) return;
  home_file_ = function.source + 1;
  home_line_ = function.linedefined;
}

void Sandbox::finish_call(int arguments) {
  lua_call(lua_, arguments, 1);
  guard_->check(workspace_->arena());
}

std::string Sandbox::home() const {
  return home_line_ > 0 ? fmt::format("{}:{}", home_file_, home_line_) : std::string(home_file_);
}

std::string Sandbox::place() const {
  lua_Debug frame;
  for (int level = 0; lua_ != nullptr && lua_getstack(lua_, level, &frame) != 0; ++level) {
    lua_getinfo(lua_, "Sl", &frame);
    if (frame.currentline > 0) return fmt::format("{}:{}", frame.source + 1, frame.currentline);
  }
  return home();
}

void Sandbox::fail(std::string_view message) {
  // The first failure stands, whatever happens to the error on its way out.
  if (!result_.error) result_.error = fmt::format("{}: {}", place(), message);
  lua_pushnil(lua_);
  lua_error(lua_);
  std::abort();
}

void Sandbox::charge(std::int64_t work) {
  result_.work += std::clamp<std::int64_t>(work, 0, budget_ + 1);
  if (result_.work <= budget_) return;
  if (call_ != nullptr && call_->role == engine::Role::condition)
    fail(fmt::format("a condition has a budget of {} instructions, with the loading of its files", budget_));
  fail("this turn's scripts have used up their budget");
}

engine::Compass Sandbox::compass() const {
  if (call_ == nullptr) return {};
  return call_->world != nullptr ? call_->world->scenario().compass : call_->compass;
}

void Sandbox::submit(engine::Request request) {
  charge(limits::work_per_request);
  if (std::ssize(result_.requests) == limits::requests)
    fail(fmt::format("one call may apply, set and emit {} things", limits::requests));
  result_.requests.push_back(std::move(request));
}

void Sandbox::forbid_in_condition(std::string_view function) {
  if (is_calling_ && call_->role == engine::Role::condition)
    fail(fmt::format("a condition only answers, so it cannot call {}; do that in an effect's script", function));
}

void Sandbox::refuse(std::string sentence) {
  charge(0);
  lua_pushnil(lua_);
  result_.refusal = std::move(sentence);
  lua_error(lua_);
  std::abort();
}

const engine::ScriptCall& Sandbox::call() {
  if (!is_calling_) fail("the battle can be used only inside a function, not while the file loads");
  return *call_;
}

const engine::World& Sandbox::world() {
  if (call().world == nullptr) fail("a map generator has no battle to use, only fray.roll");
  return *call_->world;
}

}  // namespace fray::script
