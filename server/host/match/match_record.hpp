#pragma once

#include <string>
#include <vector>

#include "fray/host/match/agenda.hpp"
#include "fray/host/match/new_match.hpp"
#include "fray/host/match/peer.hpp"
#include "fray/host/match/recent_chat.hpp"
#include "fray/store/store.hpp"
#include "fray/view/waiting_room.hpp"

namespace fray::host {

// Whether it has a living actor, or must answer for a fallen one.
bool has_a_part_to_play(const engine::World& world, engine::Seat seat);

// All that is durable of a match: its battle and its metadata. Every change gathers in an entry for the store.
// Once it is loaded, its `LiveMatch` owns it.
class MatchRecord {
 public:
  MatchRecord(const std::string& id, NewMatch match);
  // A stored match as of its checkpoint. Each of its later steps must then go through `replay`.
  MatchRecord(const std::string& id, const store::StoredMatch& stored, replay::Origin origin);
  // Throws unless the step gives its recorded digest again.
  void replay(const store::Step& step);

  const std::string& id() const { return pending_.match; }
  const replay::Origin& origin() const { return origin_; }
  const engine::Battle& battle() const { return battle_; }
  const engine::World& world() const { return battle_.world(); }
  const MatchMetadata& metadata() const { return metadata_; }
  MatchMetadata& change_metadata();

  // A run of turns was cut off at the engine's limit, and nothing else can happen until it is over.
  bool is_mid_run() const { return battle_.needs_advance(); }
  // The open turns of the seats that no bot plays, in seat order. Under loose turns, only those that a player waits
  // for, and required prompts.
  std::vector<AwaitedTurn> awaited_turns() const;
  // Then only that decides when a bot plays for one who is away.
  bool has_turn_timer() const { return metadata_.terms.timer.turn_ms > 0 && !world().in_real_time(); }
  // Without what only its clocks know.
  Agenda open_turns() const;
  // As it was last stored, and the sum of the outages that it allows for. That is empty for a new match.
  const Agenda& agenda() const { return agenda_; }
  std::optional<std::chrono::milliseconds> stored_outages() const { return stored_outages_; }
  // For an outage, for which the store has done the same.
  void postpone_agenda(std::chrono::milliseconds delay) { agenda_.postpone(delay); }
  void set_agenda(Agenda agenda, std::vector<store::Turn> opened);
  // The tick at which that seat stands, by which its turns are told apart.
  engine::Tick tick_of(engine::Seat seat) const { return world().tick_of(seat); }
  // Until the start, its followers are shown a stand-in for the battle.
  bool shows_waiting_room() const { return is_secret_until_start_ && world().phase == engine::Phase::waiting; }
  // Once the match is over, spectators are still shown only what they could see while it ran.
  void keep_secrets() { keeps_secrets_ = true; }
  // Empty if nobody may watch from there now.
  std::optional<view::Viewer> viewer(Place place) const;
  // A spectator is nobody's.
  bool are_teammates(Place one, Place other) const {
    return one && other && world().team_of(*one) == world().team_of(*other);
  }
  // Whether the latest step reaches that view.
  bool is_heard(Place place) const;

  const RecentChat& chat() const { return chat_; }
  void keep_chat(RecentChat::Line line) { chat_.add(std::move(line), pending_.chat); }
  void add_mark(store::Mark mark) { pending_.marks.push_back(std::move(mark)); }

  // Of the steps from now on; null for the server. It must last until the next call.
  void set_author(const Player* author) { author_ = author; }
  // A fork gives the facts of the steps that it copies.
  [[nodiscard]] engine::Verdict play(const engine::Input& input, std::optional<engine::Facts> recorded = {});

  bool has_unsaved_steps() const { return !pending_.steps.empty(); }
  bool has_changes() const {
    return has_unsaved_steps() || metadata_changed_ || needs_listing_ || agenda_changed_ || !pending_.chat.empty();
  }
  // Stores its listing again, which brings it back into the lobby or keeps it there.
  void list_again() { needs_listing_ = true; }
  // The changes since the last call. Of very many steps, as a fork begins with, only the first part.
  store::Entry take_entry();

  // Roughly, in memory.
  std::size_t bytes() const;

 private:
  void count(const engine::Input& input);
  std::int64_t number_author();
  store::Entry take_first_steps();

  replay::Origin origin_;
  engine::Battle battle_;
  MatchMetadata metadata_;
  bool is_secret_until_start_ = view::is_secret_until_start(world().scenario());
  bool keeps_secrets_ = false;
  bool metadata_changed_ = false;
  bool needs_listing_ = false;
  bool agenda_changed_ = false;
  bool just_finished_ = false;
  std::int64_t checkpoint_steps_ = 0;
  store::Entry pending_;
  // Those of its steps that have gone with earlier parts.
  std::size_t steps_taken_ = 0;
  Agenda agenda_;
  std::optional<std::chrono::milliseconds> stored_outages_;
  RecentChat chat_;
  const Player* author_ = nullptr;
};

}  // namespace fray::host
