#include "fray/host/matchmaker.hpp"

#include "fray/host/host.hpp"
#include "fray/host/new_match.hpp"
#include "fray/host/seating.hpp"

namespace fray::host {
namespace {

namespace code = protocol::code;

// A match that refuses a seeker leaves the pool, so each try is at another one.
constexpr int most_tries = 16;

bool was_not_open(const Answer& answer) {
  if (!answer.refusal) return false;
  const std::string& cause = answer.refusal->code();
  return cause == code::match_full || cause == code::not_found || cause == code::match_damaged;
}

}  // namespace

void Matchmaker::seek(Seeker seeker) {
  loop_.post([this, seeker = std::move(seeker)]() mutable {
    const std::string scenario = seeker.offer.full_name();
    std::list<Seeker>& queue = queues_[scenario];
    queue.push_back(std::move(seeker));
    if (queue.size() == 1) look(scenario);
  });
}

void Matchmaker::look(const std::string& scenario) {
  if (++queues_.at(scenario).front().tries > most_tries) return try_to_join(scenario, {});
  const store::Query query{.among = store::Query::Among::quick_pool, .scenario = scenario, .limit = 1};
  host_.list(query, loop_, [this, scenario](const MatchPage& page) {
    try_to_join(scenario, page.matches.empty() ? std::nullopt : std::optional(page.matches.front().match));
  });
}

void Matchmaker::try_to_join(const std::string& scenario, const std::optional<std::string>& match) {
  const Seeker& seeker = queues_.at(scenario).front();
  Job job = seeker.request;
  job.run = [wish = jobs::SeatWish{seeker.player, seeker.class_name}](Match& found, const Job& self) {
    return jobs::join_quickly(found.table(), self, wish);
  };
  job.done = [this, scenario, is_new = !match](Match& /*match*/, const Job& self, const Answer& answer) {
    if (!is_new && was_not_open(answer)) return loop_.post([this, scenario] { look(scenario); });
    self.reply(answer);
    loop_.post([this, scenario] { serve_next(scenario); });
  };
  if (match) return host_.submit(*match, std::move(job));
  // Strangers cannot be trusted not to stall each other.
  host_.create(plan_match(seeker.offer, {.is_public = true, .pausable = false}, seeker.player), std::move(job));
}

void Matchmaker::serve_next(const std::string& scenario) {
  std::list<Seeker>& queue = queues_.at(scenario);
  queue.pop_front();
  if (!queue.empty()) return look(scenario);
  queues_.erase(scenario);
}

}  // namespace fray::host
