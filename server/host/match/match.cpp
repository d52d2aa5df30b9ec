#include "fray/host/match/match.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/lobby/lists.hpp"
#include "fray/host/match/lines.hpp"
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
  if (!takes_jobs()) return waiting_.push_back(std::move(job));
  job_ = std::move(job);
  work();
}

void Match::leave(const Peer& peer) {
  last_used_ = now();
  const std::size_t spectators = audience_.count({});
  audience_.remove(peer);
  note_presence(audience_.count({}) == spectators ? Duration::zero() : limits::spectator_count_delay);
  costs_.follow(audience_);
  if (!busy_) set_alarm();
}

bool Match::can_unload() const {
  if (busy_ || job_ || !waiting_.empty() || returning_ > 0) return false;
  if (!audience_.empty() || !awaiting_recording_.empty()) return false;
  if (!live_ && !damage_) return true;
  const Duration stay = costs_.is_short_of_memory() ? limits::idle_match_stay_when_short : limits::idle_match_stay;
  return now() - last_used_ >= stay && !(live_ && pacer_.has_plans(*live_));
}

void Match::with_recording(const SharePointer& asker,
                           std::function<void(const MatchLoader::Result<std::string>&)> use) {
  if (recording_.value) return use(recording_);
  awaiting_recording_.push_back(std::move(use));
  if (awaiting_recording_.size() > 1) return;
  loader_.write_recording(id_, asker, [self = shared_from_this()](MatchLoader::Result<std::string> result) {
    if (result.value) self->costs_.set_recording_bytes(result.value->size());
    self->recording_ = std::move(result);
    for (const auto& waiting : std::exchange(self->awaiting_recording_, {})) waiting(self->recording_);
  });
}

void Match::work() {
  while (!busy_ && ((job_ && !answer_) || woken_)) {
    woken_ = false;
    if (has_lost_lease()) {
      give_up_ownership();
    } else if (!live_) {
      load();
    } else {
      play_round();
    }
  }
  if (takes_jobs()) call_waiting_jobs();
  if (!busy_) set_alarm();
}

// Each is run at its own asker's cost and in its turn, so one who asks for much delays the others by one job at most.
void Match::call_waiting_jobs() {
  for (Job& job : std::exchange(waiting_, {})) {
    ++returning_;
    const SharePointer asker = job.share;
    loader_.queue().post(asker, [self = shared_from_this(), job = std::move(job)]() mutable {
      --self->returning_;
      self->submit(std::move(job));
    });
  }
}

void Match::load() {
  if (damage_) return loaded({.failure = damage_});
  if (job_ && audience_.empty()) {
    costs_.charge_to(job_->share->account());
    try {
      costs_.check_loading();
    } catch (const Error& refusal) {
      return refuse_job(refusal);
    }
  }
  loader_.cluster() != nullptr ? claim() : read();
}

void Match::read() {
  if (std::exchange(is_new_, false)) return loaded({});
  busy_ = true;
  loader_.load(id_, share(), [self = shared_from_this()](MatchLoader::Result<MatchRecord> result) {
    self->busy_ = false;
    self->loaded(std::move(result));
    self->work();
  });
}

void Match::loaded(MatchLoader::Result<MatchRecord> result) {
  try {
    // Others may have been loaded meanwhile.
    if (result.value && audience_.empty()) costs_.check_loading();
    if (!result.value && !result.failure && job_ && job_->make) {
      result.value = job_->make();
      is_unborn_ = true;
      const replay::Origin& origin = result.value->origin();
      spdlog::info("match {} created: {}", id_, quote(origin.pack->rules->name + '/' + origin.scenario));
    }
    if (result.value) return set_live(std::move(result.value));
  } catch (const Error& refusal) {
    return refuse_job(refusal);
  } catch (const std::exception& fault) {
    return discard_record(fault);
  }
  const Error error = result.failure.value_or(no_such_match(id_));
  // One that has followers and is not found was removed for its age.
  if (error.code() == code::match_damaged || (!result.failure && !audience_.empty())) damage_ = error;
  refuse_job(error);
}

void Match::refuse_job(const Error& error) {
  if (job_) finish(job_->refuse(error));
}

void Match::set_live(std::unique_ptr<MatchRecord> record) {
  if (loader_.settings().locks.recordings) record->keep_secrets();
  if (record->metadata().terms.by_backend()) costs_.charge_to(loader_.accounts().own());
  live_.emplace(std::move(record), audience_, costs_, loader_.loop());
  costs_.follow(live_->record(), audience_, now());
  pacer_ = {};
  // A commit that seemed to fail may have been stored, also one that gave up a seat.
  const MatchMetadata& metadata = live_->record().metadata();
  for (const engine::Seat seat : metadata.every_seat()) {
    if (!metadata[seat].taken()) audience_.displace(seat);
  }
  metadata.steps == published_steps_ ? live_->announce() : live_->show_everyone();
  // Its open turn has its whole time again, and retention counts from the last commit.
  const bool is_timed = metadata.terms.timer.turn_ms > 0 && live_->record().awaited_player();
  if (is_timed && loader_.settings().retention > std::chrono::seconds::zero()) live_->record().list_again();
  woken_ = true;
}

void Match::play_round() {
  store::Entry entry;
  try {
    MatchRecord& record = live_->record();
    const bool runs_job = job_ && !answer_;
    if (runs_job) answer_ = run(*this, *job_);
    live_->follow_turn_clocks();
    // A job that only looks is answered at once, so that its asker pays for the answer, and for nothing else.
    if (!runs_job || record.has_changes()) {
      pacer_.play_due(*live_);
      if (listing_due().value_or(Time::max()) <= now()) record.list_again();
    }
    costs_.follow(record, audience_, now());
    if (!record.has_changes()) return publish();
    entry = record.take_entry();
  } catch (const std::exception& fault) {
    return discard_record(fault);
  }
  commit(std::move(entry));
}

void Match::commit(store::Entry entry) {
  entry.fence = fence_;
  if (entry.listing) last_listed_ = now();
  costs_.add_stored(entry, *(job_ ? job_->share : share())->account(), now());
  busy_ = true;
  loader_.journal().commit(std::move(entry),
                           [self = shared_from_this(), payer = share()](const std::exception_ptr& failure) {
                             self->loader_.queue().post(payer, [self, failure] { self->committed(failure); });
                           });
}

void Match::committed(const std::exception_ptr& failure) {
  busy_ = false;
  try {
    if (failure) std::rethrow_exception(failure);
    is_unborn_ = false;
    if (live_->record().has_changes()) return commit(live_->record().take_entry());
    publish();
  } catch (const std::exception& fault) {
    discard_record(fault);
  }
  work();
}

void Match::publish() {
  audience_.release();
  published_steps_ = live_->record().metadata().steps;
  if (answer_ && !pacer_.keeps_jobs_waiting(*live_)) {
    show(*job_, *answer_);
    finish(*std::exchange(answer_, {}));
  }
  if (presence_due_ && *presence_due_ <= now()) {
    presence_due_.reset();
    audience_.tell_presence();
  }
}

void Match::drop_live() {
  live_.reset();
  costs_.forget_record();
}

// There is no undoing a step: the game is loaded again, when it is next needed, as the store has it.
void Match::discard_record(const std::exception& fault) {
  spdlog::error("match {}: {}", id_, printable(fault.what()));
  drop_live();
  audience_.discard_held();
  answer_.reset();
  if (!job_ || looks_again()) return;
  refuse_job(Error(code::unavailable, "the server could not store that; send it again"));
}

void Match::finish(const Answer& answer) { std::exchange(job_, {})->finish(*this, answer); }

void Match::show(const Job& job, Answer& answer) {
  if (answer.then == Answer::Then::unfollow) leave(*job.asker);
  if (answer.then != Answer::Then::show && answer.then != Answer::Then::follow) return;
  std::string lines = live_->snapshot(answer.following.seat);
  if (answer.then == Answer::Then::follow) {
    if (answer.following.arrival == 0) answer.following.arrival = (fence_.epoch << 32) + ++arrivals_;
    audience_.add(job.asker, answer.following.seat, answer.following.arrival);
    costs_.follow(audience_);
    note_presence(answer.following.seat ? Duration::zero() : limits::spectator_count_delay);
  }
  answer.lines = std::move(lines) + answer.lines;
}

void Match::note_presence(Duration delay) {
  presence_due_ = std::min(presence_due_.value_or(Time::max()), now() + delay);
}

// A public match that does not change leaves the lobby, unless someone is there to renew its listing.
std::optional<Time> Match::listing_due() const {
  if (audience_.empty() || !is_in_lobby(live_->record())) return {};
  return last_listed_ == Time() ? now() : last_listed_ + limits::listing_renewal;
}

void Match::set_alarm() {
  Time due = Time::max();
  if (live_) {
    for (const auto& time : {pacer_.next_due(*live_), presence_due_, listing_due()})
      due = std::min(due, time.value_or(due));
    // The run that they wait for may have stopped.
    if (answer_ || !waiting_.empty()) due = now();
  } else if (!audience_.empty() && !damage_) {
    due = now() + limits::retry_pause;
  }
  if (due >= (alarms_.empty() ? Time::max() : *alarms_.begin())) return;
  alarms_.insert(due);
  loader_.loop().at(due, [weak = weak_from_this(), due] {
    const auto self = weak.lock();
    if (!self) return;
    self->loader_.queue().post(self->share(), [weak, due] {
      if (const auto match = weak.lock()) match->wake(due);
    });
  });
}

void Match::wake(Time time) {
  alarms_.erase(time);
  woken_ = live_ || !audience_.empty();
  work();
}

}  // namespace fray::host
