#include "fray/host/match/seat_bots.hpp"

#include <spdlog/spdlog.h>

#include "fray/bots/bot.hpp"
#include "fray/engine/turns/loose/bot_pace.hpp"

namespace fray::host {

SeatBots::SeatBots(std::optional<bots::Kind> usual) : usual_(usual) {}
SeatBots::~SeatBots() = default;

std::size_t SeatBots::bytes() const { return thinker_ ? bots_.at(*thinker_)->bytes() : 0; }

void SeatBots::watch(const MatchRecord& record) {
  const engine::World& world = record.world();
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const auto seat = static_cast<engine::Seat>(number);
    const bool is_thinker_done = thinker_ == seat && world.turn_of(seat) == nullptr;
    if (world[seat].controller == engine::Controller::bot && !world.outcome && !is_thinker_done) {
      bot_of(record, seat).watch(record.battle());
    } else if (bots_.erase(seat) > 0 && thinker_ == seat) {
      thinker_.reset();
    }
  }
}

std::optional<engine::Command> SeatBots::think(const MatchRecord& record) {
  const engine::Battle& battle = record.battle();
  if (!thinker_) {
    // The basic bot says whose time it is.
    std::optional<engine::Command> basic = battle.bot_command();
    if (!basic || kind_for(record) == bots::Kind::basic) return basic;
    thinker_ = basic->seat;
  }
  bots::Bot& bot = bot_of(record, *thinker_);
  std::optional<engine::Command> command = bot.think(battle);
  if (!command) return {};
  thinker_.reset();
  const bots::ScriptLog log = bot.take_log();
  for (const std::string& line : log.printed) spdlog::info("match {}: {}", record.id(), line);
  for (const std::string& error : log.errors) spdlog::warn("match {}: {}", record.id(), error);
  return is_bots_time(battle.world(), command->seat, command->action) ? command : battle.bot_command();
}

bots::Kind SeatBots::kind_for(const MatchRecord& record) const {
  if (record.world().in_real_time()) return bots::Kind::basic;
  const std::optional<bots::Kind> named = bots::kind_named(record.metadata().terms.bot_kind);
  return named.value_or(usual_.value_or(bots::usual_kind(record.world().scenario())));
}

bots::Bot& SeatBots::bot_of(const MatchRecord& record, engine::Seat seat) {
  std::unique_ptr<bots::Bot>& bot = bots_[seat];
  if (!bot) bot = std::make_unique<bots::Bot>(kind_for(record), seat, record.origin().seed);
  return *bot;
}

}  // namespace fray::host
