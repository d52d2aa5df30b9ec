#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fray/load/link.hpp"
#include "fray/load/run.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::load {

class Party;

// One player or spectator. It follows its party's match, and after a lost link comes back and sends its command again.
class Bot final : private Link::Listener {
 public:
  // A spectator has no seat.
  Bot(Run& run, Party& party, std::optional<int> seat);

  bool is_in_the_match() const;
  bool can_play() const { return !choice_.empty() && asked_ == Asked::nothing && is_in_the_match(); }
  void play();
  // Sends whatever is next on its way into the party's match.
  void go_on();
  void reconnect();
  void hand_in_receipt();

 private:
  // It keeps an action's fields in the order in which updates have them.
  using Json = nlohmann::ordered_json;

  enum class Asked : std::uint8_t { nothing, pause, hello, create, join, view, command };

  void hear(std::string_view line) override;
  void lose(const std::string& why) override;
  void hear_update(std::string_view line);
  void hear_message(const Json& message);
  void hear_state(const Json& state);
  void accepted(const Json& ok);
  void refused(const std::string& error, const std::string& message);
  void acknowledged();
  void choose(std::string_view legal);
  void ask(Asked what, const protocol::Request& request);
  void send_command();
  void pause();

  Run& run_;
  Party& party_;
  std::optional<int> seat_;
  std::optional<Link> link_;
  Asked asked_ = Asked::nothing;
  int pauses_ = 0;
  std::optional<std::string> token_;
  // The match of the latest snapshot on this link.
  std::string match_;
  bool needs_view_ = false;
  bool in_real_time_ = false;
  bool shares_turns_ = false;
  std::int64_t next_seq_ = 1;
  // Actions: what it would do in its turn, and what it has sent without hearing that it is stored.
  std::string choice_;
  std::string unanswered_;
  std::vector<std::string> acknowledged_;
};

}  // namespace fray::load
