#include "fray/client/ui/detail/feed.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "fray/client/geometry.hpp"
#include "fray/client/model.hpp"
#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/things.hpp"

namespace fray::client::ui::detail {
namespace {

constexpr std::size_t most_log_lines = 500;
constexpr std::size_t most_kinds_named = 5;
constexpr std::size_t most_cues = 4096;

const protocol::Entity* entity_behind(const protocol::State& state, const protocol::Event& event) {
  const auto entity_of = [&](const auto& which) -> const protocol::Entity* {
    if constexpr (requires { which.id; }) return find_entity(state, which.id);
    if constexpr (requires { which.entity; }) return &which.entity;
    return nullptr;
  };
  return std::visit(entity_of, event);
}

// A friend's fight on another floor would bury the player's own. Only its outcome for the friend is news.
bool is_distant(const Match& match, const protocol::Event& event) {
  const protocol::Entity* mine = match.my_actor();
  const protocol::Entity* entity = entity_behind(match.state, event);
  if (match.state.mode != "loose" || mine == nullptr || !mine->alive || entity == nullptr) return false;
  const bool is_fate =
      std::holds_alternative<protocol::event::Died>(event) || std::holds_alternative<protocol::event::Revived>(event);
  if (match.is_mine(*entity) || (entity->seat && is_fate)) return false;
  return floor_number(match.state, entity->cell()) != floor_number(match.state, mine->cell());
}

std::optional<Sentence> stairs_news(const Match& match, const protocol::event::Moved& moved) {
  const protocol::Entity* entity = find_entity(match.state, moved.id);
  if (entity == nullptr || !entity->seat || match.is_mine(*entity)) return {};
  const int descent = floor_number(match.state, moved.to) - floor_number(match.state, moved.from);
  if (descent == 0) return {};
  return Sentence{fmt::format("{} takes the stairs {} to {}.", label_of(match, *entity), descent > 0 ? "down" : "up",
                              floor_text(match.state, moved.to)),
                  Tone::notice};
}

std::optional<Sentence> news_of(const Match& match, const protocol::Event& event) {
  if (const auto* moved = std::get_if<protocol::event::Moved>(&event)) return stairs_news(match, *moved);
  if (std::holds_alternative<protocol::event::Wave>(event) && has_rivals(match)) return {};
  if (is_distant(match, event)) return {};
  return narrate(match, event);
}

// "Strike ×2 and Guard", or "7 cards" if they are many or unknown.
std::string items_text(const Match& match, const std::vector<protocol::event::ItemMoved>& moves) {
  std::vector<std::pair<std::string, int>> kinds;
  for (const protocol::event::ItemMoved& moved : moves) {
    const std::string title = capitalised(title_or(moved.title, moved.item.value_or("")));
    const auto kind = std::ranges::find(kinds, title, &std::pair<std::string, int>::first);
    ++(kind == kinds.end() ? kinds.emplace_back(title, 0) : *kind).second;
  }
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const auto& [title, count] : kinds) names.push_back(count > 1 ? fmt::format("{} ×{}", title, count) : title);
  const auto is_known = [](const protocol::event::ItemMoved& moved) { return moved.item.has_value(); };
  if (names.size() <= most_kinds_named && std::ranges::all_of(moves, is_known)) return names_text(names);
  const protocol::Entity* owner = find_entity(match.state, moves.front().id);
  return counted(std::ssize(moves), owner != nullptr && has_hand(*owner) ? "card" : "item");
}

}  // namespace

void Feed::restart() {
  moves_.clear();
  used_.reset();
  log_.clear();
  last_said_.clear();
  fatal_blow_.clear();
  casts_.clear();
  cues_ = {Cue{}};
}

void Feed::hear(const Match& match, const protocol::Event& event) {
  if (const auto* moved = std::get_if<protocol::event::ItemMoved>(&event)) return tell_move(match, *moved);
  if (std::holds_alternative<protocol::event::Shuffled>(event) && !moves_.empty() && moves_.back().how == "draw") {
    // A pile that is refilled in the middle of a draw does not split its line.
    if (auto sentence = news_of(match, event)) log_.insert(log_.end() - 1, std::move(*sentence));
    if (log_.size() > most_log_lines) log_.pop_front();
    return;
  }
  if (const auto* used = std::get_if<protocol::event::Used>(&event)) used_ = {used->id, used->item};
  if (std::holds_alternative<protocol::event::TurnEnded>(event)) used_.reset();
  if (auto sentence = news_of(match, event)) {
    const auto* hp = std::get_if<protocol::event::Hp>(&event);
    if (hp != nullptr && hp->applied != 0 && hp->effect != "max_hp" && sentence->tone == Tone::bad)
      fatal_blow_ = sentence->text;
    say(std::move(*sentence));
  }
  if (auto cue = cue_for(match, event)) show(std::move(*cue));
  const auto* cast = std::get_if<protocol::event::Cast>(&event);
  if (cast == nullptr || !match.is_my_turn()) return;
  std::erase(casts_, Cast{cast->id, cast->slot});
  casts_.push_back({cast->id, cast->slot});
}

void Feed::tell_move(const Match& match, const protocol::event::ItemMoved& moved) {
  if (moved.how == "move" && used_ == std::pair(moved.id, moved.item.value_or(""))) return used_.reset();
  const auto way_of = [](const protocol::event::ItemMoved& it) {
    return std::tie(it.id, it.how, it.from, it.into, it.target);
  };
  std::vector<protocol::event::ItemMoved> moves;
  if (!moves_.empty() && way_of(moves_.back()) == way_of(moved)) moves = moves_;
  moves.push_back(moved);
  protocol::event::ItemMoved all = moved;
  if (moves.size() > 1) {
    all.item.reset();
    all.title = items_text(match, moves);
  }
  std::optional<Sentence> sentence = news_of(match, all);
  if (!sentence) return;
  if (moves.size() > 1) log_.pop_back();
  // Each has a line of its own, so that the next of its kind can take that line's place.
  last_said_.clear();
  say(std::move(*sentence));
  moves_ = std::move(moves);
}

void Feed::say(Sentence sentence) {
  moves_.clear();
  if (sentence.text == last_said_ && !log_.empty()) {
    log_.back().text = fmt::format("{} (×{})", last_said_, ++times_said_);
    return;
  }
  last_said_ = sentence.text;
  times_said_ = 1;
  log_.push_back(std::move(sentence));
  if (log_.size() > most_log_lines) log_.pop_front();
}

void Feed::show(Cue cue) {
  if (cues_.size() < most_cues) cues_.push_back(std::move(cue));
}

std::vector<Cue> Feed::take_cues() { return std::exchange(cues_, {}); }

std::ptrdiff_t Feed::cast_number(Cast cast) const {
  return casts_.rend() - std::find(casts_.rbegin(), casts_.rend(), cast);
}

}  // namespace fray::client::ui::detail
