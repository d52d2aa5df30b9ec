#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "fray/host/match/peer.hpp"

namespace fray::host {

class LiveMatch;
class Match;
class MatchRecord;
struct Player;

// A request on its way to a match. Its functions run on the match's loop.
struct Job {
  // Null for work that comes from no game connection. Such a job needs a `done`.
  PeerPointer asker;
  std::string id;
  // A protocol::Error that it throws becomes its answer.
  std::function<Answer(LiveMatch& live, const Job& job)> run;
  // Optional: gets the answer in the asker's place, once all that the job did is stored.
  std::function<void(Match& match, const Job& job, const Answer& answer)> done;
  // Optional: makes the match if the store has none of that id.
  std::function<std::unique_ptr<MatchRecord>()> make;
  // Who pays. The `MatchDirectory` fills it in.
  SharePointer share;
  // Whose request it is, if it has no asker: `the_operator` or `the_backend`. Null for the server's own work, which
  // does not keep a match in memory.
  const Player* outsider = nullptr;

  const Player* author() const { return asker ? asker->who() : outsider; }
  Answer ok() const;
  Answer refuse(const protocol::Error& error) const;
  // From any thread.
  void reply(Answer answer) const;
  // Gives the answer to `done`, or else to the asker.
  void finish(Match& match, Answer answer) const;
};

Answer refusal_of(std::string_view id, const protocol::Error& error);

}  // namespace fray::host
