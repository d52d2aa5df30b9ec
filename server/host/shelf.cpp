#include "fray/host/shelf.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/archive.hpp"
#include "fray/host/failures.hpp"
#include "fray/host/limits.hpp"
#include "fray/host/slices.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

using protocol::Error;
namespace code = protocol::code;

void set_aside(store::Store& store, const std::string& match) {
  try {
    store.set_aside(match);
    spdlog::warn("match {} is set aside", match);
  } catch (const std::exception& fault) {
    spdlog::error("match {} cannot be set aside: {}", match, printable(fault.what()));
  }
}

}  // namespace

struct Shelf::Reading {
  std::optional<store::StoredMatch> stored;
  PackPointer pack;
  std::size_t next_step = 0;
  std::unique_ptr<Game> game;
  std::unique_ptr<Export> recording;
};

void Shelf::load(const std::string& match, const Callback<Game>& done, store::From from) {
  const auto step = [match](Reading& reading) {
    if (!reading.game) reading.game = std::make_unique<Game>(match, *reading.stored, reading.pack);
    if (reading.next_step == reading.stored->steps.size()) return false;
    reading.game->replay(reading.stored->steps[reading.next_step++]);
    return true;
  };
  replay(match, from, step, [this, match, done](Reading& reading, const std::exception_ptr& failure) {
    if (!failure) {
      done({std::move(reading.game)});
      if (!reading.stored) on_missing_(match);
      return;
    }
    const Error error = explain(match, failure);
    if (reading.stored && reading.stored->checkpoint_steps > 0) {
      spdlog::warn("match {} is tried again without its checkpoint", match);
      return load(match, done, store::From::start);
    }
    if (error.code() == code::match_damaged) journal_.run([match](store::Store& store) { set_aside(store, match); });
    done({.failure = error});
  });
}

void Shelf::record(const std::string& match, const Callback<std::string>& done) {
  const auto step = [match](Reading& reading) {
    if (!reading.recording) reading.recording = std::make_unique<Export>(match, *reading.stored, reading.pack);
    if (reading.recording->bytes() > limits::recording_bytes) {
      throw Error(code::too_large, "this recording is too long to send; the server's operator can export it");
    }
    return reading.recording->step();
  };
  replay(match, store::From::start, step, [match, done](Reading& reading, const std::exception_ptr& failure) {
    if (failure) return done({.failure = explain(match, failure)});
    done({reading.recording ? std::make_unique<std::string>(std::move(*reading.recording).finish()) : nullptr});
  });
}

void Shelf::replay(const std::string& match, store::From from, std::function<bool(Reading&)> step,
                   std::function<void(Reading&, std::exception_ptr)> done) {
  journal_.run([this, match, from, step = std::move(step), done = std::move(done)](store::Store& store) mutable {
    const auto reading = std::make_shared<Reading>();
    auto finish = [reading, done = std::move(done)](const std::exception_ptr& failure) { done(*reading, failure); };
    try {
      reading->stored = store.load(match, from);
      if (reading->stored) reading->pack = library_.pinned(reading->stored->pack_hash, store);
    } catch (const std::exception&) {
      reading->stored.reset();
      return loop_.post([finish = std::move(finish), failure = std::current_exception()] { finish(failure); });
    }
    run_in_slices(
        loop_, [reading, step = std::move(step)] { return reading->stored && step(*reading); }, std::move(finish));
  });
}

}  // namespace fray::host
