#include "fray/script/detail/arena.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "fray/script/detail/limits.hpp"

namespace fray::script {

// With `calloc`, pages that no script reaches take no memory.
Arena::Arena() : bytes_(static_cast<std::byte*>(std::calloc(limits::arena_bytes, 1)), &std::free) {
  if (bytes_ == nullptr) throw std::bad_alloc();
}

void* Arena::allocate(std::size_t size) {
  constexpr std::size_t alignment = alignof(std::max_align_t);
  if (size > limits::arena_bytes - used_) {
    void* block = std::malloc(size);
    if (block != nullptr) spilled_.insert(block);
    return block;
  }
  std::byte* block = bytes_.get() + used_;
  used_ += (size + alignment - 1) / alignment * alignment;
  if (restored_.empty()) {
    // Lua leaves some fields unset, and what was here before could look like a pointer.
    std::memset(block, 0, size);
    blocks_.emplace_back(block, size);
  }
  return block;
}

void* Arena::resize(void* block, std::size_t old_size, std::size_t size) {
  void* moved = allocate(size);
  if (moved == nullptr || block == nullptr) return moved;
  std::memcpy(moved, block, std::min(old_size, size));
  release(block);
  return moved;
}

void Arena::release(void* block) {
  if (has_spilled() && spilled_.erase(block) != 0) std::free(block);
}

void Arena::clear() {
  if (has_spilled()) {
    for (void* block : std::exchange(spilled_, {})) std::free(block);
  }
  used_ = 0;
  restored_ = {};
  blocks_.clear();
}

void Arena::restore(Bytes image) {
  clear();
  // A larger `memcpy` is no faster, and callgrind would count it as an instruction for each byte.
  constexpr std::size_t piece_bytes = 2048;
  for (std::size_t first = 0; first < image.size(); first += piece_bytes)
    std::memcpy(bytes_.get() + first, &image[first], std::min(piece_bytes, image.size() - first));
  used_ = image.size();
  restored_ = image;
}

Arena::Bytes Arena::block_at(const void* address) const {
  const auto found = std::ranges::lower_bound(blocks_, static_cast<const std::byte*>(address), {}, &Bytes::data);
  return found != blocks_.end() && found->data() == address ? *found : Bytes();
}

bool Arena::are_unchanged(std::span<const Bytes> blocks) const {
  return !restored_.empty() && std::ranges::all_of(blocks, [&](Bytes block) {
    return std::memcmp(block.data(), &restored_[block.data() - bytes_.get()], block.size()) == 0;
  });
}

}  // namespace fray::script
