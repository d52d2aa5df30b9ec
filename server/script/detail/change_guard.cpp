#include "fray/script/detail/change_guard.hpp"

#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "fray/engine/model/heap.hpp"
#include "fray/script/detail/sandbox.hpp"

namespace fray::script {
namespace {

constexpr const char* things_key = "things";

// Nothing is collected, so an address stands for its object.
std::uint64_t print_of(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) != 0) return static_cast<std::uint64_t>(lua_tointeger(lua, index)) + 3;
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
      return std::bit_cast<std::uint64_t>(lua_tonumber(lua, index));
    case LUA_TBOOLEAN:
      return 0x5bd1e9955bd1e995U + lua_toboolean(lua, index);
    case LUA_TNIL:
      return 0xc6a4a7935bd1e995U;
    default:
      return reinterpret_cast<std::uintptr_t>(lua_topointer(lua, index));
  }
}

std::uint64_t mixed(std::uint64_t bits) {
  bits = (bits ^ (bits >> 31)) * 0x9e3779b97f4a7c15U;
  return bits ^ (bits >> 29);
}

// A function's upvalues, or a table and the blocks that it points to, among which are its list and its fields.
std::vector<Arena::Bytes> blocks_of_top(lua_State* lua, const Arena& arena) {
  std::vector<Arena::Bytes> blocks;
  if (lua_isfunction(lua, -1)) {
    for (int index = 1; lua_getupvalue(lua, -1, index) != nullptr; ++index) {
      lua_pop(lua, 1);
      blocks.push_back(arena.block_at(lua_upvalueid(lua, -1, index)));
    }
    return blocks;
  }
  const Arena::Bytes table = arena.block_at(lua_topointer(lua, -1));
  blocks.push_back(table);
  // An object begins with a link to the one that was made before it.
  for (std::size_t place = sizeof(void*); place + sizeof(void*) <= table.size(); place += sizeof(void*)) {
    const void* address = nullptr;
    std::memcpy(static_cast<void*>(&address), &table[place], sizeof(void*));
    if (const Arena::Bytes block = arena.block_at(address); !block.empty()) blocks.push_back(block);
  }
  return blocks;
}

}  // namespace

ChangeGuard::ChangeGuard(lua_State* lua, const Arena& arena) : lua_(lua) {
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, things_key);
  lua_getfield(lua, LUA_REGISTRYINDEX, modules_key);
  note("the file");
  lua_pushglobaltable(lua);
  lua_getmetatable(lua, -1);
  note("the environment");
  lua_getfield(lua, LUA_REGISTRYINDEX, things_key);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
  for (std::size_t index = 0; index < things_.size(); ++index) {
    lua_rawgeti(lua, -1, static_cast<lua_Integer>(index) + 1);
    auto prints = prints_of_top(this);
    things_[index].prints = std::move(prints);
    things_[index].blocks = blocks_of_top(lua, arena);
    lua_pop(lua, 1);
  }
  lua_pop(lua, 4);
  noted_ = decltype(noted_)();
}

std::size_t ChangeGuard::bytes() const {
  std::size_t bytes = engine::list_bytes(things_);
  for (const Thing& thing : things_) bytes += thing.name.size() + engine::list_bytes(thing.prints, thing.blocks);
  return bytes;
}

void ChangeGuard::note(std::string_view name) {
  const bool can_change = lua_istable(lua_, -1) || (lua_isfunction(lua_, -1) && lua_iscfunction(lua_, -1) == 0);
  if (!can_change || !noted_.insert(lua_topointer(lua_, -1)).second) return;
  things_.push_back({std::string(name)});
  lua_getfield(lua_, LUA_REGISTRYINDEX, things_key);
  lua_pushvalue(lua_, -2);
  lua_rawseti(lua_, -2, std::ssize(things_));
  lua_pop(lua_, 1);
}

std::vector<std::uint64_t> ChangeGuard::prints_of_top(ChangeGuard* noting) const {
  std::vector<std::uint64_t> prints;
  if (lua_isfunction(lua_, -1)) {
    for (int index = 1; const char* name = lua_getupvalue(lua_, -1, index); ++index) {
      prints.push_back(print_of(lua_, -1));
      if (noting != nullptr) noting->note(name);
      lua_pop(lua_, 1);
    }
    return prints;
  }
  std::uint64_t sum = 0;
  for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
    sum += mixed(mixed(print_of(lua_, -2)) + print_of(lua_, -1));
    if (noting != nullptr) noting->note(lua_type(lua_, -2) == LUA_TSTRING ? lua_tostring(lua_, -2) : "[…]");
  }
  return {sum};
}

void ChangeGuard::check(const Arena& arena) const {
  for (std::size_t index = 0; index < things_.size(); ++index) {
    if (arena.are_unchanged(things_[index].blocks)) continue;
    lua_getfield(lua_, LUA_REGISTRYINDEX, things_key);
    lua_rawgeti(lua_, -1, static_cast<lua_Integer>(index) + 1);
    const std::vector<std::uint64_t> now = prints_of_top(nullptr);
    if (now != things_[index].prints) {
      const auto upvalue = static_cast<int>(std::ranges::mismatch(now, things_[index].prints).in1 - now.begin()) + 1;
      const std::string name = lua_istable(lua_, -1) ? things_[index].name : lua_getupvalue(lua_, -1, upvalue);
      Sandbox::of(lua_).fail(fmt::format(
          "this function changed '{}', which belongs to the file and would not last; keep values with fray.set", name));
    }
    lua_pop(lua_, 2);
  }
}

}  // namespace fray::script
