#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace fray::engine {

// Estimates of what values hold on the heap, for `Battle::bytes`.

// An allocator adds a header to each block, and rounds it up.
constexpr std::size_t block_bytes(std::size_t size) {
  return size == 0 ? 0 : std::max<std::size_t>((size + 8 + 15) / 16 * 16, 32);
}

inline std::size_t heap_bytes(const std::string& text) {
  return text.capacity() > std::string().capacity() ? block_bytes(text.capacity() + 1) : 0;
}

// Only the lists' own blocks, without what their items hold.
template <class... Items>
std::size_t list_bytes(const std::vector<Items>&... lists) {
  return (block_bytes(lists.capacity() * sizeof(Items)) + ...);
}

// The same for a map or a set, whose nodes each have a colour and three links.
template <class Tree>
std::size_t tree_bytes(const Tree& tree) {
  return tree.size() * block_bytes((4 * sizeof(void*)) + sizeof(typename Tree::value_type));
}

}  // namespace fray::engine
