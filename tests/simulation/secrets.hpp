#pragma once

#include "fray/protocol/messages.hpp"
#include "history.hpp"

namespace fray::simulation {

// Checks that one connection is told nothing that its player may not know, whatever it asks. It goes by what a client
// can make of the lines, so it does not rest on the code that wrote them.
class Secrets {
 public:
  Secrets(Schedule& schedule, History& history, std::string player)
      : schedule_(schedule), history_(history), player_(std::move(player)) {}

  // `match` is the one that the request names, if any.
  void asked(std::string type, std::string match);
  void told(const protocol::Message& message, std::string_view line);

 private:
  void check_answer(const protocol::message::Ok& ok);
  void check_rematch(const std::string& match, const std::string& rematch);
  void check_seat_code(const std::string& code);
  void check_is_for_team(int seat);
  void check_may_know_choices_of(int seat);
  void check_sealed_choices();
  void check_state();
  void check_waiting_room(const Story& story);
  void check_spectator(Story& story);
  void check_team();
  bool plays_for(const Story& story, std::string_view team) const;
  bool require(bool holds, std::string_view failure);

  Schedule& schedule_;
  History& history_;
  std::string player_;
  std::string request_type_;
  std::string request_match_;
  // Of the latest snapshot.
  std::string match_;
  protocol::State model_;
};

}  // namespace fray::simulation
