#include "fray/load/load.hpp"

#include <algorithm>

#include <boost/asio/signal_set.hpp>

#include "fray/load/party.hpp"

namespace fray::load {
namespace {

// More at once could overflow the server's queue of new connections.
constexpr int parties_set_up_at_once = 64;
constexpr std::chrono::milliseconds check_interval{100};

class Director {
 public:
  Director(const Plan& plan, const std::function<void()>& on_measuring) : run_{plan}, on_measuring_(on_measuring) {
    run_.on_seated = [this] { run_.loop.post([this] { seated(); }); };
  }

  Tally direct() && {
    for (int count = 0; count < parties_set_up_at_once; ++count) add_party();
    check();
    run_.loop.context().run();
    if (!run_.failure.empty()) throw std::runtime_error(run_.failure);
    for (Party& party : parties_) {
      if (party.has_command_under_way()) ++run_.tally.errors["unanswered"];
      party.hand_in_receipts();
    }
    return std::move(run_.tally);
  }

 private:
  void add_party() {
    const auto number = static_cast<int>(parties_.size());
    if (number < run_.plan.matches) parties_.emplace_back(run_, number);
  }

  void seated() {
    if (++seated_ < run_.plan.matches) return add_party();
    run_.phase = Phase::warming_up;
    if (run_.plan.warm_up > Seconds::zero()) {
      after(run_.plan.warm_up, [this] { measure(); });
    } else {
      measure();
    }
    const Clock::time_point start = Clock::now();
    for (Party& party : parties_) party.start_playing(start);
  }

  void measure() {
    run_.phase = Phase::measuring;
    interrupt_.add(SIGINT);
    on_measuring_();
    measuring_since_ = Clock::now();
    after(run_.plan.length, [this] { settle(); });
    interrupt_.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) { settle(); });
  }

  void settle() {
    if (std::exchange(run_.phase, Phase::settling) == Phase::settling) return;
    interrupt_.clear();
    run_.tally.measured = Clock::now() - measuring_since_;
    // Time to notice a stalled link, and to ask again on a new one.
    after(3 * run_.plan.patience, [this] { run_.loop.stop(); });
  }

  void check() {
    const Clock::time_point now = Clock::now();
    for (Party& party : parties_) party.check_progress(now);
    if (std::ranges::all_of(parties_, &Party::has_played_enough)) settle();
    if (run_.phase == Phase::settling && std::ranges::none_of(parties_, &Party::has_command_under_way)) {
      return run_.loop.stop();
    }
    after(check_interval, [this] { check(); });
  }

  void after(Seconds delay, host::Loop::Task task) {
    run_.loop.at(Clock::now() + std::chrono::duration_cast<Clock::duration>(delay), std::move(task));
  }

  Run run_;
  const std::function<void()>& on_measuring_;
  boost::asio::signal_set interrupt_{run_.loop.context()};
  std::deque<Party> parties_;
  int seated_ = 0;
  Clock::time_point measuring_since_;
};

}  // namespace

Tally run(const Plan& plan, const std::function<void()>& on_measuring) {
  if (plan.server.tls) throw std::invalid_argument("a load connects without TLS");
  return Director(plan, on_measuring).direct();
}

}  // namespace fray::load
