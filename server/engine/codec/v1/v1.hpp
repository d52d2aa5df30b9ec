#pragma once

#include <cstdint>
#include <string_view>

#include "fray/engine/codec/saved_turn.hpp"
#include "fray/engine/world/world.hpp"

// The encoding of rules version 1. Stored matches depend on every byte of it, so this folder follows the names of the
// state, and never gains a field.
namespace fray::engine::v1 {

std::uint64_t digest_of(const World& world);

// Fills in the state of an empty world. Nothing writes these saves any more.
SavedTurn read_save(World& world, std::string_view bytes);

}  // namespace fray::engine::v1
