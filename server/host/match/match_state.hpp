#pragma once

#include <array>
#include <cstdint>

#include "fray/host/base/state_machine.hpp"

namespace fray::host {

enum class MatchState : std::uint8_t {
  // Its id is new, so the store is not asked for it: its first job makes it.
  fresh,
  // It is not in memory. The next job loads it, and so does a timer while it has followers.
  unloaded,
  // The store is deciding which node of a cluster owns it.
  claiming,
  loading,
  // It has been read from the store, and plays a round at once.
  restored,
  // Its first job has made it, and the store has yet to see it.
  created,
  // The commit that stores it for the first time is under way.
  committing_creation,
  // All that it has played is stored. It waits for a job or a timer.
  ready,
  committing,
  // A long run of turns has just begun. Round follows round, and jobs and the open answer wait for its end.
  long_run,
  // It cannot be loaded, and trying again is of no use.
  damaged,
};

inline constexpr auto match_transitions = [] {
  using enum MatchState;
  return std::to_array<Transitions<MatchState>>({
      {fresh, "a fresh match", {loading, unloaded}},
      {unloaded, "an unloaded match", {claiming, loading}},
      {claiming, "claiming a match", {loading, unloaded}},
      {loading, "loading a match", {restored, created, unloaded, damaged}},
      {restored, "a restored match", {ready, long_run, committing, unloaded}},
      {created, "a created match", {committing_creation, unloaded}},
      {committing_creation, "a match's first commit", {ready, unloaded}},
      {ready, "a ready match", {ready, long_run, committing, unloaded}},
      {committing, "a match's commit", {ready, unloaded}},
      {long_run, "a match's long run", {ready, long_run, committing, unloaded}},
      {damaged, "a damaged match", {}},
  });
}();

}  // namespace fray::host
