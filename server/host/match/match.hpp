#pragma once

#include <set>

#include "fray/host/match/job.hpp"
#include "fray/host/match/match_loader.hpp"
#include "fray/host/match/pacer.hpp"
#include "fray/store/registry.hpp"

namespace fray::host {

protocol::Error no_such_match(std::string_view id);

// Works in rounds: take a job if there is one, play what is due by itself, commit, publish, answer. So nobody hears of
// a step before it is durable. It lives on its shelf's loop, and each round is one task of that loop's fair queue.
class Match : public std::enable_shared_from_this<Match> {
 public:
  // A new one is not looked for in the store: its first job makes it.
  Match(std::string id, MatchLoader& loader, const AccountPointer& payer, bool is_new)
      : id_(std::move(id)), loader_(loader), is_new_(is_new), costs_(payer) {}

  // From a task of the job's share.
  void submit(Job job);
  void leave(const Peer& peer);
  bool can_unload() const;
  const SharePointer& share() const { return costs_.share(); }

  // These two matter only in a cluster: for when this node's lease has run out, and before the match is unloaded.
  void check_lease();
  void release();

  // For a job's `run`.
  LiveMatch& live() { return *live_; }
  // Of a finished match. It is made once, however many ask.
  void with_recording(const SharePointer& asker, std::function<void(const MatchLoader::Result<std::string>&)> use);

 private:
  void work();
  void load();
  void read();
  void loaded(MatchLoader::Result<MatchRecord> result);
  void refuse_job(const protocol::Error& error);
  void set_live(std::unique_ptr<MatchRecord> record);
  void play_round();
  void commit(store::Entry entry);
  void committed(const std::exception_ptr& failure);
  void publish();
  void drop_live();
  void discard_record(const std::exception& fault);
  void finish(const Answer& answer);
  void show(const Job& job, Answer& answer);
  bool takes_jobs() const { return !busy_ && !job_ && !(live_ && pacer_.keeps_jobs_waiting(*live_)); }
  void call_waiting_jobs();
  void note_presence(Duration delay);
  std::optional<Time> listing_due() const;
  void set_alarm();
  void wake(Time time);
  Time now() const { return loader_.loop().now(); }

  // In cluster/match_ownership.cpp.
  void claim();
  void claimed(store::NodeId node, const std::optional<store::Claim>& claim);
  bool has_lost_lease() const;
  void give_up_ownership();
  void redirect_jobs(const Redirect& redirect);
  bool looks_again();

  std::string id_;
  MatchLoader& loader_;
  bool is_new_;
  MatchCosts costs_;
  Audience audience_{id_};
  // Empty until loaded, and after a failure has left the game ahead of the store.
  std::optional<LiveMatch> live_;
  Pacer pacer_;
  // Why it cannot be loaded, if trying again is of no use.
  std::optional<protocol::Error> damage_;

  // In hand. Once it has run, its answer waits for its commits.
  std::optional<Job> job_;
  std::optional<Answer> answer_;
  // These came while it took none. They go back into the fair queue, and are counted while they are there.
  std::vector<Job> waiting_;
  int returning_ = 0;
  // A load or a commit is under way.
  bool busy_ = false;
  // There is work even without a job.
  bool woken_ = false;
  // Its first job has made it, and the store has yet to take it.
  bool is_unborn_ = false;
  store::Fence fence_;
  std::int64_t arrivals_ = 0;
  std::int64_t published_steps_ = 0;
  Time last_used_;
  Time last_listed_;
  // Loops cannot cancel a timer, so each stays here until it comes, and none is set twice.
  std::set<Time> alarms_;
  std::optional<Time> presence_due_;

  MatchLoader::Result<std::string> recording_;
  std::vector<std::function<void(const MatchLoader::Result<std::string>&)>> awaiting_recording_;
};

}  // namespace fray::host
