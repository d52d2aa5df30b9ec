#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>
#include <unordered_set>
#include <vector>

namespace fray::script {

// The memory of one Lua state at a time. It never moves, so a copy of its bytes, an image, is a copy of the whole state
// with all its pointers. Blocks that do not fit spill onto the heap.
class Arena {
 public:
  using Bytes = std::span<const std::byte>;

  Arena();
  ~Arena() { clear(); }
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // As `realloc` and `free`. Only a spilled block's memory is used again.
  void* resize(void* block, std::size_t old_size, std::size_t size);
  void release(void* block);

  // Nothing is left of the state that was here.
  void clear();
  // The image is one of this arena's, and lasts until the next `clear`.
  void restore(Bytes image);

  bool has_spilled() const { return !spilled_.empty(); }
  Bytes image() const { return {bytes_.get(), used_}; }
  // For a state that was not restored. Empty unless a block that has not spilled starts there.
  Bytes block_at(const void* address) const;
  // Whether an image was restored, and these blocks of it are still as they were.
  bool are_unchanged(std::span<const Bytes> blocks) const;

 private:
  void* allocate(std::size_t size);

  std::unique_ptr<std::byte, decltype(&std::free)> bytes_;
  std::size_t used_ = 0;
  Bytes restored_;
  // In the order of their addresses.
  std::vector<Bytes> blocks_;
  std::unordered_set<void*> spilled_;
};

}  // namespace fray::script
