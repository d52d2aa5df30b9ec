#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "fray/engine/model/types.hpp"
#include "fray/host/budget/share.hpp"
#include "fray/protocol/error.hpp"
#include "fray/view/omissions.hpp"

namespace fray::host {

// A seat, or empty for the spectators.
using Place = std::optional<engine::Seat>;

// A match that a connection follows, and as whom.
struct Following {
  std::string match;
  Place seat;
  // Orders the connections that have taken a seat: the later has the higher number, even under another owner.
  std::int64_t arrival = 0;
};

// One copy, however many are sent it.
using SharedLines = std::shared_ptr<const std::string>;

struct Player;
struct Redirect;

struct Answer {
  // What else the request does for its connection. `show` and `follow` put a snapshot before the lines.
  enum class Then : std::uint8_t { nothing, show, follow, unfollow };

  std::string lines;
  Then then = Then::nothing;
  Following following;
  // Set if the lines are an error.
  std::optional<protocol::Error> refusal;
  // Set if it was refused only because the match is not this node's.
  std::shared_ptr<const Redirect> redirect;
};

// A session, as a match sees it. Call its virtual functions only on its own loop.
class Peer {
 public:
  Peer(Loop& loop, SharePointer share) : loop_(loop), share_(std::move(share)) {}
  virtual ~Peer() = default;

  Loop& loop() const { return loop_; }
  const SharePointer& share() const { return share_; }
  Account& account() const { return *share_->account(); }
  const std::string& address() const { return account().address(); }
  bool wants_presence() const { return wants_presence_; }
  view::Omissions omissions() const { return omissions_; }
  void omit(view::Omissions omitted) { omissions_ = omitted; }
  // Its connection is closed.
  bool has_gone() const { return has_gone_; }
  // Null before hello. It does not change while a request is open, so that request's job may call this too.
  virtual const Player* who() const = 0;

  virtual void hear(const std::string& match, const SharedLines& lines) = 0;
  // For lines that nobody else is sent, and that need no copy.
  virtual void hear_alone(const std::string& match, std::string lines) = 0;
  // Ends the peer's one open request.
  virtual void answer(const Answer& answer) = 0;
  // A newer connection has taken its seat.
  virtual void displace(const std::string& match) = 0;
  // Another node may own the match now, so this one has dropped all its followers.
  virtual void match_moved(const std::string& match) = 0;

 protected:
  void want_presence(bool wanted) { wants_presence_ = wanted; }
  void note_gone() { has_gone_ = true; }

 private:
  Loop& loop_;
  SharePointer share_;
  std::atomic<bool> wants_presence_ = false;
  std::atomic<view::Omissions> omissions_;
  std::atomic<bool> has_gone_ = false;
};

using PeerPointer = std::shared_ptr<Peer>;

}  // namespace fray::host
