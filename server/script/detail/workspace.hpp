#pragma once

#include <map>
#include <memory>

#include "fray/script/detail/arena.hpp"
#include "fray/script/detail/change_guard.hpp"

namespace fray::script {

// A Lua state that has loaded a file and called nothing.
struct Prepared {
  // All that loading can depend on, apart from a budget that is too small.
  struct Key {
    std::uint64_t module = 0;
    bool has_diagonals = true;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  lua_State* lua = nullptr;
  std::vector<std::byte> image;
  // Every call starts from these, as if it had loaded the file itself.
  std::int64_t work = 0;
  std::size_t lua_bytes = 0;
  ChangeGuard guard;
};

// An arena, and the states that were lately prepared in it. It belongs to one thread.
class Workspace {
 public:
  struct Return {
    void operator()(Workspace* workspace) const;
  };
  using Loan = std::unique_ptr<Workspace, Return>;

  // One that no other call is using: with `fray.can`, a call waits for another.
  static Loan borrow();

  Arena& arena() { return arena_; }
  // Null if it has none.
  const Prepared* find(const Prepared::Key& key);
  // Forgets those that were used longest ago, to stay within the limit.
  const Prepared& keep(const Prepared::Key& key, Prepared prepared);
  std::size_t kept_bytes() const { return kept_bytes_; }

 private:
  struct Kept {
    Prepared prepared;
    std::size_t bytes = 0;
    std::uint64_t last_use = 0;
  };

  Arena arena_;
  std::map<Prepared::Key, Kept> kept_;
  std::size_t kept_bytes_ = 0;
  std::uint64_t uses_ = 0;
  bool is_lent_ = false;
};

}  // namespace fray::script
