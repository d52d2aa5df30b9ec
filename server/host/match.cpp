#include "fray/host/match.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/limits.hpp"
#include "fray/host/lines.hpp"
#include "fray/support/text.hpp"

namespace fray::host {

using protocol::Error;
namespace code = protocol::code;

Match::Match(std::string id, Loop& loop, store::Journal& journal, Library& library, std::unique_ptr<Game> game)
    : id_(std::move(id)), loop_(loop), journal_(journal), library_(library), game_(std::move(game)) {}

void Match::submit(Job job) {
  last_used_ = loop_.now();
  jobs_.push_back(std::move(job));
  work();
}

void Match::leave(const Peer& peer) {
  last_used_ = loop_.now();
  audience_.remove(peer);
}

bool Match::can_unload() const {
  return !busy_ && audience_.empty() && (!game_ || loop_.now() - last_used_ >= limits::idle_match_stay);
}

void Match::play(const engine::Input& input, bool with_players) {
  if (const engine::Verdict refusal = game_->play(input))
    throw Error(name_of(refusal->code), std::string(refusal->reason));
  audience_.hold_update(*game_, with_players);
}

void Match::work() {
  while (!busy_ && !jobs_.empty()) {
    busy_ = true;
    game_ ? begin(jobs_.front()) : load();
  }
}

void Match::load() {
  journal_.run([self = shared_from_this()](store::Store& store) {
    auto game = std::make_shared<std::unique_ptr<Game>>();
    std::optional<Error> failure;
    try {
      if (const auto stored = store.load(self->id_, store::From::checkpoint)) {
        *game = std::make_unique<Game>(self->id_, *stored, self->library_.pinned(stored->pack_hash, store));
      } else {
        failure.emplace(code::not_found, fmt::format("there is no match {}", quote(self->id_)));
      }
    } catch (const std::exception& fault) {
      spdlog::error("match {} cannot be restored: {}", quote(self->id_), printable(fault.what()));
      failure.emplace(code::unavailable, "the match cannot be loaded; the server's log says why");
    }
    self->loop_.post([self, game, failure] { self->loaded(std::move(*game), failure); });
  });
}

void Match::loaded(std::unique_ptr<Game> game, const std::optional<Error>& failure) {
  game_ = std::move(game);
  if (failure) {
    finish({error_line(jobs_.front().id, *failure)});
  } else {
    // A commit that seemed to fail may have been stored, and a crash may have cut a long run of turns.
    audience_.hold_snapshots(*game_);
    jobs_.push_front({.run = [](Match& /*match*/, const Job& /*job*/) { return Answer{}; }});
    busy_ = false;
  }
  work();
}

void Match::begin(Job& job) {
  try {
    answer_ = job.run(*this, job);
  } catch (const Error& refusal) {
    return finish({error_line(job.id, refusal)});
  } catch (const std::exception& fault) {
    return abandon(fault);
  }
  commit();
}

void Match::commit() {
  store::Entry entry = game_->take_entry();
  if (entry.empty()) return go_on();
  journal_.commit(std::move(entry), [self = shared_from_this()](const std::exception_ptr& failure) {
    self->loop_.post([self, failure] { self->committed(failure); });
  });
}

void Match::committed(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
    go_on();
  } catch (const std::exception& fault) {
    abandon(fault);
  }
  work();
}

// Each part of a long run of turns has its own commit, which lets the loop's other matches in.
void Match::go_on() {
  audience_.release(id_);
  if (answer_.follow) {
    const Job& job = jobs_.front();
    audience_.add(job.asker, answer_.follow->seat);
  }
  if (answer_.follow || !game_->battle().needs_advance()) {
    if (game_->battle().needs_advance()) {
      jobs_.insert(std::next(jobs_.begin()), {.run = [](Match& /*match*/, const Job& /*job*/) { return Answer{}; }});
    }
    return finish(std::move(answer_));
  }
  try {
    play(engine::Advance{});
  } catch (const std::exception& fault) {
    return abandon(fault);
  }
  commit();
}

void Match::abandon(const std::exception& fault) {
  spdlog::error("match {}: {}", id_, printable(fault.what()));
  game_.reset();
  audience_.discard_held();
  // The job that waited for this one would only load the match and fail in the same way again.
  if (!jobs_.front().asker && jobs_.size() > 1) jobs_.pop_front();
  finish({error_line(jobs_.front().id, Error(code::unavailable, "the server could not store that; send it again"))});
}

void Match::finish(Answer answer) {
  const PeerPointer asker = std::move(jobs_.front().asker);
  jobs_.pop_front();
  answer_ = {};
  busy_ = false;
  if (asker) asker->loop().dispatch([asker, reply = std::move(answer)] { asker->answer(reply); });
}

}  // namespace fray::host
