#include "fray/host/lobby/turn_notices.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "fray/host/match/turn_feed.hpp"
#include "fray/support/text.hpp"

namespace fray::host {
namespace {

constexpr std::chrono::milliseconds pause_between_notices{250};
constexpr std::int64_t turns_read_at_once = 500;
constexpr std::uint64_t reads_between_sweeps = 20;

}  // namespace

void TurnNotices::listen(const std::string& player, std::weak_ptr<const Listener> listener) {
  std::unique_lock lock(mutex_);
  listeners_.emplace(player, std::move(listener));
  if (std::exchange(is_reading_, true)) return;
  last_place_.reset();
  lock.unlock();
  read();
}

void TurnNotices::read() {
  journal_.read([this](store::Store& store) {
    bool has_more = false;
    try {
      has_more = read_page(store);
    } catch (const std::exception& fault) {
      spdlog::debug("cannot read the feed of turns: {}", printable(fault.what()));
    }
    if (++reads_ % reads_between_sweeps == 0 && !forget_the_gone()) return;
    loop_.post([this, has_more] {
      if (has_more) return read();
      loop_.at(loop_.now() + pause_between_notices, [this] { read(); });
    });
  });
}

bool TurnNotices::read_page(store::Store& store) {
  const store::ResultPage page = store.turns(last_place_.value_or(0) + 1, last_place_ ? turns_read_at_once : 0);
  const bool has_more = std::ssize(page.results) == turns_read_at_once;
  last_place_ = has_more ? page.results.back().place : page.last_place;
  for (const store::Result& turn : page.results) tell(turn);
  return has_more;
}

void TurnNotices::tell(const store::Result& turn) {
  std::vector<std::shared_ptr<const Listener>> present;
  std::unique_lock lock(mutex_);
  for (auto [entry, end] = listeners_.equal_range(turn.player); entry != end; ++entry) {
    if (auto listener = entry->second.lock()) present.push_back(std::move(listener));
  }
  lock.unlock();
  const std::string line = present.empty() ? "" : your_turn_line(turn.text);
  if (line.empty()) return;
  for (const auto& listener : present) (*listener)(turn.match, line);
}

bool TurnNotices::forget_the_gone() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(listeners_, [](const auto& entry) { return entry.second.expired(); });
  is_reading_ = !listeners_.empty();
  return is_reading_;
}

}  // namespace fray::host
