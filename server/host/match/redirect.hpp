#pragma once

#include "fray/host/match/peer.hpp"
#include "fray/store/registry.hpp"

namespace fray::host {

// What a session wants of a match, in a form that any node can carry out.
struct PortableRequest {
  // A client's `request`; the `seat` of a rematch or a `quick_seat`, each in a match that has been found already; or to
  // `attach` to the match that it follows, once that has another owner.
  enum class Kind : std::uint8_t { request, seat, quick_seat, attach };

  Kind kind = Kind::request;
  std::string id;
  // The request's line, or the class for a seat.
  std::string text;
  Following following;
};

// Says of a refusal that the job has done nothing, because its match is not this node's.
struct Redirect {
  // Where to ask next. Its id is 0 if that is not known yet.
  store::Node node;
  // It is not the owner, only someone who may still reach the store.
  bool is_guess = false;
  // For a request that is partly done: the rest of it.
  std::optional<PortableRequest> remainder;
  // Optional: sees the errand's final answer, and returns true if it will give the asker another.
  std::function<bool(const Answer& answer)> intercept;
};

// The same refusal, with another detour or none.
inline Answer with_redirect(Answer answer, std::optional<Redirect> redirect) {
  answer.redirect = redirect ? std::make_shared<const Redirect>(std::move(*redirect)) : nullptr;
  return answer;
}

}  // namespace fray::host
