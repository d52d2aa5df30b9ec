#pragma once

#include <deque>

#include <nlohmann/json_fwd.hpp>

#include "connection.hpp"

namespace fray::simulation {

// What one server has let the greedy guest's address have, counted apart from the server's own accounts.
class Takings {
 public:
  Takings(Schedule& schedule, History& history) : schedule_(schedule), history_(history) {}

  // Whether the greedy guest's matches are large in the store and small in memory, so that it reaches that quota first.
  bool fills_the_store() const { return fills_the_store_; }
  void add_match(const Server& server, const std::string& match);

 private:
  struct Taken {
    std::int64_t stored_bytes = 0;
    // Those matches that must still be in memory.
    std::deque<std::pair<Time, const Story*>> recent;
  };

  Schedule& schedule_;
  History& history_;
  bool fills_the_store_ = schedule_.one_in(3);
  // Each node counts for itself, and one without a lease has another make its matches.
  std::map<std::pair<const Server*, store::NodeId>, Taken> by_maker_;
};

// A type of request that every rogue was always refused, or empty.
std::string type_never_accepted(const Counts& counts);

// A guest who knows every match's code, and sends requests of every type in any order. A greedy one mostly makes large
// matches, as fast as it can. A spy mostly looks. Each has accomplices at its address.
class Rogue {
 public:
  // With `takings` it is greedy.
  Rogue(Schedule& schedule, Servers& servers, History& history, std::string name, std::string address,
        Takings* takings);

  // It hangs up for good, once its open request is answered.
  void stop() { is_stopping_ = true; }
  bool has_stopped() const { return is_stopping_ && !connection_; }
  const std::string& name() const { return name_; }

 private:
  using json = nlohmann::json;

  void think();
  void connect();
  void hang_up();
  std::string choose_type();
  json fields_for(const std::string& type);
  json large_match();
  std::string any_match();
  void ask(const std::string& type, json fields);
  void hear(const News& news);

  Schedule& schedule_;
  Servers& servers_;
  History& history_;
  std::string name_;
  std::string address_;
  Takings* takings_;
  bool is_stopping_ = false;

  std::string token_;
  std::shared_ptr<Connection> connection_;
  const Server* server_ = nullptr;
  // The type of the open request.
  std::string awaited_;
  std::string last_accepted_;
  std::string match_;
  std::int64_t next_seq_ = 1;
};

}  // namespace fray::simulation
