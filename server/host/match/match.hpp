#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fray/host/budget/accounts.hpp"
#include "fray/host/match/job_queue.hpp"
#include "fray/host/match/match_loader.hpp"
#include "fray/host/match/match_state.hpp"
#include "fray/host/match/ownership.hpp"
#include "fray/host/match/pacer.hpp"

namespace fray::host {

// What the server's settings mean for each of its matches.
struct MatchPolicy {
  // A finished match shows its spectators no more than its play did.
  bool keeps_secrets = false;
  // A backend may read the feed of turns.
  bool feeds_every_turn = false;
  Duration hurry_delay{};
  std::optional<bots::Kind> bot_kind;
};

// Decides when one match is loaded, played and stored. It works in rounds: run a job if there is one, play what is due,
// commit, publish, answer. So nobody hears of a step before it is durable.
//
// The `MatchDirectory` owns it, and a load or a commit under way keeps it alive. It lives on the loop that its id
// picks, and is called only from tasks of that loop's fair queue.
class Match : public std::enable_shared_from_this<Match> {
 public:
  // What the matches of one loop share.
  struct Environment {
    FairQueue& queue;
    MatchLoader& loader;
    store::Journal& journal;
    Accounts& accounts;
    Outages& outages;
    MatchPolicy policy;
    // Null for a server that has its store to itself.
    Ownership* ownership;
    // Called when a match turns out not to exist, or to be another node's.
    std::function<void(const std::string& match)> on_missing;
  };
  using RecordingResult = MatchLoader::Result<std::string>;

  // `first` is `fresh` or `unloaded`.
  Match(std::string id, const Environment& environment, const AccountPointer& payer, MatchState first)
      : id_(std::move(id)), environment_(environment), state_(first), costs_(payer) {}

  // From a task of the job's share.
  void submit(Job&& job);
  void leave(const Peer& peer);

  bool can_unload() const;
  const SharePointer& share() const { return costs_.share(); }
  // These two matter only in a cluster: for when this node's lease has run out, and before the match is unloaded.
  void check_lease();
  void release();

  // These two are for the `done` of a job that was not refused.
  const MatchRecord& record() const { return live_.value().record(); }
  // Of a finished match. It is written once, however many ask.
  void with_recording(const SharePointer& asker, std::function<void(const RecordingResult&)> use);

 private:
  bool waits_for_store() const;
  bool takes_jobs() const;
  void work();
  void take_next_step();
  void requeue_jobs();

  void load();
  void read();
  void loaded(MatchLoader::Result<MatchRecord> result);
  void set_record(std::unique_ptr<MatchRecord> record, MatchState state);
  void unload();
  void recover_from(const std::exception& fault);

  void play_round();
  void update_agenda();
  void commit(store::Entry&& entry);
  void committed(const std::exception_ptr& failure);
  void publish();
  void answer_job();
  void refuse_job(const protocol::Error& error);
  void add_snapshot(const PeerPointer& asker, Answer& answer);

  void log_seat(engine::Seat seat, std::string_view deed);
  void log_progress();
  void note_presence(Duration delay);
  std::optional<Time> listing_due() const;
  // `Time::max()` if nothing is.
  Time next_step_due();
  void set_alarm();
  void wake(Time time);
  Time now() const { return environment_.queue.loop().now(); }

  // In match_ownership.cpp.
  void claim();
  void claimed(store::NodeId node, const std::optional<store::Claim>& claim);
  bool has_lost_lease() const;
  void give_up_ownership();
  void redirect_jobs(const Redirect& redirect);

  std::string id_;
  const Environment& environment_;
  StateMachine<match_transitions> state_;
  JobQueue jobs_;
  MatchCosts costs_;
  Audience audience_{id_};
  // Set from `restored` or `created` until `unloaded`.
  std::optional<LiveMatch> live_;
  Pacer pacer_;
  // What jobs are told while it is `damaged`.
  std::optional<protocol::Error> damage_;
  // Its node is 0 unless this node of a cluster owns the match.
  store::Fence fence_;
  std::int64_t arrivals_ = 0;
  std::int64_t published_steps_ = 0;
  engine::Phase logged_phase_ = engine::Phase::waiting;
  int seat_lines_ = 0;
  // Its players could not reach it for about this long, so its next load moves its deadlines.
  Duration time_lost_{};

  Time last_used_;
  Time last_listed_;
  // Loops cannot cancel a timer, so each stays here until it comes, and none is set twice.
  std::set<Time> alarms_;
  std::optional<Time> presence_due_;

  RecordingResult recording_;
  std::vector<std::function<void(const RecordingResult&)>> awaiting_recording_;
};

}  // namespace fray::host
