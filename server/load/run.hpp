#pragma once

#include <functional>

#include "fray/load/tally.hpp"
#include "fray/net/asio_loop.hpp"

namespace fray::load {

enum class Phase : std::uint8_t { setting_up, warming_up, measuring, settling };

// What all the bots of one run share.
struct Run {
  // An error while setting up ends the run: playing on would measure something else than was asked for.
  void count_error(const std::string& code, const std::string& message);

  const Plan& plan;
  net::AsioLoop loop;
  Phase phase = Phase::setting_up;
  Tally tally;
  std::string failure;
  // Comes once for each party.
  std::function<void()> on_seated;
};

inline void Run::count_error(const std::string& code, const std::string& message) {
  ++tally.errors[code];
  if (phase != Phase::setting_up || !failure.empty()) return;
  failure = message;
  loop.stop();
}

}  // namespace fray::load
