#pragma once

#include "fray/host/session/session.hpp"
#include "secrets.hpp"
#include "servers.hpp"
#include "witness.hpp"

namespace fray::simulation {

// A player's connection to a real session.
class Connection final : public host::Session {
 public:
  struct Hooks {
    std::function<void(const News&)> heard;
    Task lost;
  };

  struct Guest {
    std::string name;
    std::string address;
    // If so it has a witness, which holds it to every step of its match.
    bool keeps_to_the_protocol = true;
  };

  Connection(Schedule& schedule, Servers& servers, Server& server, History& history, const Guest& guest, Hooks hooks);

  // These four are for the client's end.
  void ask(Request request, std::string line);
  // What is under way still arrives, and the server may not notice for a while.
  void abandon();
  void break_off();
  void stall(Duration duration) { way_.held_until = schedule_.now() + duration; }

  Witness& witness() { return witness_.value(); }

 private:
  void send(std::string_view lines) override;
  void resume() override;
  void greeted(bool /*wants_heartbeats*/) override { history_.add_id(player()->name, player()->id); }
  News check(std::string_view line);
  void take_next();
  std::shared_ptr<Connection> self() { return std::static_pointer_cast<Connection>(shared_from_this()); }

  Schedule& schedule_;
  History& history_;
  std::string name_;
  Secrets secrets_;
  std::optional<Witness> witness_;
  Hooks hooks_;
  Condition& way_;
  Lane& inward_;
  Lane& outward_;
  std::deque<std::string> unread_;
  bool has_ended_ = false;
};

}  // namespace fray::simulation
