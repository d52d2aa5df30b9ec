#pragma once

#include <nlohmann/json.hpp>

#include "connection.hpp"

namespace fray::simulation {

enum class Mood : std::uint8_t {
  // Comes and goes, and tries everything.
  roaming,
  // Gets back to its match, and then only listens.
  listening,
  // Plays each of its matches to the end.
  finishing
};

// A client that keeps to the protocol's rules for a lost answer.
class Player {
 public:
  Player(Schedule& schedule, Servers& servers, History& history, std::string name);

  void set_mood(Mood mood) { mood_ = mood; }
  void check_converged(std::int64_t commit);
  // Once it has finished.
  void go_home() {
    if (connection_) hang_up();
  }
  bool has_finished() const { return has_finished_; }
  const std::string& name() const { return name_; }

 private:
  using json = nlohmann::json;

  struct Unsettled {
    Request request;
    json fields;
  };

  void think();
  void connect();
  void hang_up();
  void choose_match();
  void do_something_else();
  void play();
  void wait_for_others(const engine::Battle& battle);
  engine::Action any_action(const engine::Battle& battle);
  void command(engine::Command command, std::int64_t seq);
  void ask(const std::string& type, json fields = json::object());
  void ask(Request request, json fields);
  void hear(const News& news);
  void accepted(const Request& request, const protocol::message::Ok& ok);
  void refused(const Request& request, const std::string& code);
  void go_to(std::string match, bool as_spectator = false);

  Schedule& schedule_;
  Servers& servers_;
  History& history_;
  std::string name_;
  Mood mood_ = Mood::roaming;
  bool has_finished_ = false;

  std::string token_;
  std::shared_ptr<Connection> connection_;
  std::optional<Request> awaited_;
  Time last_heard_;

  std::string match_;
  bool is_spectator_ = false;
  bool is_attached_ = false;
  engine::Seat seat_{};
  std::int64_t next_seq_ = 1;
  News latest_;
  Time arrived_;
  // By match: the command whose outcome it does not know.
  std::map<std::string, Unsettled> unsettled_;
};

}  // namespace fray::simulation
