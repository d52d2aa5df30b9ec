#include "fray/host/match.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/limits.hpp"
#include "fray/host/lines.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

Answer run(Match& match, const Job& job) {
  try {
    return job.run(match, job);
  } catch (const Error& refusal) {
    return job.refuse(refusal);
  }
}

}  // namespace

Error no_such_match(std::string_view id) { return {code::not_found, fmt::format("there is no match {}", quote(id))}; }

void Match::submit(Job job) {
  last_used_ = now();
  jobs_.push_back(std::move(job));
  work();
}

void Match::leave(const Peer& peer) {
  last_used_ = now();
  const std::size_t spectators = audience_.count({});
  audience_.remove(peer);
  note_presence(audience_.count({}) == spectators ? Duration::zero() : limits::spectator_count_delay);
  if (!busy_) set_alarm();
}

bool Match::can_unload() const {
  if (busy_ || !audience_.empty() || !awaiting_recording_.empty()) return false;
  if (!table_ && !damage_) return true;
  return now() - last_used_ >= limits::idle_match_stay && !(table_ && pacer_.has_plans(*table_));
}

void Match::with_recording(std::function<void(const Shelf::Result<std::string>&)> use) {
  if (recording_.value) return use(recording_);
  awaiting_recording_.push_back(std::move(use));
  if (awaiting_recording_.size() > 1) return;
  shelf_.record(id_, [self = shared_from_this()](Shelf::Result<std::string> result) {
    self->recording_ = std::move(result);
    for (const auto& waiting : std::exchange(self->awaiting_recording_, {})) waiting(self->recording_);
  });
}

void Match::work() {
  while (!busy_ && (!jobs_.empty() || woken_)) {
    woken_ = false;
    if (has_lost_lease()) {
      abdicate();
    } else {
      table_ ? play_round() : load();
    }
  }
  if (!busy_) set_alarm();
}

void Match::load() {
  if (damage_) return loaded({.failure = damage_});
  shelf_.cluster() != nullptr ? claim() : read();
}

void Match::read() {
  if (std::exchange(is_new_, false)) return loaded({});
  busy_ = true;
  shelf_.load(id_, [self = shared_from_this()](Shelf::Result<Game> result) {
    self->busy_ = false;
    self->loaded(std::move(result));
    self->work();
  });
}

void Match::loaded(Shelf::Result<Game> result) {
  try {
    if (!result.value && !result.failure && !jobs_.empty() && jobs_.front().make) {
      result.value = jobs_.front().make();
      is_unborn_ = true;
      const replay::Origin& origin = result.value->origin();
      spdlog::info("match {} created: {}", id_, quote(origin.pack->rules->name + '/' + origin.scenario));
    }
    if (result.value) return set_table(std::move(result.value));
  } catch (const std::exception& fault) {
    return discard_game(fault);
  }
  const Error error = result.failure.value_or(no_such_match(id_));
  // One that has followers and is not found was removed for its age.
  if (error.code() == code::match_damaged || (!result.failure && !audience_.empty())) damage_ = error;
  if (!jobs_.empty()) finish(jobs_.front().refuse(error));
}

void Match::set_table(std::unique_ptr<Game> game) {
  table_.emplace(std::move(game), audience_, shelf_.loop());
  pacer_ = {};
  // A commit that seemed to fail may have been stored, also one that gave up a seat.
  const Roster& roster = table_->game().roster();
  for (const engine::Seat seat : roster.every_seat()) {
    if (!roster[seat].taken()) audience_.displace(seat);
  }
  roster.steps == published_steps_ ? table_->announce() : table_->show_everyone();
  woken_ = true;
}

void Match::play_round() {
  store::Entry entry;
  try {
    if (!answer_ && !jobs_.empty() && !table_->game().is_mid_run()) answer_ = run(*this, jobs_.front());
    pacer_.play_due(*table_);
    entry = table_->game().take_entry();
    if (entry.empty()) return publish();
    entry.fence = fence_;
  } catch (const std::exception& fault) {
    return discard_game(fault);
  }
  busy_ = true;
  shelf_.journal().commit(std::move(entry), [self = shared_from_this()](const std::exception_ptr& failure) {
    self->shelf_.loop().post([self, failure] { self->committed(failure); });
  });
}

void Match::committed(const std::exception_ptr& failure) {
  busy_ = false;
  try {
    if (failure) std::rethrow_exception(failure);
    is_unborn_ = false;
    publish();
  } catch (const std::exception& fault) {
    discard_game(fault);
  }
  work();
}

void Match::publish() {
  audience_.release();
  published_steps_ = table_->game().roster().steps;
  // The answer comes after the whole of a long run of turns, each part of which is a round.
  if (answer_ && !table_->game().is_mid_run()) {
    show(jobs_.front(), *answer_);
    finish(*std::exchange(answer_, {}));
  }
  if (presence_due_ && *presence_due_ <= now()) {
    presence_due_.reset();
    audience_.tell_presence();
  }
}

// There is no undoing a step: the game is loaded again, when it is next needed, as the store has it.
void Match::discard_game(const std::exception& fault) {
  spdlog::error("match {}: {}", id_, printable(fault.what()));
  table_.reset();
  audience_.discard_held();
  answer_.reset();
  if (jobs_.empty() || looks_again()) return;
  finish(jobs_.front().refuse(Error(code::unavailable, "the server could not store that; send it again")));
}

void Match::finish(const Answer& answer) {
  const Job job = std::move(jobs_.front());
  jobs_.pop_front();
  job.done ? job.done(*this, job, answer) : job.reply(answer);
}

void Match::show(const Job& job, Answer& answer) {
  if (answer.then == Answer::Then::unfollow) leave(*job.asker);
  if (answer.then != Answer::Then::show && answer.then != Answer::Then::follow) return;
  std::string lines = table_->snapshot(answer.place.seat);
  if (answer.then == Answer::Then::follow) {
    if (answer.place.arrival == 0) answer.place.arrival = (fence_.epoch << 32) + ++arrivals_;
    audience_.add(job.asker, answer.place.seat, answer.place.arrival);
    note_presence(answer.place.seat ? Duration::zero() : limits::spectator_count_delay);
  }
  answer.lines = std::move(lines) + answer.lines;
}

void Match::note_presence(Duration delay) {
  presence_due_ = std::min(presence_due_.value_or(Time::max()), now() + delay);
}

void Match::set_alarm() {
  Time due = Time::max();
  if (table_) {
    due = std::min(pacer_.next_due(*table_).value_or(due), presence_due_.value_or(due));
  } else if (!audience_.empty() && !damage_) {
    due = now() + limits::retry_pause;
  }
  if (due >= (alarms_.empty() ? Time::max() : *alarms_.begin())) return;
  alarms_.insert(due);
  shelf_.loop().at(due, [weak = weak_from_this(), due] {
    if (const auto self = weak.lock()) self->wake(due);
  });
}

void Match::wake(Time time) {
  alarms_.erase(time);
  woken_ = table_ || !audience_.empty();
  work();
}

}  // namespace fray::host
