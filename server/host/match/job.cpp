#include "fray/host/match/job.hpp"

#include "fray/host/match/lines.hpp"

namespace fray::host {

Answer Job::ok() const { return {ok_line(id)}; }

Answer Job::refuse(const protocol::Error& error) const { return {.lines = error_line(id, error), .refusal = error}; }

void Job::reply(Answer answer) const {
  asker->loop().dispatch([peer = asker, given = std::move(answer)] { peer->answer(given); });
}

void Job::finish(Match& match, const Answer& answer) const { done ? done(match, *this, answer) : reply(answer); }

}  // namespace fray::host
