#pragma once

#include <mutex>
#include <unordered_map>

#include "fray/host/base/loop.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

// Tells this node's connections of their players' turns. It reads the store's feed while anyone listens, so it makes no
// difference which node has the match. The `Host` owns it. Safe on any thread.
class TurnNotices {
 public:
  // Called on any thread.
  using Listener = std::function<void(const std::string& match, const std::string& line)>;

  TurnNotices(Loop& loop, store::Journal& journal) : loop_(loop), journal_(journal) {}

  // Until the listener is destroyed.
  void listen(const std::string& player, std::weak_ptr<const Listener> listener);

 private:
  void read();
  // Returns whether the feed has more.
  bool read_page(store::Store& store);
  void tell(const store::Result& turn);
  // Returns whether any are left. If not, the next `listen` starts reading again.
  bool forget_the_gone();

  Loop& loop_;
  store::Journal& journal_;
  std::mutex mutex_;
  std::unordered_multimap<std::string, std::weak_ptr<const Listener>> listeners_;
  bool is_reading_ = false;
  // These two belong to the one read that is under way.
  std::optional<std::int64_t> last_place_;
  std::uint64_t reads_ = 0;
};

}  // namespace fray::host
