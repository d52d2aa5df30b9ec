#include "fray/host/match/match.hpp"

#include <algorithm>
#include <tuple>

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/match/failures.hpp"
#include "fray/host/match/listing.hpp"
#include "fray/host/match/turn_feed.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

// A timer cannot be cancelled, and holds its match's memory until it comes.
constexpr std::chrono::seconds longest_sleep{30};

Answer run(LiveMatch& live, const Job& job) {
  Answer answer;
  live.record().set_author(job.author());
  try {
    answer = job.run(live, job);
  } catch (const Error& refusal) {
    answer = job.refuse(refusal);
  }
  live.record().set_author(nullptr);
  return answer;
}

}  // namespace

void Match::submit(Job&& job) {
  if (job.asker || job.outsider != nullptr) last_used_ = now();
  if (!takes_jobs()) return jobs_.postpone(std::move(job));
  jobs_.take(std::move(job));
  work();
}

void Match::leave(const Peer& peer) {
  last_used_ = now();
  if (const Place seat = audience_.seat_of(peer)) log_seat(*seat, peer.has_gone() ? "dropped" : "left");
  const std::size_t spectators = audience_.count({});
  audience_.remove(peer);
  note_presence(audience_.count({}) == spectators ? Duration::zero() : limits::spectator_count_delay);
  costs_.follow(audience_);
  set_alarm();
}

bool Match::can_unload() const {
  if (waits_for_store() || !jobs_.empty() || !audience_.empty() || !awaiting_recording_.empty()) return false;
  if (state_.is(MatchState::fresh, MatchState::unloaded)) return true;
  const Duration stay = costs_.is_short_of_memory() ? limits::idle_match_stay_when_short : limits::idle_match_stay;
  if (now() - last_used_ < stay) return false;
  return state_.is(MatchState::damaged) || !pacer_.has_plans(*live_);
}

void Match::with_recording(const SharePointer& asker, std::function<void(const RecordingResult&)> use) {
  if (recording_.value) return use(recording_);
  awaiting_recording_.push_back(std::move(use));
  if (awaiting_recording_.size() > 1) return;
  environment_.loader.write_recording(id_, asker, [self = shared_from_this()](RecordingResult result) {
    if (result.value) self->costs_.set_recording_bytes(result.value->size());
    self->recording_ = std::move(result);
    for (const auto& waiting : std::exchange(self->awaiting_recording_, {})) waiting(self->recording_);
  });
}

bool Match::waits_for_store() const {
  using enum MatchState;
  return state_.is(claiming, loading, committing_creation, committing);
}

bool Match::takes_jobs() const {
  return !jobs_.has_current() && !waits_for_store() && !state_.is(MatchState::long_run);
}

// Answering a job may submit the next one from inside this call, so the state is read again after each step.
void Match::work() {
  const auto has_work = [this] {
    return jobs_.has_one_to_run() || state_.is(MatchState::restored, MatchState::created) || has_lost_lease();
  };
  while (!waits_for_store() && has_work()) take_next_step();
  if (takes_jobs()) requeue_jobs();
  set_alarm();
}

void Match::take_next_step() {
  if (has_lost_lease()) return give_up_ownership();
  if (state_.is(MatchState::damaged)) return refuse_job(*damage_);
  if (state_.is(MatchState::fresh, MatchState::unloaded)) return load();
  play_round();
}

// Each is run at its own asker's cost and in its turn, so one who asks for much delays the others by one job at most.
void Match::requeue_jobs() {
  for (Job& job : jobs_.requeue()) {
    const SharePointer asker = job.share;
    environment_.queue.post(asker, [self = shared_from_this(), job = std::move(job)]() mutable {
      self->jobs_.note_return();
      self->submit(std::move(job));
    });
  }
}

void Match::load() {
  if (jobs_.has_current() && audience_.empty()) {
    costs_.charge_to(jobs_.current().share->account());
    try {
      costs_.check_loading();
    } catch (const Error& refusal) {
      return refuse_job(refusal);
    }
  }
  if (environment_.ownership != nullptr) return claim();
  read();
}

void Match::read() {
  const bool is_fresh = state_.is(MatchState::fresh);
  state_.become(MatchState::loading);
  if (is_fresh) return loaded({});
  environment_.loader.load(id_, share(), [self = shared_from_this()](MatchLoader::Result<MatchRecord> result) {
    const bool is_missing = !result.value && !result.failure;
    self->loaded(std::move(result));
    self->work();
    if (is_missing) self->environment_.on_missing(self->id_);
  });
}

void Match::loaded(MatchLoader::Result<MatchRecord> result) {
  try {
    if (result.value) {
      // Other matches may have taken the memory meanwhile.
      if (audience_.empty()) costs_.check_loading();
      return set_record(std::move(result.value), MatchState::restored);
    }
    if (!result.failure && jobs_.has_current() && jobs_.current().make) {
      std::unique_ptr<MatchRecord> made = jobs_.current().make();
      spdlog::info("match {} created: {}", id_,
                   quote(made->origin().pack->rules->name + '/' + made->origin().scenario));
      return set_record(std::move(made), MatchState::created);
    }
  } catch (const Error& refusal) {
    unload();
    return refuse_job(refusal);
  } catch (const engine::NoRoomToStart& refusal) {
    unload();
    return refuse_job(Error(code::bad_request, refusal.what()));
  } catch (const std::exception& fault) {
    return recover_from(fault);
  }
  const Error error = result.failure.value_or(no_such_match(id_));
  // A match that has followers and is not in the store was removed for its age.
  const bool was_removed = !result.failure && !audience_.empty();
  if (error.code() == code::match_damaged || was_removed) damage_ = error;
  state_.become(damage_ ? MatchState::damaged : MatchState::unloaded);
  refuse_job(error);
}

void Match::set_record(std::unique_ptr<MatchRecord> record, MatchState state) {
  state_.become(state);
  if (environment_.policy.keeps_secrets) record->keep_secrets();
  if (record->metadata().terms.by_backend()) costs_.charge_to(environment_.accounts.own());
  LiveMatch& live = live_.emplace(std::move(record), audience_, costs_, environment_.queue.loop(),
                                  environment_.policy.hurry_delay, environment_.policy.bot_kind);
  costs_.follow(live.record(), audience_, now());
  pacer_ = Pacer(live.record().agenda());
  logged_phase_ = state == MatchState::created ? engine::Phase::waiting : live.record().world().phase;
  live.restore_clocks(std::exchange(time_lost_, {}));

  // A commit that seemed to fail may have been stored, also one that gave up or carried off a seat.
  const MatchMetadata& metadata = live.record().metadata();
  for (const engine::Seat seat : metadata.every_seat()) audience_.displace_former_holder(seat, metadata[seat].tenure);
  live.follow_audience();
  if (metadata.steps == published_steps_) {
    live.announce();
  } else {
    live.show_everyone();
  }
}

void Match::unload() {
  if (state_.is(MatchState::unloaded, MatchState::damaged)) return;
  state_.become(MatchState::unloaded);
  live_.reset();

  costs_.forget_record();
}

// A step cannot be undone. So the record is thrown away, and is loaded from the store when it is next needed.
void Match::recover_from(const std::exception& fault) {
  spdlog::error("match {}: {}", id_, printable(fault.what()));
  const bool was_new = state_.is(MatchState::created, MatchState::committing_creation);
  unload();
  time_lost_ = limits::grace;
  audience_.discard_held();
  if (jobs_.has_answer()) std::ignore = jobs_.take_answer();
  if (was_new && environment_.ownership != nullptr) {
    // Another node may have made the match first. The job stays to find that out, but makes no second attempt.
    jobs_.current().make = []() -> std::unique_ptr<MatchRecord> { throw store::StoreError("it could not be created"); };
    return;
  }
  refuse_job(Error(code::unavailable, "the server could not store that; send it again"));
}

void Match::play_round() {
  require(live_.has_value() && !waits_for_store(), "a round is played only in memory, and between commits");
  store::Entry entry;
  try {
    MatchRecord& record = live_->record();
    live_->follow_outages(environment_.outages);
    const bool runs_job = jobs_.has_one_to_run();
    if (runs_job) jobs_.set_answer(run(*live_, jobs_.current()));
    live_->follow_clocks();
    // A job that only looks is answered at once, so that its asker pays for the answer, and for nothing else.
    if (!runs_job || record.has_changes()) {
      pacer_.play_due(*live_);
      if (listing_due().value_or(Time::max()) <= now()) record.list_again();
    }
    update_agenda();
    costs_.set_bots_bytes(live_->bots().bytes());
    costs_.follow(record, audience_, now());
    if (!record.has_changes()) return publish();
    entry = record.take_entry();
  } catch (const std::exception& fault) {
    return recover_from(fault);
  }
  commit(std::move(entry));
}

// It goes with every commit. Only what bears on a deadline is worth a commit of its own.
void Match::update_agenda() {
  MatchRecord& record = live_->record();
  if (!record.has_changes() && !record.has_turn_timer() && !record.agenda().alarm) return;
  Agenda next = pacer_.agenda(*live_);
  if (!record.has_changes()) {
    const Agenda& stored = record.agenda();
    if ((next.alarm || stored.alarm || stored.missed_turns > 0) && next != stored)
      record.set_agenda(std::move(next), {});
    return;
  }
  const FeedTerms terms{environment_.policy.feeds_every_turn, jobs_.has_current() ? jobs_.current().author() : nullptr};
  std::vector<store::Turn> opened = opened_turns(record, next, audience_, terms, live_->loop().date());
  record.set_agenda(std::move(next), std::move(opened));
}

void Match::commit(store::Entry&& entry) {
  state_.become(state_.is(MatchState::created) ? MatchState::committing_creation : MatchState::committing);
  entry.fence = fence_;
  entry.time = live_->loop().date();
  entry.outages = live_->outages();
  for (store::Step& step : entry.steps) step.time = entry.time;
  const Time time = now();
  if (entry.listing) last_listed_ = time;
  const SharePointer& writer = jobs_.has_current() ? jobs_.current().share : share();
  costs_.add_stored(entry, *writer->account(), time);
  auto done = [self = shared_from_this(), payer = share(), has_alarm = entry.agenda.alarm.has_value(),
               date = entry.time](const std::exception_ptr& failure) {
    // One that failed may have landed.
    if (has_alarm) self->environment_.outages.note_stored_alarm(date);
    self->environment_.queue.post(payer, [self, failure] { self->committed(failure); });
  };
  environment_.journal.commit(std::move(entry), std::move(done));
}

void Match::committed(const std::exception_ptr& failure) {
  require(state_.is(MatchState::committing, MatchState::committing_creation), "only a commit under way can end");
  try {
    if (failure) std::rethrow_exception(failure);
    state_.become(MatchState::ready);
    if (live_->record().has_changes()) return commit(live_->record().take_entry());
    publish();
  } catch (const std::exception& fault) {
    recover_from(fault);
  }
  work();
}

void Match::publish() {
  require(!live_->record().has_changes(), "only what is stored is published");
  audience_.release();
  log_progress();
  published_steps_ = live_->record().metadata().steps;
  if (pacer_.keeps_jobs_waiting(*live_)) {
    state_.become(MatchState::long_run);
  } else {
    state_.become(MatchState::ready);
    answer_job();
  }
  if (presence_due_ && *presence_due_ <= now()) {
    presence_due_.reset();
    audience_.tell_presence();
  }
}

void Match::answer_job() {
  if (!jobs_.has_answer()) return;
  Answer answer = jobs_.take_answer();
  const PeerPointer& asker = jobs_.current().asker;
  if (answer.then == Answer::Then::unfollow) leave(*asker);
  if (answer.then == Answer::Then::show || answer.then == Answer::Then::follow) add_snapshot(asker, answer);
  jobs_.take_current().finish(*this, std::move(answer));
}

void Match::refuse_job(const Error& error) {
  if (!jobs_.has_current()) return;
  const Job job = jobs_.take_current();
  job.finish(*this, job.refuse(error));
}

// A new follower joins the audience together with its snapshot, so it misses no step and hears none twice.
void Match::add_snapshot(const PeerPointer& asker, Answer& answer) {
  Following& following = answer.following;
  answer.lines = live_->snapshot(following.seat) + answer.lines;
  if (answer.then != Answer::Then::follow) return;
  if (following.arrival == 0) following.arrival = (fence_.epoch << 32) + ++arrivals_;
  const bool is_news = following.seat && audience_.seat_of(*asker) != following.seat;
  audience_.add(asker, following.seat, following.arrival,
                following.seat ? record().metadata()[*following.seat].tenure : 0);
  if (is_news) log_seat(*following.seat, "joined");
  costs_.follow(audience_);
  note_presence(following.seat ? Duration::zero() : limits::spectator_count_delay);
}

void Match::log_seat(engine::Seat seat, std::string_view deed) {
  if (seat_lines_ == limits::logged_joins_and_drops) return;
  if (++seat_lines_ == limits::logged_joins_and_drops)
    return spdlog::info("match {}: further joins and drops are not logged while it is in memory", id_);
  const Player* player = live_ && record().metadata()[seat].taken() ? &record().metadata()[seat].player : nullptr;
  if (player == nullptr) return spdlog::info("match {}: the player of seat {} {}", id_, number_of(seat), deed);
  spdlog::info("match {}: {} {}, seat {}, player {}", id_, quote(player->name), deed, number_of(seat), player->id);
}

void Match::log_progress() {
  const engine::World& world = record().world();
  if (std::exchange(logged_phase_, world.phase) == world.phase) return;
  if (!world.outcome) return spdlog::info("match {} started", id_);
  const std::optional<engine::Team> winner = world.outcome->winner;
  spdlog::info("match {} finished after {} steps: {} ({})", id_, record().metadata().steps,
               winner ? quote(world.scenario().teams.at(number_of(*winner))) + " won" : "a draw",
               name_of(world.outcome->reason));
}

void Match::note_presence(Duration delay) {
  if (live_) live_->follow_audience();
  presence_due_ = std::min(presence_due_.value_or(Time::max()), now() + delay);
}

// A public match that does not change leaves the lobby, unless someone is there to renew its listing.
std::optional<Time> Match::listing_due() const {
  if (audience_.empty() || !is_in_lobby(live_->record())) return {};
  if (last_listed_ == Time()) return now();
  return last_listed_ + limits::listing_renewal;
}

Time Match::next_step_due() {
  constexpr Time never = Time::max();
  if (state_.is(MatchState::ready)) {
    const Time input_due = pacer_.next_due(*live_).value_or(never);
    // Someone has come, so the store must hear that the match is not being abandoned.
    if (record().has_turn_timer() && pacer_.missed_turns(*live_) < record().agenda().missed_turns) return now();
    return std::min({input_due, presence_due_.value_or(never), listing_due().value_or(never)});
  }
  if (state_.is(MatchState::long_run)) return now();
  if (state_.is(MatchState::unloaded) && !audience_.empty()) return now() + limits::retry_pause;
  return never;
}

void Match::set_alarm() {
  Time due = next_step_due();
  if (due != Time::max()) due = std::min(due, now() + longest_sleep);
  if (due >= (alarms_.empty() ? Time::max() : *alarms_.begin())) return;
  alarms_.insert(due);
  environment_.queue.loop().at(due, [weak = weak_from_this(), due] {
    const auto self = weak.lock();
    if (!self) return;
    self->environment_.queue.post(self->share(), [weak, due] {
      if (const auto match = weak.lock()) match->wake(due);
    });
  });
}

// While it waits for the store this does nothing, since `work` sets the alarm again afterwards.
void Match::wake(Time time) {
  alarms_.erase(time);
  if (waits_for_store()) return;
  if (live_ || !audience_.empty()) take_next_step();
  work();
}

}  // namespace fray::host
