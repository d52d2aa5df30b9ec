#include "fray/client/ui/detail/threats.hpp"

namespace fray::client::ui::detail {
namespace {

// After a refusal, and in real time, where the state changes with every tick.
constexpr std::chrono::milliseconds pause_between_threats{500};

}  // namespace

void Threats::refresh(Client& client) {
  const Match& match = client.match();
  if (is_busy_ || changes_ == match.changes || Clock::now() < not_before_) return;
  is_busy_ = true;
  client.send(protocol::request::Threats{}, [this, &match](const Answer& answer) {
    is_busy_ = false;
    const std::string code = answer.refusal ? answer.refusal->code() : "";
    const bool is_delayed = code == protocol::code::rate_limited || code == protocol::code::unavailable;
    if (is_delayed || match.in_real_time()) not_before_ = Clock::now() + pause_between_threats;
    if (is_delayed) return;
    changes_ = match.changes;
    all_ = answer.ok.threats;
    is_partial_ = answer.ok.partial;
  });
}

}  // namespace fray::client::ui::detail
