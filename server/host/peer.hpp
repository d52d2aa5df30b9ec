#pragma once

#include <memory>
#include <optional>
#include <string>

#include "fray/engine/types.hpp"
#include "fray/host/loop.hpp"

namespace fray::host {

// A match that a connection follows, and as whom.
struct Following {
  std::string match;
  // Empty for a spectator.
  std::optional<engine::Seat> seat;
};

struct Answer {
  std::string lines;
  // Set when the request makes its connection follow a match from here on.
  std::optional<Following> follow;
};

// Whoever a match talks to. Call `hear` and `answer` only on the peer's own loop.
class Peer {
 public:
  explicit Peer(Loop& loop) : loop_(loop) {}
  virtual ~Peer() = default;

  Loop& loop() const { return loop_; }

  virtual void hear(const std::string& match, std::string_view lines) = 0;
  // Ends the peer's one open request.
  virtual void answer(const Answer& answer) = 0;

 private:
  Loop& loop_;
};

using PeerPointer = std::shared_ptr<Peer>;

}  // namespace fray::host
