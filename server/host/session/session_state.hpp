#pragma once

#include <array>
#include <cstdint>

#include "fray/host/base/state_machine.hpp"

namespace fray::host {

enum class SessionState : std::uint8_t {
  // It can take the next request.
  idle,
  // A request is open. In a cluster that may be the session's own, to attach to a match that has moved.
  working,
  // The open request waits because its address has too many others open.
  awaiting_permit,
  // The client has gone while a request was open. Its answer must still give back a permit, or a seat that it took.
  ending,
  ended,
};

inline constexpr auto session_transitions = [] {
  using enum SessionState;
  return std::to_array<Transitions<SessionState>>({
      {idle, "an idle session", {working, ended}},
      {working, "a working session", {idle, awaiting_permit, ending}},
      {awaiting_permit, "a session that awaits a permit", {working, ending}},
      {ending, "an ending session", {ended}},
      {ended, "an ended session", {}},
  });
}();

}  // namespace fray::host
