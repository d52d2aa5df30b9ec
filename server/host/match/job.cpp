#include "fray/host/match/job.hpp"

#include "fray/host/match/lines.hpp"

namespace fray::host {

Answer Job::ok() const { return {ok_line(id)}; }

Answer Job::refuse(const protocol::Error& error) const { return refusal_of(id, error); }

void Job::reply(Answer answer) const {
  if (asker->loop().is_current()) return asker->answer(answer);
  asker->loop().post([peer = asker, given = std::move(answer)] { peer->answer(given); });
}

void Job::finish(Match& match, Answer answer) const {
  if (done) return done(match, *this, answer);
  reply(std::move(answer));
}

Answer refusal_of(std::string_view id, const protocol::Error& error) {
  return {.lines = error_line(id, error), .refusal = error};
}

}  // namespace fray::host
