#include "fray/host/match/match_loader.hpp"

#include <spdlog/spdlog.h>

#include "fray/host/base/limits.hpp"
#include "fray/host/base/slices.hpp"
#include "fray/host/budget/memory_charge.hpp"
#include "fray/host/match/archive.hpp"
#include "fray/host/match/failures.hpp"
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

std::size_t bytes_of(const store::StoredMatch& stored) {
  std::size_t bytes = stored.origin.size() + stored.roster.size() + stored.checkpoint.size();
  for (const store::Step& step : stored.steps) bytes += sizeof(step) + step.input.size();
  return bytes;
}

}  // namespace

struct MatchLoader::Reading {
  Reading(FairQueue& queue, const SharePointer& payer) : loop(queue, payer), memory(payer->account()) {}

  // Charges the payer for these bytes as well as the stored ones. Throws protocol::Error if there is no room.
  void hold(std::size_t bytes) {
    memory.set(stored_bytes + bytes);
    memory.check(Need::going_on);
  }
  // Null after the last.
  const store::Step* next() { return next_step == stored->steps.size() ? nullptr : &stored->steps[next_step++]; }

  FairLoop loop;
  MemoryCharge memory;
  std::optional<store::StoredMatch> stored;
  std::size_t stored_bytes = 0;
  replay::Origin origin;
  std::size_t next_step = 0;
  // One of these.
  std::unique_ptr<MatchRecord> record;
  std::unique_ptr<Export> recording;
  std::optional<replay::TimelineBuilder> timeline;
};

void MatchLoader::load(const std::string& match, const SharePointer& payer, const Callback<MatchRecord>& done,
                       store::From from) {
  const auto step = [match](Reading& reading) {
    if (!reading.record) {
      reading.record = std::make_unique<MatchRecord>(match, *reading.stored, std::move(reading.origin));
      reading.memory.set(reading.stored_bytes + reading.record->bytes());
    }
    const store::Step* next = reading.next();
    if (next != nullptr) reading.record->replay(*next);
    return next != nullptr;
  };
  replay(match, payer, from, step, [this, match, payer, done](Reading& reading, const std::exception_ptr& failure) {
    reading.memory.set(0);
    if (!failure) return done({std::move(reading.record)});
    const Error error = explain(match, failure);
    if (reading.stored && reading.stored->checkpoint_steps > 0) {
      spdlog::warn("match {} is tried again without its checkpoint", match);
      return load(match, payer, done, store::From::start);
    }
    if (error.code() == code::match_damaged) journal_.run([match](store::Store& store) { set_aside(store, match); });
    done({.failure = error});
  });
}

void MatchLoader::write_recording(const std::string& match, const SharePointer& payer,
                                  const Callback<std::string>& done, Marks marks) {
  const auto step = [match, marks](Reading& reading) {
    if (!reading.recording) reading.recording = std::make_unique<Export>(match, *reading.stored, reading.origin, marks);
    if (reading.recording->bytes() > limits::recording_bytes) {
      throw Error(code::too_large, "this recording is too long to send; the server's operator can export it");
    }
    reading.hold(reading.recording->bytes());
    if (reading.recording->step()) return true;
    const engine::World& world = reading.recording->world();
    if (world.seals_choices() && world.phase == engine::Phase::running) {
      throw Error(code::wrong_status, "a recording would show this match's sealed choices; ask again once it is over");
    }
    return false;
  };
  replay(match, payer, store::From::start, step, [match, done](Reading& reading, const std::exception_ptr& failure) {
    if (failure) return done({.failure = explain(match, failure)});
    done({reading.recording ? std::make_unique<std::string>(std::move(*reading.recording).finish()) : nullptr});
  });
}

void MatchLoader::read_timeline(const std::string& match, const SharePointer& payer,
                                const Callback<replay::TimelinePointer>& done) {
  // With fewer keyframes seeking is slower, but one long match does not take all of its watcher's memory.
  const std::int64_t room = std::min(payer->account()->memory_limit(), totals_.memory_budget());
  const std::size_t keyframe_bytes =
      std::min(replay::limits::keyframe_bytes,
               static_cast<std::size_t>(std::max<std::int64_t>(room / limits::keyframe_divisor, 0)));
  const auto step = [keyframe_bytes](Reading& reading) {
    if (std::ssize(reading.stored->steps) > replay::limits::timeline_steps) {
      throw Error(code::too_large, "this match is too long to watch");
    }
    if (!reading.timeline) reading.timeline.emplace(std::move(reading.origin), keyframe_bytes);
    reading.hold(reading.timeline->bytes());
    const store::Step* next = reading.next();
    if (next != nullptr) reading.timeline->add(stored_input(*next), next->digest);
    return next != nullptr;
  };
  replay(match, payer, store::From::start, step, [match, done](Reading& reading, const std::exception_ptr& failure) {
    reading.memory.set(0);
    if (failure) return done({.failure = explain(match, failure)});
    done({reading.timeline ? std::make_unique<replay::TimelinePointer>(std::move(*reading.timeline).finish())
                           : nullptr});
  });
}

void MatchLoader::replay(const std::string& match, const SharePointer& payer, store::From from,
                         std::function<bool(Reading&)> step, std::function<void(Reading&, std::exception_ptr)> done) {
  auto read = [this, match, payer, from, step = std::move(step), done = std::move(done)](store::Store& store) mutable {
    const auto reading = std::make_shared<Reading>(queue_, payer);
    auto finish = [reading, done = std::move(done)](const std::exception_ptr& failure) { done(*reading, failure); };
    try {
      reading->stored = store.load(match, from);
      // Its deadlines are right only once the outage that may be ending has been counted.
      if (from == store::From::checkpoint && reading->stored && reading->stored->agenda.alarm &&
          outages_.known().in_doubt) {
        outages_.beat(store);
        reading->stored = store.load(match, from);
      }
      const auto pack_under = [&](const engine::Ruleset& rules) {
        return library_.pinned(reading->stored->pack_hash, rules, store);
      };
      if (reading->stored) reading->origin = stored_origin(*reading->stored, pack_under);
    } catch (const std::exception&) {
      reading->stored.reset();
      return reading->loop.post([finish = std::move(finish), failure = std::current_exception()] { finish(failure); });
    }
    if (reading->stored) reading->memory.set(reading->stored_bytes = bytes_of(*reading->stored));
    run_in_slices(
        reading->loop, [reading, step = std::move(step)] { return reading->stored && step(*reading); },
        std::move(finish));
  };
  // A whole match may be long to read, and must not delay commits.
  if (from == store::From::start) return journal_.read(std::move(read));
  journal_.run(std::move(read));
}

}  // namespace fray::host
