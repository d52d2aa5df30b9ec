#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fray/host/match/match_costs.hpp"
#include "fray/host/match/outages.hpp"
#include "fray/host/match/seat_bots.hpp"
#include "fray/host/match/stand_ins.hpp"
#include "fray/host/match/turn_clocks.hpp"

namespace fray::host {

// A match that is in memory, as a job sees it: its record, its clocks and its followers. Each change made here writes
// the lines that tell the followers of it, and the audience holds those until the change is stored.
// Its `Match` owns it, and drops it when a commit fails.
class LiveMatch {
 public:
  LiveMatch(std::unique_ptr<MatchRecord> record, Audience& audience, const MatchCosts& costs, const Loop& loop,
            Duration hurry_delay, std::optional<bots::Kind> bot_kind)
      : record_(std::move(record)),
        audience_(audience),
        costs_(costs),
        loop_(loop),
        stand_ins_(*record_, turn_clocks_, hurry_delay),
        bots_(bot_kind) {}
  LiveMatch(const LiveMatch&) = delete;
  LiveMatch& operator=(const LiveMatch&) = delete;

  MatchRecord& record() const { return *record_; }
  const Audience& audience() const { return audience_; }
  const MatchCosts& costs() const { return costs_; }
  const Loop& loop() const { return loop_; }
  const TurnClocks& turn_clocks() const { return turn_clocks_; }
  const StandIns& stand_ins() const { return stand_ins_; }
  SeatBots& bots() { return bots_; }

  // Throws the engine's refusal as a protocol::Error.
  void play(const engine::Input& input);
  // For after a change of players, a pause or a rematch.
  void announce();
  // To each view for which `hears(place)`.
  void say(const std::string& line, auto&& hears) {
    audience_.hold([&](Place place, std::string& held) {
      if (hears(place)) held += line;
    });
  }
  // For when the followers may have missed a step.
  void show_everyone();
  std::string snapshot(Place place) const { return snapshot(place, record_->shows_waiting_room()); }

  // Once, first: sets the clocks to the stored deadlines, and `delay` later.
  void restore_clocks(Duration delay);
  // Before each round: moves the deadlines past any outage that has come to light.
  void follow_outages(const Outages& outages);
  // False while an outage may have gone unnoticed. No turn expires then.
  bool trusts_clocks() const { return turn_clocks_.charges_all_time(); }
  // The sum of those that its deadlines allow for.
  std::chrono::milliseconds outages() const { return outages_.value_or(std::chrono::milliseconds()); }
  // Its open turns and their deadlines. An abandoned match has none of those.
  Agenda agenda(bool is_abandoned) const;
  // When it came into memory.
  Date loaded() const { return first_date_; }

  // After the open turns, a pause or a hurry may have changed.
  void follow_clocks();
  // After anyone has come or gone.
  void follow_audience() { stand_ins_.follow_audience(audience_, loop_.now()); }
  // The seat's player has acted or returned. That ends a hurry, and a bot that stood in steps down.
  void give_back(engine::Seat seat);
  // Returns a seat whose time has run out.
  engine::Seat expire_turn() { return turn_clocks_.expire_first(*record_, loop_.now()); }

 private:
  // With `in_room`, of the waiting room that stands in for a secret start.
  std::string snapshot(Place place, bool in_room) const;
  // Those that may be shown there, with its own first.
  std::vector<TurnClocks::Reading> shown_to(Place place, std::vector<TurnClocks::Reading> clocks) const;
  void append_clock(std::string& lines, const TurnClocks::Reading& clock, bool over = false) const;
  // Those of the team that sits there.
  void append_hurries(std::string& lines, Place place, std::span<const StandIns::Hurry> hurries) const;
  void follow_turn_clocks();
  Date date_of(Time time) const { return first_date_ + std::chrono::floor<Date::duration>(time - first_time_); }

  std::unique_ptr<MatchRecord> record_;
  Audience& audience_;
  const MatchCosts& costs_;
  const Loop& loop_;
  TurnClocks turn_clocks_;
  // Under loose turns, the seats whose clocks the followers know of.
  std::vector<engine::Seat> timed_seats_;
  StandIns stand_ins_;
  SeatBots bots_;
  // One moment on both clocks, so that a deadline has the same date each time that it is stored.
  Time first_time_ = loop_.now();
  Date first_date_ = loop_.date();
  std::optional<std::chrono::milliseconds> outages_ = record_->stored_outages();
};

}  // namespace fray::host
