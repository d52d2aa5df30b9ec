#include "fray/client/wording.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "fray/client/detail/meta.hpp"
#include "fray/client/model.hpp"
#include "fray/support/dates.hpp"

namespace fray::client {
namespace {

constexpr std::size_t most_entries_shown = 8;
constexpr std::size_t most_cards_named = 2;

std::string compass_text(std::string_view dir) {
  std::string text;
  for (const char letter : dir) {
    for (const std::string_view point : {"north", "east", "south", "west"}) {
      if (point.front() == letter) text += point;
    }
  }
  return text;
}

std::string aim_text(const protocol::Ability& ability, bool on_map) {
  if (ability.target == "self") return {};
  if (ability.target == "reserve") return "ally in reserve";
  const std::string whom = ability.target == "corpse" ? "fallen ally" : ability.target;
  return on_map ? fmt::format("{} within {}", whom, ability.range) : whom;
}

std::string area_text(const protocol::Ability& ability, bool on_map) {
  if (!ability.area) return {};
  return on_map ? fmt::format("{} {}", ability.area->shape, ability.area->size) : "a whole side";
}

std::string timing_text(const protocol::Ability& ability) {
  if (ability.timing == "windup") return "winds up for " + counted(ability.windup, "tick");
  return ability.timing == "after_action" ? "acts as the turn ends" : "";
}

std::string skill_title(const protocol::Entity* actor, int slot) {
  if (actor == nullptr || slot < 0 || slot >= std::ssize(actor->skills)) return fmt::format("skill {}", slot + 1);
  return actor->skills[slot].title;
}

}  // namespace

std::string as_sentence(std::string_view message) {
  const bool is_closed = message.empty() || std::string_view(".?!").find(message.back()) != std::string_view::npos;
  return capitalised(message) + (is_closed ? "" : ".");
}

std::string joined(const std::vector<std::string>& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty() && !part.empty()) text += between;
    text += part;
  }
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string time_text(std::chrono::milliseconds time) {
  const auto seconds = std::max<std::int64_t>(std::chrono::ceil<std::chrono::seconds>(time).count(), 0);
  const std::int64_t minutes = seconds / 60;
  const std::int64_t hours = minutes / 60;
  if (hours >= 24) return fmt::format("{}d {}h", hours / 24, hours % 24);
  if (hours > 0) return fmt::format("{}h {:02}m", hours, minutes % 60);
  return fmt::format("{}:{:02}", minutes, seconds % 60);
}

std::string date_text(std::string_view date, std::chrono::system_clock::time_point now) {
  constexpr std::chrono::days near{180};
  const auto today = std::chrono::floor<std::chrono::milliseconds>(now);
  const std::optional<Date> when = parse_date(date, today, DayMeans::its_start);
  if (!when) return {};
  const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(*when).time_since_epoch().count();
  std::tm local{};
  if (localtime_r(&seconds, &local) == nullptr) return {};
  const std::string year = std::chrono::abs(*when - today) > near ? fmt::format(" {:%Y}", local) : "";
  return fmt::format("{0} {1:%b}{2} {1:%H:%M}", local.tm_mday, local, year);
}

bool goes_by_players_name(const Match& match, const protocol::Entity& entity) {
  return match.player_of(entity) != nullptr && !match.is_in_party(entity) && !match.has_rounds();
}

std::string label_of(const Match& match, const protocol::Entity& entity) {
  return goes_by_players_name(match, entity) ? match.player_of(entity)->name : capitalised(entity.title);
}

std::string label_of(const protocol::Factor& factor) {
  return capitalised(title_or(factor.title, factor.name.value_or(factor.source)));
}

std::string label_of(const protocol::Modification& modification) {
  const std::string title = capitalised(title_or(modification.title, modification.name));
  if (modification.does == "redirect") return "redirected by " + title;
  if (modification.does == "stop") return "stopped by " + title;
  return fmt::format("{} → {}", title, modification.amount);
}

std::string label_of(const protocol::Variable& variable) {
  std::vector<std::string> entries = detail::texts_in(variable.value);
  if (entries.size() > most_entries_shown) {
    entries.resize(most_entries_shown);
    entries.emplace_back("…");
  }
  const std::string value = joined(entries);
  if (value.empty()) return {};
  return capitalised(title_or(variable.title, variable.name)) + (value == variable.value ? " " : ": ") + value;
}

std::vector<std::string> labels_of(const std::vector<protocol::Variable>& variables) {
  std::vector<std::string> labels;
  for (const protocol::Variable& variable : variables) {
    if (std::string label = label_of(variable); !label.empty()) labels.push_back(std::move(label));
  }
  return labels;
}

std::string label_of(const protocol::Ability& item) {
  std::string label = capitalised(item.title);
  if (item.count > 1) label += fmt::format(" ×{}", item.count);
  const std::string variables = joined(labels_of(item.variables));
  return variables.empty() ? label : fmt::format("{} ({})", label, variables);
}

bool is_told_by_name(const protocol::Zone& zone) {
  return !zone.items.empty() && (zone.in_force || (zone.usable && zone.items.size() <= most_cards_named));
}

std::string label_of(const protocol::Zone& zone) {
  if (!is_told_by_name(zone)) return fmt::format("{} {}", capitalised(zone.title), zone.count);
  std::vector<std::string> labels;
  labels.reserve(zone.items.size());
  for (const protocol::Ability& item : zone.items) labels.push_back(label_of(item));
  return capitalised(zone.title) + ": " + joined(labels);
}

Sentence label_of(const protocol::Status& status) {
  std::string text = capitalised(status.title);
  if (status.stacks > 1) text += fmt::format(" ×{}", status.stacks);
  if (status.turns.value_or(0) > 0) text += fmt::format(" ({})", *status.turns);
  return {text, status.harmful ? Tone::bad : Tone::good};
}

std::string priority_text(const protocol::Ability& ability) {
  return ability.priority == 0 ? "" : fmt::format("priority {:+}", ability.priority);
}

std::string description_of(const protocol::Terrain& terrain) {
  const bool can_be_entered = std::ranges::count(terrain.blocks, "walking") == 0;
  const std::string facts = joined({can_be_entered ? fmt::format("cost {}", terrain.cost) : "",
                                    terrain.blocks.empty() ? "" : "blocks " + joined(terrain.blocks, " and ")});
  return joined({capitalised(title_or(terrain.title, terrain.name)) + ": " + facts + '.', terrain.description}, " ");
}

std::string seat_name(const Match& match, int seat) {
  const auto player = std::ranges::find(match.players, seat, &protocol::Player::seat);
  if (player != match.players.end()) return player->name;
  return match.control_of(seat) == "bot" ? "Bot" : fmt::format("Seat {}", seat + 1);
}

std::string price_text(const std::vector<protocol::Quantity>& price) {
  std::vector<std::string> parts;
  parts.reserve(price.size());
  for (const protocol::Quantity& part : price) parts.push_back(fmt::format("{} {}", part.value, part.title));
  return joined(parts);
}

std::string description_of(const protocol::Ability& ability, bool on_map, bool is_card) {
  if (ability.passive) return ability.description;
  const std::string facts = joined({
      aim_text(ability, on_map),
      area_text(ability, on_map),
      price_text(ability.price),
      ability.cost == 0 && !is_card ? "free action" : "",
      ability.cancellable ? "can be cancelled" : "",
      timing_text(ability),
      priority_text(ability),
      ability.cooldown > 0 ? "cooldown " + counted(ability.cooldown, "turn") : "",
  });
  return joined({ability.description, as_sentence(facts)}, " ");
}

std::string action_text(const Match& match, const protocol::Action& action) {
  const protocol::Entity* actor = action.actor ? find_entity(match.state, *action.actor) : match.my_actor();
  std::vector<std::string> words{title_or({}, action.kind)};
  if (action.slot) words.push_back(skill_title(actor, *action.slot));
  if (action.item) words.push_back(title_or({}, *action.item));
  if (action.into) words.push_back("into " + title_or({}, *action.into));
  if (action.dir) words.push_back(compass_text(*action.dir));
  for (const int slot : action.slots.value_or(std::vector<int>())) {
    words.push_back((words.size() > 1 ? "+ " : "") + skill_title(actor, slot));
  }
  if (action.aim) words.push_back("aimed " + compass_text(*action.aim));
  return joined(words, " ");
}

}  // namespace fray::client
