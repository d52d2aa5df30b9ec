#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "fray/host/audience.hpp"
#include "fray/host/library.hpp"
#include "fray/protocol/error.hpp"
#include "fray/store/journal.hpp"

namespace fray::host {

class Match;

// A request on its way to a match.
struct Job {
  PeerPointer asker;
  std::string id;
  // Throws protocol::Error only before it changes anything.
  std::function<Answer(Match& match, const Job& job)> run;
};

// Takes one job at a time through: apply, commit, publish, answer. So nobody hears of a step before it is durable.
// It lives on one loop.
class Match : public std::enable_shared_from_this<Match> {
 public:
  // Without a game, it loads the stored one.
  Match(std::string id, Loop& loop, store::Journal& journal, Library& library, std::unique_ptr<Game> game);

  void submit(Job job);
  void leave(const Peer& peer);
  bool can_unload() const;

  // For jobs.
  Game& game() { return *game_; }
  // Throws the engine's refusal as a protocol::Error.
  void play(const engine::Input& input, bool with_players = false);

 private:
  void work();
  void load();
  void loaded(std::unique_ptr<Game> game, const std::optional<protocol::Error>& failure);
  void begin(Job& job);
  void commit();
  void committed(const std::exception_ptr& failure);
  void go_on();
  void abandon(const std::exception& fault);
  void finish(Answer answer);

  std::string id_;
  Loop& loop_;
  store::Journal& journal_;
  Library& library_;
  // Null until loaded, and after a failure has left it ahead of the store.
  std::unique_ptr<Game> game_;
  Audience audience_;
  // The first is the one in hand while `busy_`.
  std::list<Job> jobs_;
  Answer answer_;
  bool busy_ = false;
  Time last_used_;
};

}  // namespace fray::host
