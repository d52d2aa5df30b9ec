#pragma once

#include "fray/client/client.hpp"
#include "fray/client/ui/detail/clocks.hpp"

namespace fray::client::ui::detail {

// Where the server has said that the enemies in sight could strike. An old answer shows until the next has come.
class Threats {
 public:
  // Asks if the state has changed since the last answer, with one request under way at most.
  void refresh(Client& client);

  const std::vector<protocol::Threat>& all() const { return all_; }
  // The furthest enemies are left out.
  bool is_partial() const { return is_partial_; }
  bool is_busy() const { return is_busy_; }
  // For another match.
  void forget() { all_.clear(); }

 private:
  std::vector<protocol::Threat> all_;
  bool is_partial_ = false;
  bool is_busy_ = false;
  std::int64_t changes_ = -1;
  Clock::time_point not_before_;
};

}  // namespace fray::client::ui::detail
