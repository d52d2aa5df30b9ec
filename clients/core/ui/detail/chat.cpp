#include "fray/client/ui/detail/chat.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "fray/client/ui/detail/company.hpp"

namespace fray::client::ui::detail {
namespace {

constexpr std::size_t most_chat_lines = 200;
constexpr std::chrono::seconds line_stays{30};
constexpr std::chrono::seconds ping_stays{10};

std::string spoken(std::string_view name, std::string_view circle, std::string_view text) {
  return fmt::format("<{}{}> {}", name, circle, text);
}

std::string spoken(const protocol::ChatLine& line) { return spoken(line.name, line.team ? " (team)" : "", line.text); }

}  // namespace

void Chat::hear(const protocol::message::Chat& chat, Clock::time_point now) {
  if (!chat.seat) return add({{spoken(chat.name, " (watching)", chat.text)}, now});
  const protocol::ChatLine line{*chat.seat, chat.name, chat.text, chat.team};
  add({{spoken(line)}, now, line});
}

void Chat::hear(const Match& match, const protocol::message::PingCell& ping, Clock::time_point now) {
  pings_[ping.seat] = {ping.at, now};
  if (ping.seat == match.seat) return;
  unseen_from_ = ping.seat;
  const std::string place = joined({"a cell", floor_text(match.state, ping.at)}, " on ");
  add({{fmt::format("{} pings {}: v shows it.", seat_name(match, ping.seat), place), Tone::notice}, now});
}

std::ptrdiff_t Chat::catch_up(const std::vector<protocol::ChatLine>& kept, Clock::time_point now) {
  std::ptrdiff_t heard_of_all = count_heard(kept, /*of_team=*/false);
  std::ptrdiff_t heard_of_team = count_heard(kept, /*of_team=*/true);
  const std::ptrdiff_t missed = std::ssize(kept) - heard_of_all - heard_of_team;
  for (const protocol::ChatLine& line : kept) {
    std::ptrdiff_t& heard = line.team ? heard_of_team : heard_of_all;
    if (--heard < 0) add({{joined({date_text(line.time), spoken(line)}, " ")}, now, line});
  }
  return missed;
}

std::vector<Sentence> Chat::fresh_lines(Clock::time_point now) const { return lines_since(now - line_stays); }

std::vector<protocol::Cell> Chat::pings(Clock::time_point now) const {
  std::vector<protocol::Cell> cells;
  for (const auto& [seat, ping] : pings_) {
    if (now < ping.at + ping_stays) cells.push_back(ping.cell);
  }
  return cells;
}

std::optional<protocol::Cell> Chat::take_unseen_ping(Clock::time_point now) {
  const std::optional<int> seat = std::exchange(unseen_from_, {});
  if (!seat || now >= pings_.at(*seat).at + line_stays) return {};
  return pings_.at(*seat).cell;
}

// Lines have no numbers, so this finds the longest end of what was heard with which the kept ones begin. The server
// keeps the team's lines apart from the others.
std::ptrdiff_t Chat::count_heard(const std::vector<protocol::ChatLine>& kept, bool of_team) const {
  using Words = std::pair<int, std::string_view>;
  std::vector<Words> heard;
  for (const Line& line : lines_) {
    if (line.said && line.said->team == of_team) heard.emplace_back(line.said->seat, line.said->text);
  }
  std::vector<Words> told;
  for (const protocol::ChatLine& line : kept) {
    if (line.team == of_team) told.emplace_back(line.seat, line.text);
  }
  std::ptrdiff_t count = std::min(std::ssize(heard), std::ssize(told));
  while (!std::equal(heard.end() - count, heard.end(), told.begin())) --count;
  return count;
}

void Chat::add(Line line) {
  lines_.push_back(std::move(line));
  if (lines_.size() > most_chat_lines) lines_.pop_front();
}

std::vector<Sentence> Chat::lines_since(Clock::time_point since) const {
  std::vector<Sentence> sentences;
  for (auto line = lines_.end() - std::min(std::ssize(lines_), chat_lines_shown); line != lines_.end(); ++line) {
    if (line->at > since) sentences.push_back(line->sentence);
  }
  return sentences;
}

}  // namespace fray::client::ui::detail
