#pragma once

#include <set>

#include "fray/host/match/match_metadata.hpp"
#include "fray/host/match/peer.hpp"
#include "fray/replay/origin.hpp"
#include "fray/store/store.hpp"
#include "fray/view/viewer.hpp"
#include "schedule.hpp"

namespace fray::simulation {

using host::Place;

// A match after one of its committed steps, or before the first.
class Moment {
 public:
  // What is the same for all the moments of a match.
  struct Terms {
    bool seeded = false;
    bool has_secret_start = false;
    bool keeps_secrets = false;
  };

  Moment(engine::Battle battle, std::int64_t commit, Terms terms)
      : battle_(std::move(battle)), commit_(commit), terms_(terms) {}

  const engine::Battle& battle() const { return battle_; }
  // Its place among the commits of all matches.
  std::int64_t commit() const { return commit_; }

  // Each is empty if that place gets none.
  const std::string& state(Place place) const;
  // What is shown in its place until a secret start.
  std::string waiting_room(Place place) const;
  std::string events(Place place) const;
  bool is_heard(Place place) const;

 private:
  std::optional<view::Viewer> viewer(Place place) const;
  bool is_in_waiting_room() const;

  engine::Battle battle_;
  std::int64_t commit_;
  Terms terms_;
  mutable std::map<Place, std::string> states_;
};

struct SeatStory {
  struct Played {
    engine::Command command;
    std::int64_t commit = 0;
    bool is_acknowledged = false;
  };

  // The names of all who have held it.
  std::set<std::string> holders;
  // Its holder has been told its code.
  bool has_code_out = false;
  std::set<std::string> carried_from;
  // By seq, from 1.
  std::vector<Played> played;
  // By seq: what its player has sent, and not been refused.
  std::map<std::int64_t, engine::Command> offered;
};

struct Story {
  const engine::World& world() const { return moments.back().battle().world(); }
  bool is_over() const { return world().phase == engine::Phase::finished; }

  replay::Origin origin;
  host::MatchMetadata metadata;
  std::vector<Moment> moments;
  std::vector<SeatStory> seats;
  int results = 0;
  // The node of a cluster that made it; 0 on a single server.
  store::NodeId made_on = 0;
  // Whoever follows a match may pay for its memory in its creator's place.
  bool has_been_followed = false;
  // It is under fog, or another seed would give it another.
  bool has_secret_start = false;
  // Those who were shown everything before its end.
  std::set<std::string> saw_everything;
};

// The truth: every commit that the store took, played again without the host.
class History {
 public:
  History(Schedule& schedule, std::shared_ptr<const content::Pack> pack, bool locks_recordings)
      : schedule_(schedule), pack_(std::move(pack)), locks_recordings_(locks_recordings) {}

  bool locks_recordings() const { return locks_recordings_; }
  bool has_scenario(const std::string& name) const { return pack_->rules->scenarios.contains(name); }
  // Such a player does not keep to the protocol, so its commands are not followed.
  void add_rogue(const std::string& name) { rogues_.insert(name); }
  bool is_rogue(const std::string& name) const { return rogues_.contains(name); }
  // One whose first `ok` is lost says hello again, and so has several.
  void add_id(const std::string& player, const std::string& id) { ids_.emplace(player, id); }
  bool is_id_of(const std::string& player, const std::string& id) const { return ids_.contains({player, id}); }

  // Rogues pass these on to each other.
  void add_seat_code(const std::string& code) { seat_codes_.push_back(code); }
  const std::vector<std::string>& seat_codes() const { return seat_codes_; }

  void add(const store::Entry& entry);

  std::int64_t commits() const { return commits_; }
  // Null if it has not been committed.
  Story* find(const std::string& match);
  const std::map<std::string, Story>& stories() const { return stories_; }

 private:
  void begin(const store::Entry& entry);
  void add_metadata(const std::string& match, Story& story, host::MatchMetadata metadata);
  void add_step(const std::string& match, Story& story, const store::Step& step, bool is_copied);
  void check_hurry(const std::string& match, const Story& story, engine::Seat seat,
                   const host::SeatHolder& holder) const;
  void count_command(const engine::World& world, const engine::Command& command) const;
  void check_is_secret(const std::string& match, const Story& story, engine::Seat seat) const;
  Moment moment_of(const Story& story, engine::Battle battle) const;

  Schedule& schedule_;
  std::shared_ptr<const content::Pack> pack_;
  bool locks_recordings_;
  std::set<std::string> rogues_;
  std::set<std::pair<std::string, std::string>> ids_;
  std::vector<std::string> seat_codes_;
  std::map<std::string, Story> stories_;
  std::int64_t commits_ = 0;
};

inline bool is_same(const engine::Command& one, const engine::Command& other) {
  return one.action == other.action && one.queue == other.queue;
}

}  // namespace fray::simulation
