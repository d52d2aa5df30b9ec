#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "fray/script/detail/arena.hpp"
#include "fray/script/detail/lua.hpp"

namespace fray::script {

// Nothing that a script changes outside its function's own locals would outlast the call. This notices the attempt, so
// that the author gets an error and not a counter that never counts.
class ChangeGuard {
 public:
  ChangeGuard() = default;
  // Notes everything that the loaded files and the environment can reach.
  ChangeGuard(lua_State* lua, const Arena& arena);
  // Raises a Lua error if any of it has changed.
  void check(const Arena& arena) const;
  std::size_t bytes() const;

 private:
  struct Thing {
    // How the script knows it.
    std::string name;
    // A table's sum, or a value for each of a function's upvalues.
    std::vector<std::uint64_t> prints;
    // It cannot change unless one of these does, and they are much quicker to compare.
    std::vector<Arena::Bytes> blocks;
  };

  void note(std::string_view name);
  std::vector<std::uint64_t> prints_of_top(ChangeGuard* noting) const;

  lua_State* lua_ = nullptr;
  std::vector<Thing> things_;
  // Only while it is being made.
  std::unordered_set<const void*> noted_;
};

}  // namespace fray::script
